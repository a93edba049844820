//! The pages that a table takes in its data region.

mod footprint;
mod index;
pub mod lists;
mod packing;
mod record;
mod shape;
mod tree;

pub use footprint::{CacheGroup, Footprint, Placement};
pub use index::Index;
pub use packing::Packing;
pub use shape::{Description, KeyOrder, Shape};
