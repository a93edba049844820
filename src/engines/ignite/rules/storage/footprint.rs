//! A table's pages on one node, by what they hold (`IgniteCacheOffheapManagerImpl`,
//! `GridCacheOffheapManager`).

use super::packing::Packing;
use super::shape::{KeyOrder, Shape};
use super::tree::Tree;
use crate::quantity::Bytes;

/// The approximations err by less than this, so the total is not low.
const MARGIN: f64 = 1.01;

/// What one node has of a table.
#[derive(Clone, Copy)]
pub struct Placement {
    pub rows: f64,
    pub partitions: f64,
    /// The tables of a cache group share their partitions. `None` outside of one.
    pub group: Option<CacheGroup>,
    pub is_persistent: bool,
    pub expires: bool,
}

#[derive(Clone, Copy)]
pub struct CacheGroup {
    pub tables: f64,
    pub rows: f64,
}

impl Placement {
    /// What the objects of its partitions keep live on the heap.
    pub fn heap(self) -> Bytes {
        let each = Bytes::kib(if self.is_persistent { 14 } else { 2 });
        each * (self.partitions / self.group.map_or(1.0, |group| group.tables)) as u64
    }
}

/// All in pages.
#[derive(Clone, Default)]
pub struct Footprint {
    pub data: f64,
    pub free_lists: f64,
    /// With the trees of rows that expire.
    pub hash_trees: f64,
    /// As the shape lists them.
    pub indexes: Vec<f64>,
    pub fixed: f64,
    /// What persistent free lists add over days of writing. It is not in the total.
    pub growth: f64,
    /// Each starts with a page of its own, which is on disk alone.
    pub files: f64,
}

impl Footprint {
    pub fn of(shape: &Shape, packing: &Packing, placement: Placement) -> Self {
        let Placement { rows, group, is_persistent, .. } = placement;
        let whole = group.unwrap_or(CacheGroup { tables: 1.0, rows });
        let share = if whole.rows > 0.0 { rows / whole.rows } else { 0.0 };
        // A persistent partition has no pages until its first row.
        let partitions = match is_persistent {
            true => placement.partitions.min(whole.rows),
            false => placement.partitions,
        };
        let in_partition = whole.rows / partitions.max(1.0);

        // In memory all partitions share one free list; on disk each has its own.
        let (lists, usage) = match is_persistent {
            true => (partitions * share, packing.usage(in_partition, shape.counting_key.is_none())),
            false => (rows.min(1.0), packing.usage(rows, false)),
        };
        let settled = packing.settled_buckets();
        let buckets = if is_persistent { usage.buckets } else { settled + 4.0 };
        let each_partition = if is_persistent { 7.0 + f64::from(group.is_some()) } else { 1.0 };
        let each_group = if is_persistent { 5.0 } else { 2.0 };

        let splits = hash_tree(shape, in_partition, group) - 1.0;
        let expiring = match (placement.expires, is_persistent) {
            (false, _) => 0.0,
            (true, true) => lists * expiry_tree(shape, in_partition, group),
            (true, false) => share * expiry_tree(shape, whole.rows, group),
        };
        Self {
            data: lists * usage.pages,
            free_lists: lists * (buckets + usage.pages / ((shape.page - 58) / 8) as f64),
            hash_trees: partitions * (1.0 / whole.tables + share * splits) + expiring,
            indexes: shape.indexes.iter().map(|index| index.pages(rows, shape.page)).collect(),
            fixed: (partitions * each_partition + each_group) / whole.tables,
            growth: lists * (settled.min(in_partition) - buckets).max(0.0),
            files: (partitions + 1.0) / whole.tables,
        }
    }

    pub fn pages(&self) -> u64 {
        let indexes: f64 = self.indexes.iter().sum();
        (MARGIN * (self.data + self.free_lists + self.hash_trees + indexes + self.fixed)).ceil()
            as u64
    }
}

/// An item in a cache group also has its cache's id.
fn item(size: u64, group: Option<CacheGroup>) -> u64 {
    size + if group.is_some() { 4 } else { 0 }
}

fn hash_tree(shape: &Shape, rows: f64, group: Option<CacheGroup>) -> f64 {
    let tree = Tree::new(item(12, group), shape.page);
    let Some(order) = shape.counting_key else {
        return tree.pages(tree.scattered_leaves(rows, true), false);
    };
    // Each table of a group ends in a leaf that is fuller than half.
    let tables = group.map_or(1.0, |group| group.tables);
    let saved = if tree.has_split(rows / tables) { (tables / 2.0).floor() } else { 0.0 };
    tree.pages(tree.ordered_leaves(rows, order == KeyOrder::Descending) - saved, true)
}

/// Beyond its root, which is among the fixed pages.
fn expiry_tree(shape: &Shape, rows: f64, group: Option<CacheGroup>) -> f64 {
    let tree = Tree::new(item(16, group), shape.page);
    tree.pages(tree.ordered_leaves(rows, false), true) - 1.0
}
