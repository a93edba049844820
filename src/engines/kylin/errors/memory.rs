//! Processes that ran out of memory, or were killed for what they held.

use crate::engines::kylin::inputs::{BUILD, JvmInputs, SERVER_HEAP, SPARDER};
use crate::engines::kylin::model::Model;
use crate::engines::kylin::rules::spark::Jvm;
use crate::jvm::errors as general;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};
use crate::text;

/// YARN prints sizes to a tenth of a GiB.
const PRINTED_STEP: Bytes = Bytes::mib(102);

const fn killed(id: &'static str, meaning: &'static str) -> IncidentKind {
    const HELD: &[Carried] =
        &[Carried::size("Held", Unit::GiB), Carried::size("Container", Unit::GiB)];
    IncidentKind::new(id, Cause::Limit, meaning)
        .carries(HELD)
        .governed_by(&["spark.executor.memoryOverhead"])
        .advice(
            "The heap cannot pass its own limit, so the rest grew. A larger heap does not help.",
        )
}

pub static CONTAINER_KILLED: IncidentKind =
    killed("container_killed", "YARN killed a container whose process held more than its size.")
        .limit(|incident, top| Executor::of_build(top).overhead(incident))
        .explain(|incident, top, finding| Executor::of_build(top).explain_kill(incident, finding));

pub static SPARDER_CONTAINER_KILLED: IncidentKind = killed(
    "sparder_container_killed",
    "YARN killed a Sparder executor that held more than its container's size.",
)
.limit(|incident, top| Executor::of_sparder(top).overhead(incident))
.explain(|incident, top, finding| Executor::of_sparder(top).explain_kill(incident, finding));

pub static EXIT_137: IncidentKind = IncidentKind::new(
    "exit_code_137",
    Cause::Limit,
    "An executor was killed outright (exit code 137), most likely for the memory that it held.",
)
.governed_by(&["spark.executor.memoryOverhead", "yarn.nodemanager.resource.memory-mb"])
.advice(
    "If `dmesg` on its node shows the kill, YARN hands out more than the node has. Otherwise \
     raise the overhead.",
)
.limit(|incident, top| Executor::of_build(top).overhead(incident));

pub static VIRTUAL_MEMORY_EXCEEDED: IncidentKind = IncidentKind::new(
    "virtual_memory_exceeded",
    Cause::Limit,
    "YARN killed a container for its address space, not for memory that it used.",
)
.governed_by(&["yarn.nodemanager.vmem-check-enabled", "yarn.nodemanager.vmem-pmem-ratio"])
.advice("Raise the ratio from 2.1, or turn the check off.");

pub static EXECUTOR_HEAP: IncidentKind = IncidentKind::new(
    "java_heap_space",
    Cause::Limit,
    "A Java heap ran out, most likely a build executor's.",
)
.governed_by(&["kylin.engine.spark-conf.spark.executor.memory"])
.advice(
    "Its tasks share it, so fewer cores help too. A driver's is `spark.driver.memory`, and the \
     server's is in setenv.sh.",
)
.limit(|_, top| Executor::of_build(top).heap_per_task())
.explain(|_, top, finding| Executor::of_build(top).offer_heaps(finding));

pub static EXECUTION_MEMORY: IncidentKind = IncidentKind::new(
    "execution_memory",
    Cause::Limit,
    "A Spark task could not get the memory to sort or aggregate, even after spilling.",
)
.carries(&[Carried::size("Requested", Unit::Byte)])
.governed_by(&["spark.executor.memory", "spark.executor.cores"])
.advice("Give each task more heap, or less data with more shuffle partitions.")
.limit(|_, top| Executor::of_build(top).heap_per_task())
.explain(|_, top, finding| Executor::of_build(top).offer_heaps(finding));

pub static SPARDER_HEAP: IncidentKind = IncidentKind::new(
    "sparder_heap",
    Cause::Limit,
    "A Sparder executor's heap ran out in a query.",
)
.governed_by(&["spark.executor.memory"])
.advice("Raise it among Sparder's settings; the builds' will not help.")
.limit(|_, top| Executor::of_sparder(top).heap_per_task())
.explain(|_, top, finding| Executor::of_sparder(top).offer_heaps(finding));

pub static DRIVER_HEAP: IncidentKind =
    IncidentKind::new("driver_heap", Cause::Limit, "The heap of a build's driver ran out.")
        .governed_by(&["kylin.engine.spark-conf.spark.driver.memory"])
        .advice("It collects what is broadcast. Executor memory will not help.")
        .limit(|_, top| Exhausted::setting(top, &BUILD.driver.heap));

const fn in_server(id: &'static str, meaning: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .governed_by(&["KYLIN_JVM_SETTINGS"])
        .limit(|_, top| Exhausted::setting(top, &SERVER_HEAP))
}

pub static SERVER_HEAP_SPACE: IncidentKind =
    in_server("server_heap_space", "The Kylin server's own heap ran out.")
        .advice("Raise `-Xmx` in setenv.sh. Executor memory will not help.");

pub static SNAPSHOT_HEAP: IncidentKind = in_server(
    "snapshot_heap",
    "The Kylin server's own heap ran out while it built a lookup snapshot or a dictionary.",
)
.advice(
    "Raise `-Xmx` in setenv.sh, or keep so large a table out of snapshots. Executor memory will \
     not help.",
);

pub static MAPREDUCE_HEAP: IncidentKind = IncidentKind::new(
    "mapreduce_heap",
    Cause::Limit,
    "The heap of a MapReduce task ran out. Only Kylin 2 and 3 run these, and the sheet does not \
     cover them.",
)
.governed_by(&["mapreduce.map.java.opts", "mapreduce.reduce.java.opts"])
.advice("Set them behind `kylin.engine.mr.config-override.`, with a `memory.mb` to match.");

