//! Random workloads and settings, each near the limit that it is drawn for.

use fastrand::Rng;
use headroom::bisect;
use headroom::engines::ignite::SHEET;
use serde_json::{Value, json};

use crate::support::open;

/// Loading more takes too long.
const MOST_ROWS: u64 = 160_000;
const ONE_PHASE: &str = "/*+ DISABLE_RULE('ColocatedSortAggregateConverterRule') */";
pub const TWO_PHASES: &str = "/*+ DISABLE_RULE('ColocatedHashAggregateConverterRule', \
                          'ColocatedSortAggregateConverterRule', 'MapReduceSortAggregateConverterRule') */";
/// At scale 1, TPC-H has this many parts and suppliers, and four lines to an order.
const PARTS: f64 = 200_000.0;
const SUPPLIERS: u64 = 10_000;

/// A query, with the operator as an admin would enter it. `{wide}` is the wide table's second column.
struct Query {
    sql: &'static str,
    /// What the plan must have.
    planned: &'static str,
    operator: &'static str,
    groups: fn(u64) -> u64,
}

const fn query(sql: &'static str, planned: &'static str, operator: &'static str) -> Query {
    Query { sql, planned, operator, groups: |rows| rows }
}

const SORT: Query = query(
    "SELECT orderkey, price, shipdate, remark FROM t ORDER BY price",
    "Sort",
    "kind=sort&columns=BIGINT,DECIMAL(7,2),DATE,VARCHAR(27)",
);
const WIDE_SORT: Query =
    query("SELECT c0, c1 FROM t ORDER BY c0", "Sort", "kind=sort&columns=INT,{wide}");

const ON_ONE_NODE: [Query; 10] = [
    SORT,
    WIDE_SORT,
    Query {
        groups: |rows| (PARTS * (1.0 - (-(rows as f64) / PARTS).exp())) as u64,
        ..query(
            "SELECT {one} partkey, SUM(quantity), AVG(price), SUM(suppkey), AVG(orderkey) FROM t GROUP BY partkey",
            "ColocatedHashAggregate",
            "kind=hash_aggregate&columns=BIGINT,INT,DECIMAL(7,2),BIGINT,BIGINT&calls=numeric&call_count=4",
        )
    },
    query(
        "SELECT /*+ HASH_JOIN, ENFORCE_JOIN_ORDER */ a.id, b.remark, b.shipdate FROM t a JOIN t b ON a.id = b.id",
        "HashJoin",
        "kind=hash_join&columns=INT,DATE,VARCHAR(27)",
    ),
    query(
        "SELECT {one} DISTINCT c0, c1 FROM t",
        "ColocatedHashAggregate",
        "kind=distinct&columns=INT,{wide}",
    ),
    Query {
        groups: |rows| rows / 4,
        ..query(
            "SELECT {one} orderkey, COUNT(*), SUM(quantity), SUM(price) FROM t GROUP BY orderkey",
            "ColocatedHashAggregate",
            "kind=hash_aggregate&columns=BIGINT,INT,DECIMAL(7,2)&calls=count&call_count=3",
        )
    },
    query("SELECT c0, c1 FROM t", "Scan", "kind=result_set&columns=INT,{wide}"),
    query(
        "SELECT {one} c1, MIN(c0), MAX(c0) FROM t GROUP BY c1",
        "ColocatedHashAggregate",
        "kind=hash_aggregate&columns=INT,{wide}&calls=min_max&call_count=2",
    ),
    query(
        "SELECT c0, c1 FROM t EXCEPT SELECT c0, c1 FROM t WHERE c0 < 0",
        "Minus",
        "kind=except&columns=INT,{wide}",
    ),
    Query {
        groups: |rows| rows / 4,
        ..query(
            "SELECT {one} orderkey, ARRAY_AGG(remark) FROM t GROUP BY orderkey",
            "ColocatedHashAggregate",
            "kind=list_aggregate&columns=BIGINT,VARCHAR(27)",
        )
    },
];

