//! Workloads and configurations from a seed. Nothing here asks Headroom.

use fastrand::Rng;

use super::cluster::Machine;
use crate::draw::pick;

/// Lets these small tables run six threads wide.
pub const SLICES: &str = "planner.slice_target=40000";
pub const WIDTHS: [u64; 3] = [1, 3, 6];

pub struct Query {
    pub name: &'static str,
    /// `{table}` stands for a new table's name.
    pub sql: &'static str,
}

pub static QUERIES: [Query; 9] = [
    Query {
        name: "sort",
        sql: "SELECT l_orderkey, l_partkey, l_extendedprice, l_shipdate, l_comment FROM lineitem \
              ORDER BY l_extendedprice",
    },
    Query {
        name: "group",
        sql: "SELECT l_comment, COUNT(*), SUM(l_quantity) FROM lineitem GROUP BY l_comment",
    },
    Query {
        name: "join",
        sql: "SELECT l.l_orderkey, l.l_extendedprice, l.l_comment, o.o_comment, o.o_clerk \
              FROM lineitem l JOIN orders o ON l.l_orderkey = o.o_orderkey",
    },
    Query {
        name: "report",
        sql: "SELECT c.c_mktsegment, p.p_brand, SUM(l.l_extendedprice) FROM lineitem l \
              JOIN orders o ON l.l_orderkey = o.o_orderkey \
              JOIN customer c ON o.o_custkey = c.c_custkey \
              JOIN part p ON l.l_partkey = p.p_partkey \
              GROUP BY c.c_mktsegment, p.p_brand ORDER BY 1, 2",
    },
    Query {
        name: "window",
        sql: "SELECT * FROM (SELECT l_suppkey, l_orderkey, \
              RANK() OVER (PARTITION BY l_suppkey ORDER BY l_extendedprice) place FROM lineitem) \
              WHERE place <= 3",
    },
    Query { name: "select_all", sql: "SELECT * FROM lineitem" },
    Query {
        name: "copy_logs",
        sql: "CREATE TABLE dfs.tmp.{table} AS SELECT id, ts, msg FROM logs",
    },
    Query { name: "sort_logs", sql: "SELECT id, ts, msg FROM logs ORDER BY ts" },
    Query { name: "group_logs", sql: "SELECT msg, COUNT(*) FROM logs GROUP BY msg" },
];

pub struct Workload {
    pub query: &'static Query,
    pub concurrency: u64,
    /// Threads on a node.
    pub width: u64,
    /// The hardware, the concurrency and the settings, as a link has them.
    pub pairs: String,
}

pub fn machine(rng: &mut Rng) -> Machine {
    Machine {
        nodes: pick(rng, &[1, 1, 1, 2]),
        cores: pick(rng, &[4, 8]),
        direct_mib: pick(rng, &[512, 640, 768, 1024]),
    }
}

pub fn workload(rng: &mut Rng, machine: Machine) -> Workload {
    let query = &QUERIES[rng.usize(..QUERIES.len())];
    let concurrency = rng.u64(1..=7);
    let automatic = if machine.cores == 4 { 3 } else { 6 };
    let width = pick(rng, &[automatic, automatic, 3, 1]);
    let mut pairs = format!(
        "nodes={}&cores={}&direct_memory={}M&concurrency={concurrency}&{SLICES}",
        machine.nodes, machine.cores, machine.direct_mib
    );
    if width != automatic {
        pairs += &format!("&planner.width.max_per_node={width}");
    }
    let fixed = "&planner.memory.percent_per_query=0&planner.memory.max_query_memory_per_node";
    pairs += &match rng.u8(..10) {
        0 => format!("{fixed}=4M&planner.memory.min_memory_per_buffered_op=4M"),
        1..=4 => format!("{fixed}={}M", pick(rng, &[128, 256])),
        _ => String::new(),
    };
    Workload { query, concurrency, width, pairs }
}
