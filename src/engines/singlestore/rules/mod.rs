//! SingleStore's arithmetic, as its documentation gives it.

pub mod memory;
pub mod pools;
pub mod queues;
pub mod traffic;
