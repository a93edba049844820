//! What is known of a query beyond its plan, and what its user asks for it.

use crate::quantity::Bytes;

/// What is known of the data that a query handles.
#[derive(Clone, Copy, Default)]
pub struct Data {
    pub row_size: Option<Bytes>,
    /// What its buffered operators would hold on all nodes if none spilled.
    pub working_set: Option<Bytes>,
    pub observed: Option<Observed>,
}

/// One run's fragment peaks on its busiest node.
#[derive(Clone, Copy)]
pub struct Observed {
    pub total: Bytes,
    /// The part in buffered operators.
    pub operators: Option<Bytes>,
    /// `None` when it ran as wide as the query does now.
    pub threads: Option<u64>,
}

/// What advice must leave a query.
#[derive(Clone, Copy)]
pub struct Needs {
    /// The most that an operator instance is stated or was seen to need.
    pub operator_limit: Bytes,
    /// Of one stage, in the whole cluster.
    pub threads: u64,
    /// As a share of the working set.
    pub allowed_spill: f64,
}

impl Data {
    /// Whether what its operators hold is known, so that their ceilings need not stand in for it.
    pub fn is_measured(&self) -> bool {
        self.observed.is_some() || self.working_set.is_some()
    }
}
