//! A query profile: the plan that ran, its session's options, and what its operators used.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer};

use super::plan::{PlanRead, choose_class};
use super::{option_named, plan_text};
use crate::engines::drill::inputs::options::QUEUES;
use crate::engines::drill::inputs::{AGGREGATE_PEAK, JOIN_PEAK, NODES, SORT_PEAK, SPILLED};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::plan::Operator;
use crate::formats::Field;
use crate::formats::json::Document;
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::Scope;
use crate::text;

/// Metric ids. A first aggregate phase counts megabytes too, but sends them on and spills none.
const SORT_SPILL_MB: u32 = 5;
const SPILLED_PARTITIONS: u32 = 5;
const HASH_SPILL_MB: u32 = 6;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Profile<'a> {
    plan: String,
    total_cost: Option<f64>,
    queue_name: String,
    options_json: String,
    #[serde(borrow)]
    fragment_profile: Vec<Major<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Major<'a> {
    #[serde(borrow)]
    minor_fragment_profile: Vec<Minor<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Minor<'a> {
    #[serde(borrow)]
    endpoint: Endpoint<'a>,
    operator_profile: Vec<Instance<'a>>,
}

#[derive(Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(default, rename_all = "camelCase")]
struct Endpoint<'a> {
    #[serde(borrow)]
    address: Cow<'a, str>,
    user_port: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Instance<'a> {
    #[serde(borrow)]
    operator_type_name: Cow<'a, str>,
    operator_type: i32,
    peak_local_memory_allocated: u64,
    #[serde(deserialize_with = "spill_metrics")]
    metric: Vec<Metric>,
}

/// A large profile has hundreds of thousands of other metrics.
fn spill_metrics<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Metric>, D::Error> {
    let mut metrics = Vec::<Metric>::deserialize(list)?;
    metrics.retain(|metric| {
        [SORT_SPILL_MB, SPILLED_PARTITIONS, HASH_SPILL_MB].contains(&metric.metric_id)
    });
    metrics.shrink_to_fit();
    Ok(metrics)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metric {
    metric_id: u32,
    long_value: f64,
    double_value: f64,
}

#[derive(Deserialize)]
struct SessionOption {
    name: String,
    num_val: Option<i64>,
    float_val: Option<f64>,
    bool_val: Option<bool>,
}

impl Instance<'_> {
    /// Older profiles have only the number.
    fn kind(&self) -> Option<Operator> {
        match (&*self.operator_type_name, self.operator_type) {
            ("EXTERNAL_SORT", _) | ("", 17) => Some(Operator::Sort),
            ("HASH_AGGREGATE", _) | ("", 3) => Some(Operator::HashAggregate),
            ("HASH_JOIN", _) | ("", 4) => Some(Operator::HashJoin),
            _ => None,
        }
    }

    fn metric(&self, id: u32) -> f64 {
        let metric = self.metric.iter().find(|metric| metric.metric_id == id);
        metric.map_or(0.0, |metric| metric.long_value + metric.double_value)
    }

    fn spilled_mib(&self) -> f64 {
        match self.kind() {
            Some(Operator::Sort) => self.metric(SORT_SPILL_MB),
            Some(_) if self.metric(SPILLED_PARTITIONS) > 0.0 => self.metric(HASH_SPILL_MB),
            _ => 0.0,
        }
    }
}

impl Profile<'_> {
    fn minors(&self) -> impl Iterator<Item = &Minor<'_>> {
        self.fragment_profile.iter().flat_map(|major| &major.minor_fragment_profile)
    }

    fn instances(&self) -> impl Iterator<Item = &Instance<'_>> {
        self.minors().flat_map(|minor| &minor.operator_profile)
    }
}

fn is_profile(document: &Document<'_>) -> bool {
    ["\"fragmentProfile\"", "\"foreman\""].iter().any(|mark| document.text.contains(mark))
}

pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(source.json().any(|document| is_profile(&document)))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let documents: Vec<_> = source.json().filter(is_profile).collect();
    let Some(document) = documents.last() else { return };
    if documents.len() > 1 {
        reading.observe(
            document.line,
            text!("The file has {} profiles. The last is used.", documents.len()),
        );
    }
    let profile: Profile<'_> = match document.parse() {
        Ok(profile) => profile,
        Err(damage) => return reading.refuse(damage.explain("JSON")),
    };
    let (class, line) = (choose_class(source, reading), document.line);
    match plan_text::read(&profile.plan).pop() {
        Some(Ok(plan)) => {
            PlanRead { line, cost: profile.total_cost.or(plan.cost), ..plan }.write(class, reading)
        }
        _ => reading.unusable(
            line,
            text!("The profile has no whole plan, so its operators cannot be counted."),
        ),
    }
    session_options(&profile, class, line, reading);
    observations(&profile, class, line, reading);
    placement(&profile, line, reading);
    compare_widths(&profile, class, line, reading);
}

fn session_options(profile: &Profile<'_>, class: Scope, line: usize, reading: &mut Reading<'_>) {
    let Ok(options) = serde_json::from_str::<Vec<SessionOption>>(&profile.options_json) else {
        return reading.observe(line, text!("The profile does not list its session's options."));
    };
    for given in options {
        let numbers = given
            .num_val
            .map(|whole| whole.to_string())
            .or(given.float_val.map(|real| format!("{real:e}")));
        let value = numbers.or(given.bool_val.map(|on| on.to_string()));
        if let Some((option, value)) = option_named(&given.name).zip(value) {
            reading.set(class.cell(&option.session), &Field::new(value, line));
        }
    }
}

fn observations(profile: &Profile<'_>, class: Scope, line: usize, reading: &mut Reading<'_>) {
    for (kind, input) in [
        (Operator::Sort, &SORT_PEAK),
        (Operator::HashAggregate, &AGGREGATE_PEAK),
        (Operator::HashJoin, &JOIN_PEAK),
    ] {
        let of_kind = profile.instances().filter(|instance| instance.kind() == Some(kind));
        if let Some(peak) = of_kind.map(|instance| instance.peak_local_memory_allocated).max() {
            reading.put(class.change(input, Some(Bytes(peak.into()))), line);
        }
    }
    let spilled: f64 = profile.instances().map(Instance::spilled_mib).sum();
    if spilled > 0.0 {
        reading.put(class.change(&SPILLED, Some(Bytes::mib(spilled.ceil() as u64))), line);
    }
}

/// A difference means that the cores or a system option are not those that the query ran with.
fn compare_widths(profile: &Profile<'_>, class: Scope, line: usize, reading: &mut Reading<'_>) {
    let buffers =
        |minor: &Minor<'_>| minor.operator_profile.iter().any(|instance| instance.kind().is_some());
    let stages = profile.fragment_profile.iter().map(|major| &major.minor_fragment_profile);
    let ran =
        stages.filter(|minors| minors.iter().any(buffers)).map(|minors| minors.len() as u64).max();
    let model = Model::read(reading.scenario().top());
    let query = model.classes().find(|other| other.item.scope == class).map(|class| class.query);
    let expected = query.and_then(|query| query.stage_widths.iter().copied().max());
    if let Some((ran, expected)) = ran.zip(expected).filter(|(ran, expected)| ran != expected) {
        reading.observe(
            line,
            text!(
                "Its widest stage ran {} wide, and these inputs give {}. A profile has neither \
                 cores nor system options: enter the cores and paste `sys.options`.",
                ran,
                expected
            ),
        );
    }
}

/// A profile holds no system option, so all that it shows of the cluster is where it ran.
fn placement(profile: &Profile<'_>, line: usize, reading: &mut Reading<'_>) {
    let nodes = profile.minors().map(|minor| &minor.endpoint).collect::<BTreeSet<_>>().len() as u64;
    if nodes > 0 && !reading.is_given(Scope::TOP.cell(&NODES.spec)) {
        reading
            .put(Scope::TOP.change(&NODES, nodes), line)
            .assumed(text!("The query ran on this many; the cluster may have more."));
    }
    if let Some(queue) = ["small", "large"].into_iter().find(|&queue| queue == profile.queue_name) {
        reading.observe(line, text!("It ran in the {} queue.", queue));
        if !reading.is_given(QUEUES.spec.system_cell()) {
            reading.put(QUEUES.set(true), line);
        }
    }
}
