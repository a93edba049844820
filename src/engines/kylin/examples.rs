//! Scenarios that the user can open.

use crate::sheet::Example;

/// One 150 GiB server with a 21 GiB Sparder.
macro_rules! one_server {
    ($($rest:literal),*) => {
        concat!(
            "nodes=1",
            "&cores=10",
            "&host_memory=150G",
            "&yarn.nodemanager.resource.memory-mb=128000",
            "&yarn.nodemanager.resource.cpu-vcores=10",
            "&yarn.scheduler.maximum-allocation-mb=128000",
            "&yarn.scheduler.maximum-allocation-vcores=10",
            "&build.spark.driver.memory=4G",
            "&build.spark.driver.memoryOverhead=2G",
            "&sparder.spark.executor.instances=1",
            "&sparder.spark.executor.memory=18G",
            "&sparder.spark.executor.memoryOverhead=2G",
            "&sparder.spark.executor.cores=1",
            "&build.spark.executor.cores=1",
            "&",
            $($rest),*
        )
    };
}

pub static EXAMPLES: &[Example] = &[
    Example {
        name: "Four workers, a nightly build and Sparder",
        link: concat!(
            "nodes=4",
            "&cores=16",
            "&host_memory=64G",
            "&source_size=20G",
            "&cuboids=255",
            "&yarn.nodemanager.resource.memory-mb=48G",
            "&yarn.nodemanager.resource.cpu-vcores=16",
            "&yarn.scheduler.maximum-allocation-mb=32G",
            "&yarn.scheduler.maximum-allocation-vcores=8",
            "&build.spark.executor.instances=10",
            "&build.spark.executor.memory=10G",
            "&build.spark.executor.memoryOverhead=2G",
            "&build.spark.executor.cores=4",
            "&sparder.spark.executor.instances=3",
            "&sparder.spark.executor.memory=8G",
            "&sparder.spark.executor.memoryOverhead=2G",
            "&sparder.spark.executor.cores=4"
        ),
    },
    Example {
        name: "The 150 GiB server as first configured",
        link: one_server!(
            "build.spark.executor.instances=8",
            "&build.spark.executor.memory=8G",
            "&build.spark.executor.memoryOverhead=2G"
        ),
    },
    Example {
        name: "The same server tuned: 83 GiB by the formula, 78 GiB of it in YARN",
        link: one_server!(
            "build.spark.executor.instances=8",
            "&build.spark.executor.memory=5G",
            "&build.spark.executor.memoryOverhead=2G",
            "&observed_memory=63G"
        ),
    },
    Example {
        name: "Twenty executors on ten cores",
        link: one_server!(
            "build.spark.executor.instances=20",
            "&build.spark.executor.memory=4G",
            "&build.spark.executor.memoryOverhead=1G"
        ),
    },
    Example {
        name: "The same 83 GiB as four nodes: 5 of 8 executors",
        link: concat!(
            "nodes=4",
            "&cores=16",
            "&host_memory=32G",
            "&yarn.nodemanager.resource.memory-mb=21248",
            "&yarn.nodemanager.resource.cpu-vcores=16",
            "&yarn.scheduler.maximum-allocation-mb=21248",
            "&yarn.scheduler.maximum-allocation-vcores=16",
            "&build.spark.submit.deployMode=cluster",
            "&build.spark.driver.memory=4G",
            "&build.spark.driver.memoryOverhead=2G",
            "&build.spark.executor.instances=8",
            "&build.spark.executor.memory=5G",
            "&build.spark.executor.memoryOverhead=2G",
            "&build.spark.executor.cores=1",
            "&sparder.spark.executor.memory=18G",
            "&sparder.spark.executor.memoryOverhead=2G"
        ),
    },
    Example {
        name: "Kylin 5 on YARN's defaults",
        link: concat!(
            "version=5",
            "&nodes=4",
            "&cores=16",
            "&host_memory=64G",
            "&source_size=20G",
            "&cuboids=255",
            "&yarn.nodemanager.resource.memory-mb=-1"
        ),
    },
    Example {
        name: "Three builds in a third of a shared cluster",
        link: concat!(
            "nodes=20",
            "&cores=32",
            "&host_memory=128G",
            "&kylin_host_memory=32G",
            "&source_size=40G",
            "&cuboids=600",
            "&builds=3",
            "&query_servers=2",
            "&queue_share=0.3",
            "&queue_max_share=0.6",
            "&yarn.nodemanager.resource.memory-mb=112G",
            "&yarn.nodemanager.resource.cpu-vcores=32",
            "&yarn.scheduler.maximum-allocation-mb=32G",
            "&yarn.scheduler.maximum-allocation-vcores=8",
            "&sparder.spark.executor.instances=6",
            "&sparder.spark.executor.memory=12G",
            "&sparder.spark.executor.memoryOverhead=3G",
            "&sparder.spark.executor.cores=5"
        ),
    },
];