pub static DIRECT_MEMORY: IncidentKind = general::JAVA_DIRECT_MEMORY
    .governed_by(&["spark.executor.extraJavaOptions", "spark.executor.memoryOverhead"])
    .advice(
        "Unless `-XX:MaxDirectMemorySize` is among those options, the limit equals the heap. \
         Raise it, and the overhead by as much.",
    );

const fn out_of_retries(id: &'static str, meaning: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .advice("Kylin retries nearly any failure, so paste the first error: it may not be about memory.")
        .limit(|_, top| Executor::of_build(top).heap_per_task())
}

pub static RETRIES_EXHAUSTED: IncidentKind = out_of_retries(
    "retries_exhausted",
    "Kylin gave up retrying because the executor cannot grow further.",
)
.governed_by(&["yarn.scheduler.maximum-allocation-mb", "yarn.nodemanager.resource.memory-mb"]);

pub static RETRIES_USED_UP: IncidentKind =
    out_of_retries("retries_used_up", "A build failed on every retry, each with larger executors.")
        .governed_by(&["kylin.engine.max-retry-time"]);

pub static RETRIED_LARGER: IncidentKind = IncidentKind::new(
    "retried_larger",
    Cause::Harmless,
    "Kylin retried a failed build with larger executors.",
)
.carries(&[Carried::size("New heap", Unit::MiB)])
.advice("The cause is the error before it.");

/// A build's or Sparder's executor, as far as the given inputs settle it.
struct Executor<'a> {
    top: Item<'a>,
    inputs: &'static JvmInputs,
    jvm: Jvm,
    knows_heap: bool,
    knows_overhead: bool,
}

impl<'a> Executor<'a> {
    fn of_build(top: Item<'a>) -> Self {
        let model = Model::read(top);
        let jvm = model.setup.wanted_build().app.executor;
        let (knows_heap, knows_overhead) = (model.knows_heap(), model.knows_overhead());
        Self { top, inputs: &BUILD.executor, jvm, knows_heap, knows_overhead }
    }

    /// The shipped sizes count once anything else of the installation is known.
    fn of_sparder(top: Item<'a>) -> Self {
        let model = Model::read(top);
        let inputs = &SPARDER.executor;
        Self {
            top,
            inputs,
            jvm: model.setup.sparder_app().executor,
            knows_heap: top.is_set(&inputs.heap) || model.knows_cluster,
            knows_overhead: top.is_set(&inputs.overhead) || model.knows_cluster,
        }
    }

    fn heap_per_task(&self) -> Exhausted {
        let each = self.jvm.heap.as_f64() / self.jvm.cores as f64;
        Exhausted::derived(self.top.cell(&self.inputs.heap), self.knows_heap.then_some(each))
    }

    fn offer_heaps(&self, finding: &mut Finding) {
        for factor in [1.5, 1.25].into_iter().filter(|_| self.knows_heap) {
            let heap =
                Bytes(self.inputs.heap.spec.round_up(self.jvm.heap.as_f64() * factor) as u128);
            let overhead = Jvm { heap, ..self.jvm }.usual_overhead().max(self.jvm.overhead);
            let mut changes = vec![self.top.change(&self.inputs.heap, Some(heap))];
            if self.knows_overhead {
                changes.push(self.top.change(&self.inputs.overhead, Some(overhead)));
            }
            finding.try_setting(&changes);
        }
    }

    /// The heap, if it can be that of the container in the message. A retry's is larger.
    fn heap_in(&self, container: Bytes) -> Option<Bytes> {
        let is_likely = (container / 2..container).contains(&self.jvm.heap);
        (self.knows_heap && is_likely).then_some(self.jvm.heap)
    }

    fn overhead(&self, incident: &Incident) -> Exhausted {
        let container = incident.size(1);
        let stated = container.and_then(|size| Some(size.saturating_sub(self.heap_in(size)?)));
        let known = self.knows_overhead.then_some(self.jvm.overhead).or(stated);
        let Some(in_force) = known.map(Bytes::as_f64) else {
            let unknown = if self.knows_heap { &self.inputs.overhead } else { &self.inputs.heap };
            return Exhausted::derived(self.top.cell(unknown), None);
        };
        let had = stated.map(Bytes::as_f64).or(incident.ran_out_at()).unwrap_or(in_force);
        let needed = excess(incident).map(|excess| had + excess.as_f64());
        Exhausted::setting(self.top, &self.inputs.overhead).or(Some(in_force)).needing(needed)
    }

    fn explain_kill(&self, incident: &Incident, finding: &mut Finding) {
        let Some((held, container)) = incident.size(0).zip(incident.size(1)) else { return };
        let excess = excess(incident).unwrap_or_default();
        finding.message = match self.heap_in(container) {
            Some(heap) => text!(
                "YARN killed an executor that held {} on a heap of {}, so it needs an overhead of \
                 at least {}.",
                held,
                heap,
                (container + excess).saturating_sub(heap).up_to_multiple(Bytes::mib(512))
            ),
            None => text!(
                "YARN killed a container of {} that held {}, so its overhead must grow by at \
                 least {}.",
                container,
                held,
                excess.up_to_multiple(Bytes::mib(512))
            ),
        };
    }
}

/// How far a killed process was past its container.
fn excess(incident: &Incident) -> Option<Bytes> {
    Some(incident.size(0)?.saturating_sub(incident.size(1)?).max(PRINTED_STEP))
}
