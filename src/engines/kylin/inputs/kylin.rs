//! Kylin's own settings.

use std::rc::Rc;

use crate::engines::kylin::rules::auto::{MOST_EXECUTORS, Version};
use crate::engines::kylin::rules::spark::SparkVersion;
use crate::quantity::{Bytes, Unit};
use crate::sheet::Input;
use crate::text;
use crate::text::Text;

pub static VERSION: Input<Version> = Version::input("version", "Version", Version::Four)
    .help("They differ in Sparder's defaults and in which settings win.")
    .hardware();
pub static SPARK_VERSION: Input<SparkVersion> =
    SparkVersion::input("spark_version", "Spark", SparkVersion::V3_1)
        .help("Newer releases have more ways to set an overhead.")
        .hardware();
pub static SERVER_HEAP: Input<Option<Bytes>> =
    Input::size("server_heap", "Kylin server heap", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(64))
        .help("`-Xmx` in setenv.sh. The server is also Sparder's driver.")
        .measure("`grep -i xmx $KYLIN_HOME/conf/setenv.sh`")
        .auto();
pub static HAS_OVERRIDE_FILE: Input<bool> =
    Input::switch("override_file", "Has an override file", false)
        .help("kylin.properties.override wins over kylin.properties, so exports go there.")
        .hardware();
pub static JOB_LIMIT: Input<Option<u64>> =
    Input::count("kylin.job.max-concurrent-jobs", "Most jobs at once", 10)
        .range(1, 1_000_000)
        .slider(1, 50)
        .help("10 for a job server in Kylin 4, 20 for a project in Kylin 5.")
        .auto();
pub static DRIVER_SHARE: Input<f64> = Input::fraction(
    "kylin.job.max-local-consumption-ratio",
    "Share of the host for drivers",
    0.5,
)
.help("Kylin 5 starts client-mode builds while their drivers fit in this share of free memory.");

pub static AUTO: Input<bool> =
    Input::switch("kylin.spark-conf.auto.prior", "Automatic executors", true)
        .help("When off, what is not set has Spark's default.");
pub static BASE_EXECUTORS: Input<u64> =
    Input::count("kylin.engine.base-executor-instance", "Fewest automatic executors", 5)
        .range(0, MOST_EXECUTORS as i64)
        .slider(1, 50)
        .help("Kylin asks for these even on a full queue.");
pub static EXECUTOR_STRATEGY: Input<Rc<str>> = Input::text(
    "kylin.engine.executor-instance-strategy",
    "Executors by cuboids",
    "100,2,500,3,1000,4",
    plain,
)
.help("Pairs of a cuboid count and a multiple of the fewest executors.");
pub static TASK_IMPACT: Input<bool> =
    Input::switch("kylin.engine.spark.task-impact-instance-enabled", "Executors by tasks", true)
        .help("Lets the number of tasks raise the executor count.");
pub static TASKS_PER_CORE: Input<u64> =
    Input::count("kylin.engine.spark.task-core-factor", "Tasks per core", 3)
        .range(1, 1_000_000)
        .slider(1, 20)
        .help("Turns tasks into the cores that Kylin wants.");
pub static DRIVER_BASE: Input<Bytes> =
    driver_size("kylin.engine.driver-memory-base", "Driver heap step", 1024)
        .help("The automatic driver heap is a multiple of it.");
pub static DRIVER_MAXIMUM: Input<Bytes> =
    driver_size("kylin.engine.driver-memory-maximum", "Largest automatic driver heap", 4096)
        .help("A heap that is set may be larger.");
pub static DRIVER_STRATEGY: Input<Rc<str>> = Input::text(
    "kylin.engine.driver-memory-strategy",
    "Driver heap by cuboids",
    "2,20,100",
    numeric,
)
.help("Each cuboid count that is passed adds a step.");

pub static RETRIES: Input<u64> = Input::count("kylin.engine.max-retry-time", "Retries", 3)
    .range(0, 20)
    .help("Nearly any failure is retried with larger executors.");
pub static HEAP_GRADIENT: Input<f64> =
    factor("kylin.engine.retry-memory-gradient", "Heap growth on retry", 1.5)
        .help("A retry multiplies the heap by it.");
pub static OVERHEAD_GRADIENT: Input<f64> =
    factor("kylin.engine.retry-overheadMemory-gradient", "Overhead on retry", 0.2)
        .slider(0.05, 1.0)
        .help("A retry's overhead, as a multiple of its heap.");
pub static USABLE_SHARE: Input<f64> =
    Input::fraction("kylin.engine.max-allocation-proportion", "Usable share of a container", 0.9)
        .help("Of YARN's largest. It caps retries and, in Kylin 5, every executor.");
pub static TOLERANCE: Input<f64> = factor(
    "kylin.engine.resource-request-over-limit-proportion",
    "How far an executor may exceed it",
    1.0,
)
.help("Kylin 5 shrinks an executor that is under this multiple of the usable size.");

const fn driver_size(key: &'static str, label: &'static str, default_mib: u64) -> Input<Bytes> {
    Input::size(key, label, Bytes::mib(default_mib), Unit::GiB)
        .engine_unit(Unit::MiB)
        .slider(Bytes::mib(512), Bytes::gib(32))
}

const fn factor(key: &'static str, label: &'static str, default: f64) -> Input<f64> {
    Input::real(key, label, default).range(0, 100).slider(1.0, 3.0)
}

fn plain(list: &str) -> Result<(), Text> {
    let is_plain = list.bytes().all(|c| c.is_ascii_alphanumeric() || b", .;+-".contains(&c));
    if is_plain && list.len() <= 200 {
        Ok(())
    } else {
        Err(text!("Enter a list such as 100,2,500,3, of at most 200 characters."))
    }
}

fn numeric(list: &str) -> Result<(), Text> {
    plain(list)?;
    numbers(list)
        .map(drop)
        .ok_or_else(|| text!("Enter whole numbers with commas between them, such as 2,20,100."))
}

/// Like Java, this forgives trailing commas and no blanks.
pub fn numbers(list: &str) -> Option<Vec<i32>> {
    list.trim_end_matches(',').split(',').map(|number| number.parse().ok()).collect()
}