const ON_THREE_NODES: [Query; 4] = [
    SORT,
    WIDE_SORT,
    Query {
        groups: |rows| rows.min(SUPPLIERS),
        ..query(
            "SELECT {two} suppkey, SUM(quantity) FROM t GROUP BY suppkey",
            "MapHashAggregate",
            "kind=two_phase_aggregate&columns=BIGINT,INT&calls=numeric",
        )
    },
    Query {
        groups: |_| 7,
        ..query(
            "SELECT {hint} shipmode, COUNT(*) FROM t GROUP BY shipmode",
            "HashAggregate",
            "kind=two_phase_aggregate&columns=VARCHAR(4)&calls=count",
        )
    },
];

pub struct Trial {
    pub link: String,
    pub question: Value,
    pub operator: &'static str,
}

impl Trial {
    /// Every fifth is on three nodes. Every other one lies beyond its limit.
    pub fn draw(random: &mut Rng, number: usize) -> Self {
        let (nodes, query) = match number % 5 {
            4 => (3, &ON_THREE_NODES[number / 5 % ON_THREE_NODES.len()]),
            _ => (1, &ON_ONE_NODE[random.usize(..ON_ONE_NODE.len())]),
        };
        let fullness = if number.is_multiple_of(2) {
            0.7 + 0.3 * random.f64()
        } else {
            1.0 + 0.4 * random.f64()
        };
        let tests_heap = nodes == 1 && random.f64() < 0.65;
        std::iter::repeat_with(|| Self::near_limit(random, nodes, query, tests_heap, fullness))
            .flatten()
            .next()
            .unwrap()
    }

    /// `None` when the limit lies beyond the rows that can be loaded.
    fn near_limit(
        random: &mut Rng,
        nodes: u64,
        query: &Query,
        tests_heap: bool,
        fullness: f64,
    ) -> Option<Self> {
        let gets_all = query.operator.contains("result_set");
        let concurrency = if gets_all { 1 } else { random.u64(1..=6) };
        let heap = 32 * random.u64(4..=8);
        let quota = random.u64(4..heap / 2);
        let quota = match random.choice(["queryMemoryQuota", "globalMemoryQuota"]).unwrap() {
            _ if tests_heap => String::new(),
            key => format!("&{key}={quota}M"),
        };
        let wide =
            format!("VARCHAR({}){}", random.u64(200..3000), random.choice(["", " CJK"]).unwrap());
        let placement = if nodes > 1 { "spread" } else { "whole" };
        let link = |rows: u64| {
            let groups = (query.groups)(rows).max(1);
            let groups = if groups == rows { "all".into() } else { groups.to_string() };
            let operator =
                format!("{}&rows={rows}&groups={groups}&placement={placement}", query.operator);
            let pairs: String =
                operator.split('&').map(|pair| format!("&operator.1.{pair}")).collect();
            format!("nodes={nodes}&heap={heap}M&concurrency={concurrency}{quota}{pairs}")
                .replace("{wide}", &wide)
        };
        // A two-phase COUNT fails under any quota, so it has no limit to be near.
        let fits = |rows| {
            open(
                &SHEET,
                &link(rows).replace("calls=count&operator.1.rows", "calls=none&operator.1.rows"),
            )
            .evaluate()
            .fits()
        };
        let rows = (bisect::most(2 * MOST_ROWS, fits) as f64 * fullness) as u64;

        let mut question = json!({
            "kind": "trial",
            "nodes": nodes,
            "rows": rows,
            "concurrency": concurrency,
            "table_template": if nodes > 1 { "partitioned" } else { "replicated" },
            "fetch": if gets_all { "get_all" } else { "iterate" },
            "sql": query.sql.replace("{one}", ONE_PHASE).replace("{two}", TWO_PHASES),
        });
        if query.operator.contains("{wide}") {
            question["columns"] = json!(["INT", wide]);
        }
        (20_000..=MOST_ROWS).contains(&rows).then(|| Self {
            link: link(rows),
            question,
            operator: query.planned,
        })
    }
}
