//! What one profile says of its query, and the inputs that this gives a class. It holds no query
//! text and no name.

use std::collections::BTreeMap;

use super::plan::{PlanRead, Shares};
use super::profile_json::{self, Minor, Profile, SessionOption};
use super::{option_named, plan_text};
use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::ALL;
use crate::engines::drill::inputs::query::{
    AGGREGATE_PEAK, JOIN_PEAK, OBSERVED_THREADS, OPERATORS_PEAK, QUERY_PEAK, SORT_PEAK, SPILLED,
    WORKING_SET,
};
use crate::engines::drill::rules::plan::{Operator, Operators};
use crate::engines::drill::rules::queues::Queue;
use crate::formats::json::Document;
use crate::formats::{Damage, Field};
use crate::import::Reading;
use crate::quantity::{Bytes, Decimal};
use crate::sheet::Scope;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Finished,
    Failed,
    /// Cancelled or still running.
    Other,
}

pub struct Summary {
    pub line: usize,
    /// In milliseconds since 1970.
    pub start: Option<u64>,
    pub end: Option<u64>,
    pub state: State,
    pub queue: Option<Queue>,
    pub plan: Option<PlanRead>,
    /// The fragments' peaks, summed on the busiest node.
    pub query_memory: Bytes,
    /// The peaks and the spill of the buffered operators on all nodes.
    pub working_set: Bytes,
    pub spilled: Bytes,
    pub nodes: u64,
    /// The threads of the widest stage that has a buffered operator.
    pub widest: Option<u64>,
    busiest: OnNode,
    shares: Shares,
    /// The largest instance of each of `PEAKED`.
    peaks: [Option<Bytes>; 3],
    /// `None` if the profile does not list them.
    options: Option<Vec<(&'static OptionSpec, String)>>,
}

const PEAKED: [Operator; 3] = [Operator::Sort, Operator::HashAggregate, Operator::HashJoin];

#[derive(Clone, Copy, Default)]
struct OnNode {
    peak: f64,
    in_operators: f64,
    /// Of the stages that a class lists.
    threads: u64,
}

impl Summary {
    pub fn read(document: &Document<'_>) -> Result<Self, Damage> {
        let profile: Profile<'_> = document.parse()?;
        let line = document.line;
        let plan = plan_text::read(&profile.plan).pop().and_then(Result::ok);
        let plan =
            plan.map(|plan| PlanRead { line, cost: profile.total_cost.or(plan.cost), ..plan });
        let nodes = by_node(&profile, plan.as_ref());
        let busiest = nodes.iter().copied().max_by(|one, other| one.peak.total_cmp(&other.peak));
        let buffered = || minors(&profile).flat_map(|(_, minor)| minor.buffered());
        let largest = |kind: Operator| {
            let of_kind = buffered().filter(|&(found, _)| found == kind);
            of_kind.map(|(_, it)| size(it.peak_local_memory_allocated as f64)).max()
        };
        let working_set: f64 = buffered().map(|(_, instance)| instance.working_set()).sum();
        let stages = profile.fragment_profile.iter().map(|major| &major.minor_fragment_profile);
        let buffering =
            stages.filter(|minors| minors.iter().any(|it| it.buffered().next().is_some()));
        Ok(Self {
            line,
            start: profile.start.filter(|&time| time > 0),
            end: profile.end.filter(|&time| time > 0),
            state: state(&profile),
            queue: Queue::BOTH.into_iter().find(|queue| queue.name() == profile.queue_name),
            query_memory: size(busiest.unwrap_or_default().peak),
            working_set: size(working_set),
            spilled: size(buffered().map(|(_, instance)| instance.spilled()).sum()),
            nodes: nodes.len() as u64,
            widest: buffering.map(|minors| minors.len() as u64).max(),
            busiest: busiest.unwrap_or_default(),
            shares: shares(&profile, working_set),
            peaks: PEAKED.map(largest),
            options: session_options(&profile),
            plan,
        })
    }

    /// The buffered operators of its plan.
    pub fn shape(&self) -> Operators {
        self.plan.as_ref().map(PlanRead::operators).unwrap_or_default()
    }

