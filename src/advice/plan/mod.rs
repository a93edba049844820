//! What to buy: for each machine type, the fewest nodes that run all of the workload at the
//! horizon and with a node down.

mod assumptions;
mod machine;
mod markdown;
mod price_list;
mod search;
mod tries;
mod written_number;

use serde::{Deserialize, Serialize};

pub use self::machine::{Machine, Machines};
pub use self::price_list::LARGEST_TABLE;
use self::search::{Cluster, Planner};
use self::tries::Miss;
use super::{AdviceView, Adviser};
use crate::chart::{Bar, Bars, Measure, Part, Tone};
use crate::quantity::{Bytes, Decimal, Quantity};
use crate::sheet::{Cell, Outcome, Scenario, Verdict, labels, link};
use crate::text;
use crate::text::Text;

/// The chart compares no more.
const MOST_BARS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub sheet: String,
    pub outcome: String,
    /// The cheapest option, or why there is none.
    pub summary: Verdict,
    /// The keys of the essential inputs that are not given.
    pub missing: Vec<String>,
    /// Cheapest first; those without a price follow, smallest first.
    pub options: Vec<PlanOption>,
    pub ruled_out: Vec<RuledOut>,
    pub assumptions: Vec<String>,
    /// The sign or code that the prices came with; may be empty.
    pub currency: String,
    /// The question, with the list of machines.
    pub link: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanOption {
    pub machine: String,
    pub nodes: u64,
    /// Of one node, as are the memory and the disk, in bytes.
    pub cores: u64,
    pub memory: u64,
    pub disk: Option<u64>,
    pub cost: Option<f64>,
    /// All memory, with a core counted as 8 GiB. It ranks machines without a price.
    pub total_size: f64,
    /// The limit that a smaller cluster would break.
    pub binds: String,
    /// The share of that limit that is left.
    pub headroom: Option<f64>,
    /// What goes wrong in a smaller cluster.
    pub why_not_fewer: String,
    pub verdict: Verdict,
    pub settings: Vec<AdviceView>,
    /// Opens this cluster with its settings.
    pub link: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuledOut {
    pub machine: String,
    pub reason: String,
}

impl Adviser {
    /// The error says what is wrong with the scenario's list of machines.
    pub fn plan(&self, scenario: &Scenario) -> Result<Plan, Text> {
        let machines = Machines::of(scenario)?;
        let mut planner = Planner::new(self, scenario);
        let (mut options, mut ruled_out, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        let mut gaps = Vec::new();
        for machine in machines.by_size() {
            match planner.size(machine) {
                Ok(cluster) => {
                    gaps.push((machine.name.clone(), assumptions::gaps(&cluster)));
                    options.push(option(machine, &machines, &planner, cluster));
                }
                Err(Miss::Unknown(cells)) if missing.is_empty() => missing = cells,
                Err(Miss::Unknown(_)) => {}
                Err(Miss::Unfit(reason)) => ruled_out
                    .push(RuledOut { machine: machine.name.clone(), reason: reason.to_string() }),
            }
        }
        // Without the essentials, what seems to rule a machine in or out is a guess.
        if !missing.is_empty() {
            options.clear();
            ruled_out.clear();
        }
        options.sort_by(PlanOption::cheapest_first);
        let best = options.first().and_then(|best| gaps.iter().find(|it| it.0 == best.machine));
        let summary = summary(options.first(), &ruled_out, &missing, &machines.currency);
        Ok(Plan {
            sheet: self.sheet.id.into(),
            outcome: summary.outcome.id().into(),
            summary,
            missing: missing.iter().map(|cell| cell.key()).collect(),
            assumptions: assumptions::list(
                planner.question(),
                &machines,
                best.map_or(&[], |it| &it.1),
            ),
            options,
            ruled_out,
            currency: machines.currency,
            link: link::write(scenario, None),
        })
    }
}

fn option(
    machine: &Machine,
    machines: &Machines,
    planner: &Planner<'_>,
    cluster: Cluster,
) -> PlanOption {
    let Cluster { nodes, mut scenario, advice, report, binds, why_not_fewer, .. } = cluster;
    // The whole list in every link would grow with its square.
    scenario.set_machines(machines.is_own.then(|| machines.only(machine).spelled().into()));
    let defaults = Scenario::new(planner.question().sheet);
    let chosen = advice.iter().filter(|it| scenario.set_value(it.change.cell).is_some());
    PlanOption {
        machine: machine.name.clone(),
        nodes,
        cores: machine.cores,
        memory: machine.memory.0 as u64,
        disk: machine.disk.map(|disk| disk.0 as u64),
        cost: machine.price.map(|price| Decimal::near(price * nodes as f64, 12).to_f64()),
        total_size: machine.size() * nodes as f64,
        binds: binds.map_or(search::SPARE_NODE, |load| load.limit).into(),
        headroom: binds.map(|load| (1.0 - load.used).clamp(0.0, 1.0)),
        why_not_fewer: why_not_fewer.to_string(),
        verdict: report.verdict(),
        settings: chosen.map(|advice| advice.view(&defaults)).collect(),
        link: link::write(&scenario, None),
    }
}

fn summary(
    best: Option<&PlanOption>,
    ruled_out: &[RuledOut],
    missing: &[Cell],
    currency: &str,
) -> Verdict {
    let (outcome, reason) = match (best, ruled_out.last()) {
        (Some(best), _) => {
            let cost = best.cost.map(|cost| text!(", for {}", money(cost, currency)));
            let which = if best.cost.is_some() { "cheapest" } else { "smallest" };
            let order = best.order();
            (
                Outcome::Fits,
                text!("The {} cluster is {}{}.", which, order, cost.unwrap_or_default()),
            )
        }
        (None, Some(largest)) => {
            let RuledOut { machine, reason } = largest.clone();
            (Outcome::DoesNotFit, text!("No machine will do, not even {}. {}", machine, reason))
        }
        (None, None) => (Outcome::Unknown, text!("Give {}.", labels(missing))),
    };
    Verdict { outcome, reason }
}

/// `€1,234.50`, `1,234.50 CHF`. Hourly prices keep their small digits.
pub fn money(amount: f64, currency: &str) -> String {
    let digits = if amount < 100.0 { 4 } else { amount.log10() as u32 + 3 };
    let mut number = Decimal::near(amount, digits.min(15)).grouped();
    if number.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 1) {
        number.push('0');
    }
    match currency.chars().count() {
        0 | 1 => format!("{currency}{number}"),
        _ => format!("{number} {currency}"),
    }
}

impl PlanOption {
    /// `6 × r6i.2xlarge`
    pub fn order(&self) -> String {
        format!("{} × {}", Quantity::from(self.nodes), self.machine)
    }

    /// `48 cores, 384 GiB`
    pub fn totals(&self) -> String {
        let cores = Quantity::from(self.cores * self.nodes);
        format!("{cores} cores, {}", Quantity::from(Bytes(self.memory.into()) * self.nodes))
    }

    /// `data regions, 12% left`
    pub fn limit(&self) -> String {
        match self.headroom {
            Some(left) => format!("{}, {}% left", self.binds, (left * 100.0).floor()),
            None => self.binds.clone(),
        }
    }

    fn cheapest_first(&self, other: &Self) -> std::cmp::Ordering {
        let cost = |option: &Self| option.cost.unwrap_or(f64::INFINITY);
        (cost(self).total_cmp(&cost(other)))
            .then(self.total_size.total_cmp(&other.total_size))
            .then(self.nodes.cmp(&other.nodes))
    }
}

impl Plan {
    pub fn has_prices(&self) -> bool {
        self.options.first().is_some_and(|best| best.cost.is_some())
    }

    pub fn cost_of(&self, option: &PlanOption) -> String {
        option.cost.map_or_else(|| "–".into(), |cost| money(cost, &self.currency))
    }

    /// The first options by cost or, without prices, by total size.
    pub fn bars(&self) -> Bars {
        let cost = |option: &PlanOption| {
            let label = match self.currency.as_str() {
                "" => text!("Cost"),
                currency => text!("Cost in {}", currency.to_owned()),
            };
            Some(vec![Part::new(label, option.cost?, Tone::Series(0))])
        };
        let size = |option: &PlanOption| {
            let share = option.total_size / self.options.first()?.total_size;
            Some(vec![Part::new(
                text!("Cores and RAM, against the smallest"),
                share,
                Tone::Series(0),
            )])
        };
        let bar = |option: &PlanOption| {
            let parts = if self.has_prices() { cost(option) } else { size(option) }?;
            Some(Bar { label: text!("{}", option.order()), parts, limit: None })
        };
        Bars {
            measure: if self.has_prices() { Measure::Real } else { Measure::Fraction },
            bars: self.options.iter().take(MOST_BARS).filter_map(bar).collect(),
        }
    }
}
