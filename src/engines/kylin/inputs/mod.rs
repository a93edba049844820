//! The sheet's inputs, and the typed setup that they make.

mod cluster;
mod form;
mod kylin;
pub mod names;
mod spark;
mod workload;

pub use cluster::*;
pub use form::FORM;
pub use kylin::*;
pub use spark::*;
pub use workload::*;

use super::rules::auto::{Cube, Version};
use super::rules::host::Host;
use super::rules::setup::Setup;
use super::rules::spark::SparkConf;
use crate::sheet::Item;

pub fn setup(top: Item<'_>) -> Setup {
    let (version, yarn) = (top.get(&VERSION), yarn(top));
    let (server_heap, job_limit) = if version == Version::Four { (4096, 10) } else { (8192, 20) };
    let cores = top.get(&CORES).unwrap_or(yarn.nodes[0].size.vcores);
    let other_cores: u64 =
        yarn.nodes[1..].iter().map(|group| group.count * group.size.vcores).sum();
    Setup {
        version,
        spark_version: top.get(&SPARK_VERSION),
        host: Host {
            memory: mib(top, &HOST_MEMORY),
            cores,
            cluster_cores: top.get(&NODES) * cores + other_cores,
            system: top.get(&SYSTEM_MEMORY).whole_mib(),
            server_heap: mib(top, &SERVER_HEAP).unwrap_or(server_heap),
            own_machine: mib(top, &KYLIN_HOST_MEMORY),
            driver_share: top.get(&DRIVER_SHARE),
        },
        yarn,
        cube: cube(top),
        auto: auto_rules(top),
        retry: retry_rules(top),
        usable_share: top.get(&USABLE_SHARE),
        tolerance: top.get(&TOLERANCE),
        build: SparkConf { mode: Some(top.get(&DEPLOY_MODE)), ..BUILD.read(top) },
        spark_defaults: DEFAULTS.read(top),
        sparder: SPARDER.read(top),
        query_servers: top.get(&QUERY_SERVERS),
        builds: top.get(&BUILDS),
        job_limit: top.get(&JOB_LIMIT).unwrap_or(job_limit),
        seen_free_mib: mib(top, &QUEUE_FREE_MEMORY),
        seen_free_vcores: top.get(&QUEUE_FREE_VCORES),
    }
}

fn cube(top: Item<'_>) -> Cube {
    let by_tasks =
        if top.get(&TASK_IMPACT) { top.get(&LEAF_TASKS) / top.get(&TASKS_PER_CORE) } else { 1 };
    Cube {
        source_mib: top.get(&SOURCE_SIZE).whole_mib(),
        cuboids: top.get(&CUBOIDS),
        count_distinct: top.get(&COUNT_DISTINCT),
        required_cores: top.get(&REQUIRED_CORES).unwrap_or(by_tasks),
    }
}
