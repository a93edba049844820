//! Containers on nodes. Neighbouring nodes with the same contents are one run, so the work grows with the number of
//! different nodes, not with nodes or containers.

use super::resource::Resource;
use super::settings::NodeGroup;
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
    /// A waiting application has claimed what is free for this container, so no other gets it.
    reserved_for: Option<Resource>,
    held: [u64; 4],
}

impl NodeRun {
    /// Containers on each node of the run.
    pub fn held(&self, holder: Holder) -> u64 {
        self.held[holder as usize]
    }

    pub fn is_reserved(&self) -> bool {
        self.reserved_for.is_some()
    }

    fn has_room(&self, container: Resource) -> bool {
        !self.is_reserved() && container.fits_in(self.free)
    }

    /// On each node.
    fn room(&self, container: Resource) -> u64 {
        if self.has_room(container) { self.free.holds(container) } else { 0 }
    }

    fn take(&mut self, holder: Holder, container: Resource, each: u64) {
        self.free = self.free.less(container * each);
        self.held[holder as usize] += each;
    }

    fn is_like(&self, other: &Self) -> bool {
        self.free == other.free
            && self.held == other.held
            && self.size == other.size
            && self.reserved_for == other.reserved_for
    }
}

/// The nodes that an application reserves when it has filled them all and still waits.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub nodes: u64,
    /// A node with less is passed over.
    pub least_free: Resource,
    /// Once it holds this many of the containers, it claims no more.
    pub until_dealt: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Nodes(pub Vec<NodeRun>);

impl Nodes {
    pub fn new(groups: &[NodeGroup]) -> Self {
        let empty = |&NodeGroup { count, size }| NodeRun {
            count,
            size,
            free: size,
            reserved_for: None,
            held: [0; 4],
        };
        Self(groups.iter().filter(|group| group.count > 0).map(empty).collect())
    }

    /// How many of `wanted` containers fit.
    pub fn room(&self, container: Resource, wanted: u64) -> u64 {
        self.sum_up_to(wanted, &|run| run.room(container))
    }

    /// Gives `count` containers, for which there is room, each to the first node that can hold it.
    pub fn fill(&mut self, holder: Holder, container: Resource, count: u64) {
        let mut left = count;
        let mut position = 0;
        while left > 0 {
            let each = self.0[position].room(container).min(left);
            if let Some(nodes) = left.checked_div(each) {
                left -= each * self.split(position, nodes);
                self.0[position].take(holder, container, each);
            }
            position += 1;
        }
        self.merge();
    }

    /// Deals out `count` containers, for which there is room, in rounds of heartbeats, each of which
    /// gives a node at most one.
    pub fn deal(&mut self, holder: Holder, container: Resource, count: u64) {
        let (rounds, mut left) = self.whole_rounds(container, count);
        let mut position = 0;
        while position < self.0.len() && (rounds > 0 || left > 0) {
            let room = self.0[position].room(container);
            if room > rounds && left > 0 {
                left -= self.split(position, left);
                self.0[position].take(holder, container, rounds + 1);
            } else if room > 0 {
                self.0[position].take(holder, container, room.min(rounds));
            }
            position += 1;
        }
        self.merge();
    }

    /// Fills every node, and reserves those that were full first. Gives their number.
    pub fn exhaust(&mut self, holder: Holder, container: Resource, claim: Claim) -> u64 {
        let mut depths = self.depths(container);
        self.0.iter_mut().zip(&depths).for_each(|(run, &each)| run.take(holder, container, each));
        let is_open = |run: &NodeRun| {
            !run.is_reserved() && container.fits_in(run.size) && claim.least_free.fits_in(run.free)
        };
        let mut left = claim.nodes;
        while left > 0
            && let Some(first) =
                (0..depths.len()).filter(|&at| is_open(&self.0[at])).min_by_key(|&at| depths[at])
            && self.dealt(&depths, depths[first], first) < claim.until_dealt
        {
            left -= self.split(first, left);
            self.0[first].reserved_for = Some(container);
            if depths.len() < self.0.len() {
                depths.insert(first, depths[first]);
            }
        }
        self.merge();
        claim.nodes - left
    }

    /// Ends the reservations for containers that are not to be had, and gives their sum.
    pub fn release(&mut self, is_valid: &dyn Fn(Resource) -> bool) -> Resource {
        let mut released = Resource::default();
        for run in &mut self.0 {
            let ended = run.reserved_for.take_if(|container| !is_valid(*container));
            released = released + ended.unwrap_or_default() * run.count;
        }
        released
    }

    /// The rounds that `count` containers complete, and how many are left for the next.
    fn whole_rounds(&self, container: Resource, count: u64) -> (u64, u64) {
        // On a large cluster, most applications are served within the first round.
        if self.sum_up_to(count, &|run| run.has_room(container).into()) == count {
            return (0, count);
        }
        let depths = self.depths(container);
        let deepest = depths.iter().copied().max().unwrap_or(0);
        let rounds = most(deepest, |rounds| self.dealt(&depths, rounds, 0) <= count);
        (rounds, count - self.dealt(&depths, rounds, 0))
    }

    fn depths(&self, container: Resource) -> Vec<u64> {
        self.0.iter().map(|run| run.room(container)).collect()
    }

    /// The containers of so many whole rounds, and of the next one up to the run at `position`.
    fn dealt(&self, depths: &[u64], rounds: u64, position: usize) -> u64 {
        let runs = self.0.iter().zip(depths).enumerate();
        runs.map(|(at, (run, &depth))| run.count * depth.min(rounds + u64::from(at < position)))
            .sum()
    }

    fn sum_up_to(&self, limit: u64, of_node: &dyn Fn(&NodeRun) -> u64) -> u64 {
        let mut sum = 0;
        for run in &self.0 {
            sum += run.count * of_node(run);
            if sum >= limit {
                return limit;
            }
        }
        sum
    }

    /// Leaves at most so many nodes in the run at `position`, and gives how many it has.
    fn split(&mut self, position: usize, nodes: u64) -> u64 {
        let run = self.0[position];
        if run.count > nodes {
            self.0[position].count = nodes;
            self.0.insert(position + 1, NodeRun { count: run.count - nodes, ..run });
        }
        self.0[position].count
    }

    fn merge(&mut self) {
        self.0.dedup_by(|next, run| {
            let is_like = next.is_like(run);
            if is_like {
                run.count += next.count;
            }
            is_like
        });
    }
}