    /// Replaces all that an earlier plan or profile gave the class. Its concurrency stays.
    pub fn write(&self, class: Scope, reading: &mut Reading<'_>) {
        let is_whole = self.state == State::Finished;
        let follows_profile = has_profile(class, reading);
        match &self.plan {
            Some(plan) => plan.write(class, is_whole.then_some(&self.shares), reading),
            None => reading.unusable(
                self.line,
                text!("The profile has no whole plan, so its operators cannot be counted."),
            ),
        }
        self.write_options(class, follows_profile, reading);
        let inputs = [&SORT_PEAK, &AGGREGATE_PEAK, &JOIN_PEAK];
        let mut sizes: Vec<_> = inputs.into_iter().zip(self.peaks).collect();
        let if_any = |size: Bytes| (size > Bytes::ZERO).then_some(size);
        sizes.push((&SPILLED, if_any(self.spilled.up_to_multiple(Bytes::mib(1)))));
        // A query that was cut off never reached its peak.
        if is_whole && self.query_memory > Bytes::ZERO {
            sizes.push((&QUERY_PEAK, Some(self.query_memory)));
            sizes.push((&OPERATORS_PEAK, if_any(size(self.busiest.in_operators))));
            sizes.push((&WORKING_SET, if_any(self.working_set)));
            if self.plan.as_ref().is_some_and(PlanRead::has_stages) && self.busiest.threads > 0 {
                reading.put(class.change(&OBSERVED_THREADS, Some(self.busiest.threads)), self.line);
            }
        }
        for (input, size) in sizes.into_iter().filter(|(_, size)| size.is_some()) {
            reading.put(class.change(input, size), self.line);
        }
    }

    fn write_options(&self, class: Scope, follows_profile: bool, reading: &mut Reading<'_>) {
        let Some(options) = &self.options else {
            return reading
                .observe(self.line, text!("The profile does not list its session's options."));
        };
        if follows_profile {
            reading.replaces(ALL.iter().map(|option| class.cell(&option.session)));
        }
        for (option, value) in options {
            reading.set(class.cell(&option.session), &Field::new(value.as_str(), self.line));
        }
    }
}

/// Whether a profile has described the class, so that its session options are that profile's.
pub fn has_profile(class: Scope, reading: &Reading<'_>) -> bool {
    let peaks = [&QUERY_PEAK, &SORT_PEAK, &AGGREGATE_PEAK, &JOIN_PEAK];
    reading.scenario().item(class).is_some_and(|item| peaks.iter().any(|peak| item.is_set(peak)))
}

fn size(bytes: f64) -> Bytes {
    Bytes(bytes as u128).min(Bytes::LIMIT)
}

fn state(profile: &Profile<'_>) -> State {
    match &profile.state {
        None | Some(profile_json::State::Number(2)) => State::Finished,
        Some(profile_json::State::Number(4)) => State::Failed,
        Some(profile_json::State::Name(name)) if name == "COMPLETED" => State::Finished,
        Some(profile_json::State::Name(name)) if name == "FAILED" => State::Failed,
        Some(_) => State::Other,
    }
}

/// Each with its major fragment.
fn minors<'p>(profile: &'p Profile<'_>) -> impl Iterator<Item = (u32, &'p Minor<'p>)> {
    (0..).zip(&profile.fragment_profile).flat_map(|(position, major)| {
        let fragment = major.major_fragment_id.unwrap_or(position);
        major.minor_fragment_profile.iter().map(move |minor| (fragment, minor))
    })
}

fn by_node(profile: &Profile<'_>, plan: Option<&PlanRead>) -> Vec<OnNode> {
    let stages = plan.map(PlanRead::stages).unwrap_or_default();
    let mut nodes = BTreeMap::<_, OnNode>::new();
    for (fragment, minor) in minors(profile) {
        let node = nodes.entry(&minor.endpoint).or_default();
        node.peak += minor.peak();
        node.in_operators += minor.buffered_peak();
        node.threads += u64::from(stages.iter().any(|&(listed, _)| listed == fragment));
    }
    nodes.into_values().collect()
}

fn shares(profile: &Profile<'_>, working_set: f64) -> Shares {
    let mut shares = Shares::new();
    for (fragment, minor) in minors(profile).filter(|_| working_set > 0.0) {
        for (_, instance) in minor.buffered() {
            *shares.entry(fragment).or_default() += instance.working_set() / working_set;
        }
    }
    shares
}

fn session_options(profile: &Profile<'_>) -> Option<Vec<(&'static OptionSpec, String)>> {
    let listed: Vec<SessionOption> = serde_json::from_str(&profile.options_json).ok()?;
    let known = listed.into_iter().filter_map(|given| {
        let whole = given.num_val.map(|whole| whole.to_string());
        let real = given.float_val.map(|real| Decimal::shortest(real).plain() + "e0");
        let switch = given.bool_val.map(|on| on.to_string());
        option_named(&given.name).zip(whole.or(real).or(switch))
    });
    Some(known.collect())
}
