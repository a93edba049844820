//! A query's operators together, in the order that rows flow through them.

use super::operator::{Kind, Operator};
use super::quota::{BLOCK, Level, Quotas, in_blocks, usable};
use crate::quantity::Bytes;

/// More rows than the largest quota admits on the largest cluster.
const BEYOND_ANY_QUOTA: u64 = 1 << 60;

/// What the query reserves on the busiest node when every operator is full.
pub fn peak(operators: &[Operator], level: Level) -> Bytes {
    stages(operators).map(|stage| stage_peak(stage, level)).sum()
}

/// Whether `peak` is only an upper bound, because an operator may empty while a later one fills.
pub fn overlap_varies(operators: &[Operator]) -> bool {
    let mut holders = operators.iter().filter(|operator| !operator.kind.streams());
    holders.any(|operator| operator.kind.releases()) && holders.next().is_some()
}

/// For each operator, the most input rows with which the query finishes when it runs alone.
pub fn max_rows(operators: &[Operator], quotas: Quotas) -> Vec<Option<u64>> {
    let limits = Level::ALL.map(|level| Some((level, quotas.at(level)?, peak(operators, level))));
    let mut most = Vec::new();
    for stage in stages(operators) {
        // A room of `None` is a quota that the other operators exceed by themselves.
        let rooms = limits.map(|limit| {
            let (level, quota, whole) = limit?;
            let others = whole.saturating_sub(stage_peak(stage, level));
            Some((level, (others <= quota).then(|| quota.saturating_sub(others))))
        });
        let least_room = rooms.iter().flatten().map(|(_, room)| *room).min().flatten();
        for position in 0..stage.len() {
            let mut trial = stage.to_vec();
            let guess = usable(least_room.unwrap_or_default()).holds(trial[position].charge().each);
            most.push(last_passing(guess.unwrap_or_default(), |rows| {
                trial[position].rows = rows;
                let fits = |&(level, room): &(Level, _)| Some(stage_peak(&trial, level)) <= room;
                rooms.iter().flatten().all(fits)
                    && !(quotas.any() && trial[position].fails_when_sized())
            }));
        }
    }
    most
}

/// Cursors that can be opened one after another in `room` and left open; `None` is any number.
pub fn max_open(operators: &[Operator], room: Bytes) -> Option<u64> {
    let peak = peak(operators, Level::Global);
    if peak > room {
        return Some(0);
    }
    let earlier = room.saturating_sub(peak).holds(kept_while_open(operators))?;
    Some(earlier + 1)
}

pub fn kept_while_open(operators: &[Operator]) -> Bytes {
    let kept: Bytes = operators.iter().map(Operator::reserved_while_open).sum();
    kept.min(peak(operators, Level::Global))
}

/// Each operator alone, except that a sort goes with the `getAll()` that drains it.
pub fn stages(operators: &[Operator]) -> impl Iterator<Item = &[Operator]> {
    operators.chunk_by(|first, next| first.kind.sorts() && next.kind == Kind::ResultSet)
}

pub fn stage_peak(stage: &[Operator], level: Level) -> Bytes {
    let apart = stage.iter().map(|operator| operator.reserved(level)).sum();
    let [sort, result] = stage else { return apart };

    // Two threads race, and each rounds up to a block, so the bound allows for one block more.
    let (sort, result) = (sort.charge(), result.charge());
    let at_the_end = result.total() + sort.each * sort.rows.saturating_sub(result.rows);
    apart.min(in_blocks(sort.total().max(at_the_end)) + BLOCK)
}

/// `passes` must not turn true again once it is false. `None` when it never turns false.
/// The search strides out from `guess`, which is usually right or close.
pub fn last_passing(guess: u64, mut passes: impl FnMut(u64) -> bool) -> Option<u64> {
    if passes(BEYOND_ANY_QUOTA) {
        return None;
    }
    Some(crate::bisect::most_near(guess, BEYOND_ANY_QUOTA, passes))
}
