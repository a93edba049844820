//! Spark's settings, once for each layer that can hold them.

use crate::engines::kylin::rules::auto::MOST_EXECUTORS;
use crate::engines::kylin::rules::spark::DeployMode;
use crate::quantity::{Bytes, Unit};
use crate::sheet::Input;

type Size = Input<Option<Bytes>>;
type Count = Input<Option<u64>>;
type Switch = Input<Option<bool>>;

const IN_THE_UI: &str = "the Environment tab of the application's Spark UI";

/// The three settings that size a JVM.
pub struct JvmInputs {
    pub heap: Size,
    pub overhead: Size,
    pub cores: Count,
}

/// The other ways to set an executor's or a driver's overhead.
pub struct OverheadInputs {
    pub old: Size,
    pub factor: Input<Option<f64>>,
    pub floor: Size,
}

pub struct SparkInputs {
    pub executors: Count,
    pub executor: JvmInputs,
    pub executor_overhead: OverheadInputs,
    pub driver: JvmInputs,
    pub driver_overhead: OverheadInputs,
    pub master: JvmInputs,
    pub off_heap_enabled: Switch,
    pub off_heap: Size,
    pub is_python: Switch,
    pub python: Size,
}

const fn large(key: &'static str, label: &'static str, bare: Unit, help: &'static str) -> Size {
    Input::size(key, label, Bytes::gib(4), Unit::GiB)
        .engine_unit(bare)
        .slider(Bytes::mib(512), Bytes::gib(64))
        .help(help)
        .auto()
}

const fn small(key: &'static str, label: &'static str, help: &'static str) -> Size {
    Input::size(key, label, Bytes::gib(1), Unit::GiB)
        .engine_unit(Unit::MiB)
        .slider(Bytes::mib(128), Bytes::gib(16))
        .help(help)
        .auto()
}

macro_rules! jvm_inputs {
    ($prefix:expr, $label:expr, $bare:expr, $help:literal) => {
        JvmInputs {
            heap: large(concat!($prefix, "memory"), concat!($label, " heap"), $bare, $help)
                .measure(IN_THE_UI),
            overhead: small(
                concat!($prefix, "memoryOverhead"),
                concat!($label, " overhead"),
                "Room in the container beyond the heap.",
            )
            .measure(IN_THE_UI),
            cores: Input::count(concat!($prefix, "cores"), concat!($label, " cores"), 1)
                .range(1, 4096)
                .slider(1, 16)
                .help("The vcores that it asks YARN for. An executor runs a task on each.")
                .auto(),
        }
    };
}

macro_rules! overhead_inputs {
    ($layer:literal, $role:literal, $label:expr) => {
        OverheadInputs {
            old: small(
                concat!($layer, "spark.yarn.", $role, ".memoryOverhead"),
                concat!($label, " overhead, old name"),
                "Counts only while nothing sets the newer name.",
            ),
            factor: Input::real(
                concat!($layer, "spark.", $role, ".memoryOverheadFactor"),
                concat!($label, " overhead factor"),
                0.1,
            )
            .range(0, 10)
            .slider(0.05, 1.0)
            .help("An unset overhead as a multiple of the heap. Read from Spark 3.3 on.")
            .auto(),
            floor: small(
                concat!($layer, "spark.", $role, ".minMemoryOverhead"),
                concat!($label, " overhead floor"),
                "The least that an unset overhead is. Read from Spark 4 on.",
            ),
        }
    };
}

macro_rules! spark_inputs {
    ($layer:literal, $name:literal) => {
        SparkInputs {
            executors: Input::count(
                concat!($layer, "spark.executor.instances"),
                concat!($name, " executors"),
                5,
            )
            .range(0, MOST_EXECUTORS as i64)
            .slider(1, 200)
            .help("How many the application asks for.")
            .auto(),
            // Spark's memory manager reads a bare heap as bytes, and refuses it.
            executor: jvm_inputs!(
                concat!($layer, "spark.executor."),
                concat!($name, " executor"),
                Unit::Byte,
                "Shared by the executor's tasks."
            ),
            executor_overhead: overhead_inputs!($layer, "executor", concat!($name, " executor")),
            driver: jvm_inputs!(
                concat!($layer, "spark.driver."),
                concat!($name, " driver"),
                Unit::Byte,
                "In client mode it is outside YARN, on Kylin's host."
            ),
            driver_overhead: overhead_inputs!($layer, "driver", concat!($name, " driver")),
            master: jvm_inputs!(
                concat!($layer, "spark.yarn.am."),
                concat!($name, " application master"),
                Unit::MiB,
                "It counts in client mode."
            ),
            off_heap_enabled: Input::switch(
                concat!($layer, "spark.memory.offHeap.enabled"),
                concat!($name, " off-heap memory"),
                false,
            )
            .help("Adds the off-heap size to each executor's container.")
            .auto(),
            off_heap: large(
                concat!($layer, "spark.memory.offHeap.size"),
                concat!($name, " off-heap size"),
                Unit::Byte,
                "Counts only with off-heap memory on.",
            ),
            is_python: Input::switch(
                concat!($layer, "spark.yarn.isPython"),
                concat!($name, " as Python"),
                false,
            )
            .help("Spark sets it for Python applications, which Kylin's are not.")
            .auto(),
            python: small(
                concat!($layer, "spark.executor.pyspark.memory"),
                concat!($name, " PySpark memory"),
                "Counts only in a Python application.",
            ),
        }
    };
}

pub static BUILD: SparkInputs = spark_inputs!("build.", "Build");
pub static SPARDER: SparkInputs = spark_inputs!("sparder.", "Sparder");
pub static DEFAULTS: SparkInputs = spark_inputs!("", "Default");
pub static DEPLOY_MODE: Input<DeployMode> =
    DeployMode::input("build.spark.submit.deployMode", "Deploy mode", DeployMode::Client)
        .help("In cluster mode the driver runs in YARN, as the application master.");
