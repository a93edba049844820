//! The shape of a query: its stages and the operators in them that buffer rows.

/// The kinds of operator that get a share of a query's memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Sort,
    HashAggregate,
    HashJoin,
    SetOperation,
}

impl Operator {
    pub const ALL: [Self; 4] =
        [Self::Sort, Self::HashAggregate, Self::HashJoin, Self::SetOperation];

    pub fn plural(self) -> &'static str {
        match self {
            Self::Sort => "sorts",
            Self::HashAggregate => "hash aggregates",
            Self::HashJoin => "hash joins",
            Self::SetOperation => "set operations",
        }
    }
}

/// How many buffered operators of each kind there are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Operators {
    pub sorts: u64,
    /// Each phase counts.
    pub hash_aggregates: u64,
    /// Those of `hash_aggregates` that run in one phase.
    pub one_phase_aggregates: u64,
    pub hash_joins: u64,
    pub set_operations: u64,
}

impl Operators {
    pub fn count(&self, operator: Operator) -> u64 {
        match operator {
            Operator::Sort => self.sorts,
            Operator::HashAggregate => self.hash_aggregates,
            Operator::HashJoin => self.hash_joins,
            Operator::SetOperation => self.set_operations,
        }
    }

    pub fn total(&self) -> u64 {
        self.sorts + self.hash_aggregates + self.hash_joins + self.set_operations
    }

    /// The first and second phases of aggregates that have both.
    pub fn aggregate_phases(&self) -> u64 {
        self.hash_aggregates - self.one_phase_aggregates
    }

    /// Adds `copies` of each operator of `other`.
    pub fn add(&mut self, other: &Self, copies: u64) {
        self.sorts += other.sorts * copies;
        self.hash_aggregates += other.hash_aggregates * copies;
        self.one_phase_aggregates += other.one_phase_aggregates * copies;
        self.hash_joins += other.hash_joins * copies;
        self.set_operations += other.set_operations * copies;
    }
}

/// What Drill calls a major fragment.
#[derive(Clone, Copy, Default)]
pub struct Stage {
    /// The largest row estimate in the stage. Unknown rows do not narrow it.
    pub rows: Option<u64>,
    /// The most threads that its scans allow.
    pub splits: Option<u64>,
    pub min_width: u64,
    pub operators: Operators,
    pub writes: bool,
    /// Its part of the query's working set.
    pub working_share: Option<f64>,
}

impl Stage {
    /// In the whole cluster, under a ceiling. Mirrors `SoftAffinityFragmentParallelizer`.
    pub fn most_threads(&self, ceiling: u64, slice_target: u64) -> u64 {
        let slices = self.rows.map_or(u64::MAX, |rows| rows.div_ceil(slice_target));
        let wanted = slices.min(ceiling).max(self.min_width);
        wanted.min(self.splits.unwrap_or(u64::MAX)).max(1)
    }
}

/// A query's stages from the root down, and the parts of it that only some operators can run.
#[derive(Clone, Default)]
pub struct Plan {
    pub stages: Vec<Stage>,
    /// False when one stage of unknown size stands for the whole plan.
    pub is_staged: bool,
    /// The largest estimate for the right side of a join.
    pub right_rows: Option<u64>,
    pub has_full_join: bool,
    pub has_right_join: bool,
    pub has_inequality_join: bool,
    pub has_ungrouped_aggregate: bool,
}

impl Plan {
    pub fn operators(&self) -> Operators {
        let mut all = Operators::default();
        for stage in &self.stages {
            all.add(&stage.operators, 1);
        }
        all
    }

    /// Divides what the stated shares leave of the working set among the other stages' operators.
    pub fn share_working_set(&mut self) {
        let stated: f64 = self.stages.iter().filter_map(|stage| stage.working_share).sum();
        let unstated = self.stages.iter().filter(|stage| stage.working_share.is_none());
        let operators: u64 = unstated.map(|stage| stage.operators.total()).sum();
        let each = (1.0 - stated).max(0.0) / operators.max(1) as f64;
        for stage in &mut self.stages {
            stage.working_share.get_or_insert(each * stage.operators.total() as f64);
        }
    }

    /// Phases come in pairs, so an odd one out is an aggregate with one phase.
    pub fn pair_phases(&mut self) {
        if self.operators().aggregate_phases().is_multiple_of(2) {
            return;
        }
        let mut stages = self.stages.iter_mut().map(|stage| &mut stage.operators);
        if let Some(last) = stages.rfind(|operators| operators.aggregate_phases() > 0) {
            last.one_phase_aggregates += 1;
        }
    }
}
