//! Sums a workload up for its two charts.

use super::classes::Classes;
use super::{Query, Span, Workload, load};
use crate::import::{Band, Moment, Picture};

const MOMENTS: u64 = 60;

impl Picture {
    pub(super) fn of(workload: &Workload<'_>, classes: &Classes) -> Self {
        let queries = workload.queries;
        let timed = load::timed(queries, classes);
        let load = match workload.logged {
            logged if logged.len() > timed.clone().count() => {
                moments(logged.iter().map(|&span| (span, 0, 1)), 0)
            }
            _ => moments(timed, classes.list.len()),
        };
        let classes = classes.list.iter().map(|class| bytes(&queries[class.worst])).collect();
        Self { classes, distribution: distribution(queries), load }
    }
}

fn bytes(query: &Query) -> u64 {
    query.memory.0.try_into().unwrap_or(u64::MAX)
}

fn distribution(queries: &[Query]) -> Vec<Band> {
    let mut bands: Vec<_> =
        (0..u64::BITS).map(|power| Band { memory: 1 << power, queries: 0 }).collect();
    for query in queries {
        if let Some(power) = bytes(query).checked_ilog2() {
            let band = &mut bands[power as usize];
            band.queries = band.queries.saturating_add(query.runs);
        }
    }
    bands.truncate(bands.iter().rposition(|band| band.queries > 0).map_or(0, |last| last + 1));
    bands.into_iter().skip_while(|band| band.queries == 0).collect()
}

/// A snapshot, whose queries share one span, has none.
fn moments(spans: impl Iterator<Item = (Span, usize, u64)> + Clone, classes: usize) -> Vec<Moment> {
    let times = spans.clone().map(|(span, ..)| span);
    let Some(first) = times.clone().min().filter(|&first| times.clone().any(|it| it != first))
    else {
        return Vec::new();
    };
    let last = times.map(|span| span.end.max(span.start)).max().unwrap_or(first.start);
    let stretch = (last - first.start) / MOMENTS + 1;
    let mut moments: Vec<_> = (0..=(last - first.start) / stretch)
        .map(|at| Moment { milliseconds: at * stretch, queries: 0, by_class: vec![0; classes] })
        .collect();
    let (mut since, mut held) = (first.start, Vec::new());
    load::sweep(spans, classes.max(1), &mut |time, running| {
        let place = |time: u64| ((time - first.start) / stretch) as usize;
        let through = place(time.saturating_sub(1).max(since));
        for moment in moments.iter_mut().take(through + 1).skip(place(since)) {
            moment.queries = moment.queries.max(load::total(&held));
            moment.by_class.iter_mut().zip(&held).for_each(|(most, &now)| *most = now.max(*most));
        }
        since = time;
        held = running.to_vec();
    });
    moments
}
