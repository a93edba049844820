//! Scenarios to start from.

use crate::sheet::Example;

const fn example(name: &'static str, link: &'static str) -> Example {
    Example { name, link }
}

pub static ALL: &[Example] = &[
    example(
        "Eight reports at once on four 128 GiB nodes",
        "nodes=4&cores=16&host_memory=128G&direct_memory=96G&DRILL_HEAP=16G&concurrency=8&sorts=1&\
         hash_aggregates=2&hash_joins=3",
    ),
    example(
        "Drill out of the box: 2 GiB a query, two at once",
        "cores=4&direct_memory=8G&concurrency=10&unmanaged_share=0.5&sorts=0&hash_aggregates=0&\
         hash_joins=2&set_operations=0",
    ),
    example(
        "128 GiB of direct memory: the percentage wins",
        "direct_memory=128G&cores=16&concurrency=1&unmanaged_share=0.5&sorts=1&hash_aggregates=0&hash_joins=1&\
         set_operations=0",
    ),
    example(
        "A percentage of zero turns it off",
        "cores=16&direct_memory=128G&concurrency=1&sorts=1&planner.memory.percent_per_query=0",
    ),
    example(
        "The 40 MiB floor turns 10 MiB slices into four times the budget",
        "cores=32&concurrency=1&direct_memory=8G&planner.memory.max_query_memory_per_node=2000m&\
         planner.width.max_per_node=20&sorts=0&hash_aggregates=0&hash_joins=10&set_operations=0",
    ),
    example(
        "Queues replace the percentage",
        "cores=4&direct_memory=8G&concurrency=4&sorts=1&exec.queue.enable=true&\
         planner.memory.percent_per_query=0.9",
    ),
    example(
        "Four logical cores give a width of 3",
        "nodes=1&cores=4&direct_memory=8G&concurrency=1&sorts=1",
    ),
    example(
        "Four nodes of width 6 under a cap of 30",
        "nodes=4&cores=8&direct_memory=8G&concurrency=1&sorts=1&planner.width.max_per_node=6&\
         planner.width.max_per_query=30",
    ),
    example(
        "A session value overrides the system value",
        "cores=8&direct_memory=8G&concurrency=1&sorts=1&planner.width.max_per_node=6&\
         session.planner.width.max_per_node=2",
    ),
    example(
        "Dashboards beside nightly loads: the budgets outgrow their share",
        "nodes=6&cores=32&host_memory=96G&direct_memory=64G&concurrency=8&sorts=1&\
         hash_aggregates=2&class.2.concurrency=2&class.2.hash_aggregates=2&class.2.hash_joins=6&\
         class.2.session.planner.memory.max_query_memory_per_node=12G",
    ),
    example(
        "Twenty joins of eight tables on 5 GiB",
        "cores=8&direct_memory=5G&concurrency=20&sorts=1&hash_aggregates=2&hash_joins=7",
    ),
    example(
        "A sort of 400 GiB: how many nodes until it stops spilling?",
        "nodes=8&cores=32&host_memory=128G&direct_memory=96G&DRILL_HEAP=16G&concurrency=2&sorts=1&\
         working_set=400G&row_width=200&spill_disk=500G&planner.memory.percent_per_query=0.25",
    ),
];
