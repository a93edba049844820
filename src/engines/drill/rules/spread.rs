//! A query's working set over the threads that hold it, and what of it goes to disk.

use super::query::Query;

#[derive(Clone, Copy, Default)]
pub struct Spread {
    /// The busiest node's part of the working set.
    pub on_node: f64,
    /// What of that is beyond the operators' limits.
    pub spilled: f64,
    /// An operator that spills at all may write out all that it holds.
    pub on_disk: f64,
    /// The fullest stage's data against its limits.
    pub load: f64,
    /// The limit at which no operator would spill.
    pub limit_without_spill: f64,
    /// At the present limits. `None` where a stage cannot run wide enough on any number.
    pub nodes_without_spill: Option<u64>,
}

impl Spread {
    /// `None` when the working set is not known, or nothing buffers it.
    pub fn of(query: &Query) -> Option<Self> {
        let options = &query.class.options;
        let mut sum = None;
        for running in query.running_stages().filter(|it| it.stage.operators.total() > 0) {
            let data = running.working_set()?;
            let load = data / running.room();
            let spread =
                sum.get_or_insert(Self { nodes_without_spill: Some(1), ..Self::default() });
            spread.on_node += running.on_node * data;
            if load > 1.0 {
                spread.spilled += running.on_node * (data - running.room());
                spread.on_disk += running.on_node * data;
            }
            spread.load = spread.load.max(load);
            let each = data / running.stage.operators.total() as f64;
            spread.limit_without_spill = spread.limit_without_spill.max(each);

            let threads = (running.threads * load).ceil() as u64;
            let widest = running.stage.most_threads(options.max_per_query, options.slice_target);
            let nodes = (threads <= widest).then(|| threads.div_ceil(query.width.per_node));
            spread.nodes_without_spill =
                spread.nodes_without_spill.zip(nodes).map(|(others, own)| others.max(own));
        }
        sum
    }

    pub fn spilled_share(&self) -> f64 {
        self.spilled / self.on_node.max(1.0)
    }
}
