//! How many threads a stage gets.

use super::{options::Options, round};

/// The ceilings on one stage's threads.
#[derive(Clone, Copy)]
pub struct Width {
    /// As Drill holds it: a negative setting passes through.
    pub configured: i64,
    pub per_node: u64,
    pub per_query: u64,
    pub nodes: u64,
}

impl Width {
    /// Mirrors `MaxWidthValidator`.
    pub fn new(nodes: u64, cores: u64, options: &Options) -> Self {
        let configured = match options.max_per_node {
            0 => round(cores as f64 * options.cpu_load_average).clamp(1, cores) as i64,
            fixed => fixed,
        };
        let per_node = configured.max(1) as u64;
        let cluster = if configured < 0 { 1 } else { per_node * nodes };
        Self { configured, per_node, per_query: cluster.min(options.max_per_query), nodes }
    }

    /// The most of a stage's threads that round-robin placement puts on one node.
    pub fn on_busiest_node(&self, threads: u64) -> u64 {
        threads.div_ceil(self.nodes)
    }

    /// The threads of a stage that nothing is known of: data locality can fill a node to its ceiling.
    pub fn on_full_node(&self) -> u64 {
        self.per_node.min(self.per_query)
    }
}
