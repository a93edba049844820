//! The classes of queries and their operators.

use std::rc::Rc;

use crate::engines::ignite::rules::columns::{self, Of};
use crate::engines::ignite::rules::operator::{Calls, Kind};
use crate::sheet::{Group, Input, Section};
use crate::{choices, members};

choices! {
    pub enum SqlEngine {
        Calcite = ("calcite", "Calcite"),
        H2 = ("h2", "H2"),
    }
}

choices! {
    pub enum Placement {
        Whole = ("whole", "All on one node"),
        Spread = ("spread", "Spread over the nodes"),
    }
}

pub static CLASS: Group =
    Group::bare_first("class", "query class", members![CONCURRENCY, OPERATOR]);
pub static OPERATOR: Group = Group::required(
    "operator",
    "operator",
    members![
        KIND,
        COLUMNS,
        ROWS,
        GROUPS,
        LIMIT,
        CALLS,
        CALL_COUNT,
        Section::folded(
            "More",
            members![
                PLACEMENT,
                SKEW,
                OFFSET,
                PRESORTED,
                GROUPING_SETS,
                SINGLE_PHASE,
                INPUTS,
                ORIGINS
            ]
        ),
    ],
);

pub static SQL_ENGINE: Input<SqlEngine> =
    SqlEngine::input("sql_engine", "SQL engine that runs the queries", SqlEngine::Calcite)
        .help(
            "The quotas bind only Calcite. A node with `ignite-indexing` uses H2 unless told \
             otherwise.",
        )
        .measure(
            "Run `EXPLAIN PLAN FOR` a query: Calcite answers with lines such as `IgniteTableScan`.",
        )
        .workload();
pub static CONCURRENCY: Input<u64> = Input::count("concurrency", "Queries at once", 1)
    .range(0, 1_000_000)
    .slider(1, 500)
    .help("Queries of this class that can be at their peak on one node together.")
    .measure("`SELECT COUNT(*) FROM SYS.SQL_QUERIES` at a busy time.")
    .workload();

pub static KIND: Input<Kind> = Kind::input("kind", "Step that holds rows", Kind::Sort)
    .help(
        "List the operators in the order that rows pass through them: from the bottom of the plan \
         up.",
    )
    .workload();
pub static COLUMNS: Input<Rc<str>> =
    Input::text("columns", "Columns", "INT, VARCHAR(100)", |list| {
        columns::read(list, Of::Row).map(drop)
    })
    .help(
        "The types that the operator receives, with the usual length of their values. Add \
             `CJK` for text outside Latin-1, `NULL` for a column that is always null.",
    )
    .measure("`SELECT AVG(CHAR_LENGTH(name)) FROM your_table` gives a text column's usual length.")
    .workload();
pub static ROWS: Input<u64> = Input::count("rows", "Input rows", 1000)
    .slider(100, 1_000_000_000)
    .help(
        "Rows that reach the operator in the whole cluster: a join's right input, the first input \
         of EXCEPT or INTERSECT.",
    )
    .measure("`SELECT COUNT(*)` with the query's own `FROM` and `WHERE`.")
    .growing_data();
pub static GROUPS: Input<Option<u64>> = Input::count("groups", "Distinct groups", 1000)
    .range(1, 1_000_000_000_000)
    .slider(1, 1_000_000_000)
    .help("Distinct keys among the input rows; 1 for an aggregate without GROUP BY.")
    .measure("`SELECT COUNT(DISTINCT key)` with the query's own `FROM` and `WHERE`.")
    .workload()
    .optional("all");
pub static LIMIT: Input<u64> = Input::count("limit", "LIMIT", 100)
    .slider(1, 10_000_000)
    .help("The sort keeps only the rows that LIMIT and OFFSET need.")
    .workload();
pub static OFFSET: Input<u64> = Input::count("offset", "OFFSET", 0)
    .slider(1, 10_000_000)
    .help("Skipped rows are sorted and held too.")
    .workload();
pub static PRESORTED: Input<bool> = Input::switch("presorted", "Rows arrive in order", false)
    .help("Then no row displaces a kept one, which for a moment costs one row more.")
    .workload();
pub static CALLS: Input<Calls> = Calls::input("calls", "Aggregate functions", Calls::None)
    .help(
        "Each keeps an accumulator for every group on the heap. A quota breaks some in two phases.",
    )
    .workload();
pub static CALL_COUNT: Input<u64> = Input::count("call_count", "Number of aggregate functions", 1)
    .range(1, 1024)
    .slider(1, 20)
    .help("Each has an accumulator in every group.")
    .workload();
pub static SINGLE_PHASE: Input<bool> = Input::switch("single_phase", "Force a single phase", false)
    .help(
        "The hint `DISABLE_RULE('MapReduceHashAggregateConverterRule')` sends all rows to one \
         node.",
    );
pub static GROUPING_SETS: Input<u64> = Input::count("grouping_sets", "Grouping sets", 1)
    .range(1, 127)
    .slider(1, 16)
    .help("1 for a plain GROUP BY; n + 1 for a ROLLUP of n columns.")
    .workload();
pub static INPUTS: Input<u64> = Input::count("inputs", "Inputs", 2)
    .range(2, 1024)
    .slider(2, 10)
    .help("The queries that INTERSECT joins. Each adds a counter to every row.")
    .workload();
pub static PLACEMENT: Input<Placement> =
    Placement::input("placement", "Where the rows are", Placement::Whole)
        .help(
            "Quotas are per node. Rows are spread when the operator reads a partitioned table \
             below an exchange.",
        )
        .workload();
pub static SKEW: Input<f64> = Input::fraction("skew", "Measured skew", 0.0)
    .range(0, 10_000)
    .slider(0.0, 2.0)
    .help(
        "How much more than an even share the busiest node holds. Until it is given, that node \
         has the most partitions that Ignite deals to one in 99 of 100 clusters.",
    )
    .measure("Compare the `CacheSize` metric of the table across the nodes.")
    .workload();
pub static ORIGINS: Input<Option<Rc<str>>> =
    Input::text("origins", "Columns come from", "?", |_| Ok(()))
        .help(
            "The table and position of each column, as a plan gave them. Pasted DDL fills them in.",
        )
        .workload()
        .optional("not traced");
