//! How unevenly `RendezvousAffinityFunction` deals partitions out.

pub const USUAL_PARTITIONS: u64 = 1024;
pub const REPLICATED_PARTITIONS: u64 = 512;

/// The partitions, backups included, that the busiest node stays within in 99 of 100 clusters.
pub fn busiest(nodes: u64, backups: u64, partitions: u64) -> u64 {
    let (all, copies) = (partitions as f64, (backups + 1) as f64);
    // Far beyond a node for each copy, the approximation would rise again.
    let nodes = (nodes as f64).min(4.0 * all * copies);
    let chance = (copies / nodes).min(1.0);
    let rarity = (100.0 * nodes).ln();
    let deviations = (2.0 * rarity - (4.0 * rarity).ln()).sqrt();
    let scatter = deviations * (all * chance * (1.0 - chance)).sqrt();
    let long_tail = (1.0 - 2.0 * chance).max(0.0) * deviations * deviations / 6.0;
    partitions.min((all * chance + scatter + long_tail).ceil() as u64)
}
