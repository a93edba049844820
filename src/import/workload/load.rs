//! How many queries ran at once.

use super::classes::Classes;
use super::{Query, Span};
use crate::text;
use crate::text::Text;

/// A query's start or end. At one instant, ends come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    time: u64,
    is_start: bool,
    class: usize,
    runs: u64,
}

/// Calls `visit` with each time at which the load changes, and how many of each class run from then.
pub(super) fn sweep(
    spans: impl Iterator<Item = (Span, usize, u64)>,
    classes: usize,
    visit: &mut dyn FnMut(u64, &[u64]),
) {
    let mut events = Vec::new();
    for (span, class, runs) in spans {
        let end = span.end.max(span.start.saturating_add(1));
        events.push(Event { time: span.start, is_start: true, class, runs });
        events.push(Event { time: end, is_start: false, class, runs });
    }
    events.sort_unstable();
    let mut running = vec![0_u64; classes];
    for instant in events.chunk_by(|one, other| one.time == other.time) {
        for &Event { is_start, class, runs, .. } in instant {
            let count = &mut running[class];
            *count = if is_start { count.saturating_add(runs) } else { count.saturating_sub(runs) };
        }
        visit(instant[0].time, &running);
    }
}

/// Each timed query's span, class and runs.
pub(super) fn timed<'a>(
    queries: &'a [Query],
    classes: &'a Classes,
) -> impl Iterator<Item = (Span, usize, u64)> + Clone + 'a {
    let classed = queries.iter().zip(&classes.of_query);
    classed.filter_map(|(query, &class)| Some((query.span?, class, query.runs)))
}

pub(super) fn most_at_once(spans: &[Span]) -> u64 {
    let mut most = 0;
    sweep(spans.iter().map(|&span| (span, 0, 1)), 1, &mut |_, running| most = most.max(running[0]));
    most
}

pub(super) struct Peak {
    /// Of each class, when their memory added up to the most.
    at_most_memory: Vec<u64>,
    /// Of all classes, at any time.
    most_at_once: u64,
}

impl Peak {
    /// `None` if no query has times.
    pub fn of(queries: &[Query], classes: &Classes) -> Option<Self> {
        let sizes: Vec<f64> =
            classes.list.iter().map(|class| queries[class.worst].memory.as_f64()).collect();
        let mut peak = Self { at_most_memory: Vec::new(), most_at_once: 0 };
        let mut highest = (0.0, 0);
        sweep(timed(queries, classes), sizes.len(), &mut |_, running| {
            let memory: f64 = running.iter().zip(&sizes).map(|(&n, size)| n as f64 * size).sum();
            let count = total(running);
            if (memory, count) > highest {
                highest = (memory, count);
                peak.at_most_memory = running.to_vec();
            }
            peak.most_at_once = peak.most_at_once.max(count);
        });
        (peak.most_at_once > 0).then_some(peak)
    }

    /// Every class is judged, and the lightest makes up the numbers of the busiest moment.
    pub fn to_plan_for(&self) -> Vec<u64> {
        let mut counts: Vec<u64> = self.at_most_memory.iter().map(|&count| count.max(1)).collect();
        let lacking = self.most_at_once.saturating_sub(total(&counts));
        if let Some(lightest) = counts.last_mut() {
            *lightest += lacking;
        }
        counts
    }

    pub fn explain(&self) -> Text {
        let most = text!("At most {} ran at once.", self.most_at_once);
        if self.at_most_memory.len() == 1 {
            return most;
        }
        let listed = |counts: &[u64]| Text::join(" + ", counts.iter().map(|&n| text!("{}", n)));
        let peak = text!("{} At the peak of memory, {} ran.", most, listed(&self.at_most_memory));
        match self.to_plan_for() {
            counts if counts == self.at_most_memory => peak,
            counts => text!(
                "{} The sheet takes {}, so that every class and the busiest moment are judged.",
                peak,
                listed(&counts)
            ),
        }
    }
}

pub(super) fn total(counts: &[u64]) -> u64 {
    counts.iter().copied().fold(0, u64::saturating_add)
}
