//! Containers on nodes. Neighbouring nodes with the same contents are one run, so the work grows with the number of
//! different nodes, not with nodes or containers.

use super::{NodeGroup, Resource};
use crate::bisect::most;

/// Whose container it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    SparderMaster,
    SparderExecutor,
    BuildMaster,
    BuildExecutor,
}

#[derive(Clone, Copy, Debug)]
pub struct NodeRun {
    pub count: u64,
    pub size: Resource,
    /// What each node of the run has left.
    pub free: Resource,
    held: [u64; 4],
}

impl NodeRun {
    /// Containers on each node of the run.
    pub fn held(&self, holder: Holder) -> u64 {
        self.held[holder as usize]
    }

    fn with(mut self, count: u64, holder: Holder, container: Resource, each: u64) -> Self {
        self.count = count;
        self.free = self.free.less(container * each);
        self.held[holder as usize] += each;
        self
    }
}

#[derive(Clone, Debug)]
pub(super) struct Nodes(pub Vec<NodeRun>);

impl Nodes {
    pub fn new(groups: &[NodeGroup]) -> Self {
        let empty = |&NodeGroup { count, size }| NodeRun { count, size, free: size, held: [0; 4] };
        Self(groups.iter().map(empty).collect())
    }

    pub fn room(&self, container: Resource) -> u64 {
        self.0.iter().map(|run| run.count * run.free.holds(container)).sum()
    }

    /// Deals out `count` containers, for which there is room, in rounds of heartbeats, each of which
    /// gives a node at most one.
    pub fn place(&mut self, holder: Holder, container: Resource, count: u64) {
        let rooms: Vec<u64> = self.0.iter().map(|run| run.free.holds(container)).collect();
        let dealt = |rounds: u64| -> u64 {
            self.0.iter().zip(&rooms).map(|(run, &room)| run.count * room.min(rounds)).sum()
        };
        // On a large cluster, most applications are served within the first round.
        let deepest = if dealt(1) > count { 0 } else { rooms.iter().copied().max().unwrap_or(0) };
        let rounds = most(count.min(deepest), |rounds| dealt(rounds) <= count);
        let mut left = count - dealt(rounds);
        let mut runs = Vec::with_capacity(self.0.len() + 1);
        for (run, room) in self.0.iter().zip(rooms) {
            let one_more = if room > rounds { left.min(run.count) } else { 0 };
            left -= one_more;
            append(&mut runs, run.with(one_more, holder, container, rounds + 1));
            append(&mut runs, run.with(run.count - one_more, holder, container, room.min(rounds)));
        }
        self.0 = runs;
    }
}

fn append(runs: &mut Vec<NodeRun>, run: NodeRun) {
    match runs.last_mut() {
        _ if run.count == 0 => {}
        Some(last) if (last.size, last.free, last.held) == (run.size, run.free, run.held) => {
            last.count += run.count
        }
        _ => runs.push(run),
    }
}
