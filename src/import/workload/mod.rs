//! Many queries as a workload: a few classes, and how many of each ran at once.
//!
//! A class is described by its worst query, so no query is taken for a lighter one than it was.

mod classes;
mod load;
mod picture;

use super::{Picture, Reading};
use crate::quantity::Bytes;
use crate::sheet::{Group, Input, Item, Scope};
use crate::text;
use crate::text::Text;
use classes::Classes;

/// One query, or one plan that ran several times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// On its busiest node; zero if that is not known.
    pub memory: Bytes,
    /// What its plan asks for besides, such as operators or connections. More is worse.
    pub shape: u64,
    /// How many runs it stands for.
    pub runs: u64,
    pub span: Option<Span>,
}

/// When a query ran, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u64,
    pub end: u64,
}

/// Queries, and where a sheet keeps their classes.
pub struct Workload<'a> {
    pub group: &'static Group,
    pub concurrency: &'static Input<u64>,
    /// Of two that are alike, the earlier describes their class.
    pub queries: &'a [Query],
    /// The times of a log that holds nothing else about its queries, these among them.
    pub logged: &'a [Span],
    pub line: usize,
}

impl Workload<'_> {
    /// Replaces the scenario's classes, the heaviest first. `describe` gives a class the inputs of
    /// the query at a position, all but its concurrency.
    pub fn write(
        &self,
        reading: &mut Reading<'_>,
        describe: &mut dyn FnMut(usize, Scope, &mut Reading<'_>),
    ) {
        let classes = Classes::of(self.queries);
        let earlier = self.concurrencies(reading);
        let mut scopes = Vec::new();
        if !classes.list.is_empty() {
            reading.clear(Scope::TOP, self.group);
        }
        for class in &classes.list {
            if let Some(scope) = reading.next_item(Scope::TOP, self.group, self.line) {
                describe(class.worst, scope, reading);
                scopes.push(scope);
            }
        }
        if scopes.is_empty() {
            self.time_earlier_classes(&earlier, reading);
        } else {
            reading.observe(self.line, self.summary(&classes));
            self.time_classes(&classes, &scopes, &earlier, reading);
        }
        reading.picture(Picture::of(self, &classes));
    }

    /// Each class that the scenario has, and its concurrency if that is given.
    fn concurrencies(&self, reading: &Reading<'_>) -> Vec<(Scope, Option<u64>)> {
        let classes = reading.scenario().top().items(self.group);
        let given = |class: Item<'_>| {
            (class.scope, class.is_set(self.concurrency).then(|| class.get(self.concurrency)))
        };
        classes.map(given).collect()
    }

    fn summary(&self, classes: &Classes) -> Text {
        let runs: u64 = classes.list.iter().map(|class| class.runs).fold(0, u64::saturating_add);
        let parts = classes.list.iter().map(|class| match self.queries[class.worst].memory {
            Bytes::ZERO => text!("{} of unknown memory", class.runs),
            memory => text!("{} of up to {}", class.runs, memory),
        });
        match classes.list.len() {
            1 => {
                text!("The queries make one class, described by its worst: {}.", Text::list(parts))
            }
            count => text!(
                "The {} queries make {} classes, each described by its worst: {}.",
                runs,
                count,
                Text::list(parts)
            ),
        }
    }

    fn time_classes(
        &self,
        classes: &Classes,
        scopes: &[Scope],
        earlier: &[(Scope, Option<u64>)],
        reading: &mut Reading<'_>,
    ) {
        let runs: Vec<u64> = classes.list.iter().map(|class| class.runs).collect();
        let entered: u64 = earlier.iter().filter_map(|(_, given)| *given).sum();
        let logged = load::most_at_once(self.logged);
        let peak = load::Peak::of(self.queries, classes);
        if let Some(peak) = &peak {
            reading.observe(self.line, peak.explain());
        }
        let measured = peak.map(|peak| peak.to_plan_for());
        let (counts, doubt) = match measured {
            Some(counts) if counts.iter().sum::<u64>() >= logged => (counts, None),
            _ if logged > 0 => {
                let least = measured.unwrap_or_else(|| vec![1; runs.len()]);
                (apportioned(logged, &runs, least), Some(shared_out(logged)))
            }
            _ if entered > 0 => {
                (apportioned(entered, &runs, vec![1; runs.len()]), Some(shared_out(entered)))
            }
            _ => {
                let why = text!("It has no times, so it does not show how many ran at once.");
                return reading.observe(self.line, why);
            }
        };
        self.put(scopes.iter().copied().zip(counts), doubt.filter(|_| runs.len() > 1), reading);
    }

    fn time_earlier_classes(&self, earlier: &[(Scope, Option<u64>)], reading: &mut Reading<'_>) {
        let (count, logged) = (self.logged.len(), load::most_at_once(self.logged));
        if logged == 0 {
            return;
        }
        reading.observe(self.line, text!("Of {} queries, at most {} ran at once.", count, logged));
        let weights: Vec<u64> = earlier.iter().map(|(_, given)| given.unwrap_or(1)).collect();
        let counts = apportioned(logged, &weights, vec![1; weights.len()]);
        let doubt = (earlier.len() > 1).then(|| shared_out(logged));
        self.put(earlier.iter().map(|(scope, _)| *scope).zip(counts), doubt, reading);
    }

    fn put(
        &self,
        counts: impl Iterator<Item = (Scope, u64)>,
        doubt: Option<Text>,
        reading: &mut Reading<'_>,
    ) {
        for (class, count) in counts {
            let taken = reading.put(class.change(self.concurrency, count), self.line);
            if let Some(doubt) = &doubt {
                taken.assumed(doubt.clone());
            }
        }
    }
}

fn shared_out(total: u64) -> Text {
    text!("The {} queries at once are shared among the classes by how often each ran.", total)
}

/// Raises `counts` until they add up to `total`, in proportion to `weights`. What rounding leaves
/// goes to the heaviest classes.
fn apportioned(total: u64, weights: &[u64], mut counts: Vec<u64>) -> Vec<u64> {
    let spare = u128::from(total.saturating_sub(counts.iter().sum()));
    let whole = weights.iter().map(|&weight| u128::from(weight)).sum::<u128>().max(1);
    let (mut weight_so_far, mut given) = (0, 0);
    for (count, &weight) in counts.iter_mut().zip(weights) {
        weight_so_far += u128::from(weight);
        let due = (spare * weight_so_far).div_ceil(whole);
        *count += (due - given) as u64;
        given = due;
    }
    counts
}
