//! What YARN grants.

mod cluster;
mod limits;
mod nodes;
mod resource;
mod settings;

pub use cluster::{Application, Cluster, Grant, Obstacle};
pub use nodes::{Holder, NodeRun};
pub use resource::Resource;
pub use settings::{Neighbours, NodeGroup, Queue, Scheduler, Yarn};
