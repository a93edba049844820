//! All query classes together: what their pools admit, and what the queues then let run.

/// What the busiest copy of a queue is asked for on each leaf.
#[derive(Clone, Copy)]
pub struct Load {
    pub queries: u64,
    pub demand: u128,
    pub budget: u128,
}

impl Load {
    pub fn is_over(self) -> bool {
        self.queries > 1 && self.demand > self.budget
    }

    pub fn fullness(self) -> f64 {
        self.demand as f64 / self.budget.max(1) as f64
    }
}

/// The queries and their total need on the first of `copies` queues, when queries are dealt to the
/// queues in turn, costliest first. Each batch is one query's need, and a count.
pub fn busiest(batches: impl Iterator<Item = (u128, u64)>, copies: u64) -> (u64, u128) {
    let mut sorted: Vec<(u128, u64)> = Vec::new();
    for batch in batches {
        sorted.insert(sorted.partition_point(|other| other.0 >= batch.0), batch);
    }
    let (mut dealt, mut demand) = (0_u64, 0);
    for (need, count) in sorted {
        demand += need * u128::from((dealt + count).div_ceil(copies) - dealt.div_ceil(copies));
        dealt += count;
    }
    (dealt.div_ceil(copies), demand)
}
