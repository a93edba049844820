//! SingleStore's arithmetic, as its documentation gives it.

pub mod disk;
pub mod licence;
pub mod memory;
pub mod placement;
pub mod pools;
pub mod queues;
pub mod traffic;
