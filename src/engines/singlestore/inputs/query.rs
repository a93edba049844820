//! One class of queries.

use super::pool::RESOURCE_POOL;
use crate::members;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, NOT_GIVEN, Section};

pub static CLASS: Group = Group::bare_first(
    "class",
    "query class",
    members![
        CONCURRENCY,
        BROADCASTS,
        RESHUFFLES,
        Section::folded(
            "More about these queries",
            members![CONNECTIONS, THREADS, MEMORY, RESOURCE_POOL, MAY_WAIT, RUN_SECONDS]
        ),
    ],
);

pub static CONCURRENCY: Input<u64> = Input::count("concurrency", "Queries at once", 1)
    .range(0, 1_000_000)
    .slider(1, 1000)
    .help("Queries that should run at the same time, over all aggregators.")
    .measure("At the busiest time, count the `Query` rows of `information_schema.MV_PROCESSLIST` on the aggregators.")
    .workload();
pub static BROADCASTS: Input<u64> = Input::count("broadcasts", "Broadcasts", 0)
    .range(0, 1000)
    .slider(0, 20)
    .help("Steps of the plan that copy rows to every leaf.")
    .measure("Count the `Broadcast` lines of the query's `EXPLAIN`.")
    .workload();
pub static RESHUFFLES: Input<u64> = Input::count("reshuffles", "Reshuffles", 0)
    .range(0, 1000)
    .slider(0, 20)
    .help("Steps of the plan that spread rows over the partitions by a new key.")
    .measure("Count the `Repartition` lines of the query's `EXPLAIN`.")
    .workload();
pub static CONNECTIONS: Input<Option<u64>> =
    Input::count("connections_per_query", "Connections per query", 300)
        .range(1, 1_000_000_000)
        .slider(1, 10_000)
        .help("On each leaf. A value replaces the plan's counts and implies a distributed join.")
        .measure("`CONNECTIONS_PER_LEAF` in `information_schema.WORKLOAD_MANAGEMENT_QUEUE`.")
        .workload()
        .auto();
pub static THREADS: Input<Option<u64>> = Input::count("threads_per_query", "Threads per query", 40)
    .range(0, 1_000_000_000)
    .slider(1, 5000)
    .help("On each leaf. SingleStore does not publish how it estimates them.")
    .measure("`THREADS_PER_LEAF` in `information_schema.WORKLOAD_MANAGEMENT_QUEUE`.")
    .workload()
    .optional(NOT_GIVEN);
pub static MEMORY: Input<Option<Bytes>> =
    Input::size("memory_per_query", "Memory per query", Bytes::mib(256), Unit::MiB)
        .slider(Bytes::mib(16), Bytes::gib(128))
        .help("On each leaf.")
        .measure("`LEAF_MEMORY` in `information_schema.WORKLOAD_MANAGEMENT_QUEUE`, in MB.")
        .workload()
        .optional(NOT_GIVEN);
pub static MAY_WAIT: Input<bool> = Input::switch("may_wait", "May wait in a queue", false)
    .help("Turn on for work that need not start at once: queueing is then no fault.")
    .workload();
pub static RUN_SECONDS: Input<Option<u64>> = Input::count("run_seconds", "Run time in seconds", 30)
    .counted_in("s")
    .range(1, 1_000_000)
    .slider(1, 10_000)
    .help("Of one query, without waiting. It is checked against the timeouts.")
    .workload()
    .optional(NOT_GIVEN);
