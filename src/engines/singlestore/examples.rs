//! Scenarios that the user can open. The second to the fifth are those of SingleStore's FAQ.

use crate::sheet::Example;

pub static ALL: &[Example] = &[
    Example {
        name: "Dashboards on eight leaves",
        link: "aggregators=3&leaves=8&host_memory=128G&partitions=64&rowstore_data=192G&redundancy_level=2&\
               concurrency=30&broadcasts=1&reshuffles=2&threads_per_query=64&\
               memory_per_query=512M&resource_pool=dashboards&\
               resource_governor_cpu_limit_mode=HARD&pool.1.name=dashboards&pool.1.\
               memory_percentage=50&pool.1.hard_cpu_limit_percentage=60&pool.2.name=loads&pool.2.\
               memory_percentage=30&pool.2.hard_cpu_limit_percentage=25",
    },
    Example {
        name: "300 connections a query: four at once on each aggregator",
        link: "aggregators=4&leaves=10&partitions=148&\
               workload_management_max_connections_per_leaf=10k&connections_per_query=300&concurrency=12",
    },
    Example {
        name: "Connections follow from the plan",
        link: "aggregators=4&leaves=10&partitions=148&\
               workload_management_max_connections_per_leaf=10k&broadcasts=1&reshuffles=2&concurrency=12",
    },
    Example {
        name: "A 50% pool gets half of what the tables leave",
        link: "aggregators=2&leaves=4&partitions=32&concurrency=10&reshuffles=0&memory_per_query=1G&\
               resource_pool=reports&maximum_memory=100G&stored_memory=60G&pool.1.name=reports&pool.1.\
               memory_percentage=50",
    },
    Example {
        name: "Pools that add up to 98% CPU are refused: the system takes 5%",
        link: "aggregators=2&leaves=4&partitions=32&concurrency=10&reshuffles=0&\
               resource_governor_cpu_limit_mode=HARD&enable_background_statistics_collection=true&\
               pool.1.name=reports&pool.1.hard_cpu_limit_percentage=60&pool.2.name=loads&pool.2.\
               hard_cpu_limit_percentage=38",
    },
    Example {
        name: "Nine reshuffles make a query large: three at once in the cluster",
        link: "aggregators=4&leaves=10&partitions=148&reshuffles=9&concurrency=8",
    },
    Example {
        name: "Dashboards and loads fit alone, but not together",
        link: "aggregators=4&leaves=10&partitions=148&concurrency=24&broadcasts=1&reshuffles=1&\
               class.2.concurrency=8&class.2.reshuffles=3",
    },
    Example {
        name: "A lost leaf doubles its partner's load",
        link: "aggregators=2&leaves=8&host_memory=128G&cores=16&disk=2T&partitions=64&\
               redundancy_level=2&rowstore_data=320G&columnstore_data=4T&concurrency=120&\
               reshuffles=0&memory_per_query=160M&nodes_down=1",
    },
];
