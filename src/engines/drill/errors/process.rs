//! The errors of a Drillbit's heap, of its host and of its start script.

use crate::engines::drill::inputs::node::{DIRECT, HEAP, HOST_MEMORY, PROCESS_CAP, SPILL_DISK};
use crate::engines::drill::model::Model;
use crate::jvm::errors as general;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};

const SIZES: &[&str] =
    &["DRILLBIT_MAX_PROC_MEM", "DRILL_HEAP", "DRILL_MAX_DIRECT_MEMORY", "DRILLBIT_CODE_CACHE_SIZE"];

const fn full_heap(id: &'static str, meaning: &'static str, advice: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .governed_by(&["DRILL_HEAP"])
        .advice(advice)
        .limit(heap)
}

pub static JAVA_HEAP_SPACE: IncidentKind = full_heap(
    "java_heap_space",
    "The Drillbit's heap, `DRILL_HEAP`, ran out.",
    "Planning and file metadata live there. Direct memory and budgets will not help.",
);

pub static WEB_CONSOLE_HEAP: IncidentKind = full_heap(
    "web_console_heap",
    "The heap ran out, not direct memory: the web console builds its whole result there.",
    "Limit the rows, or use JDBC or ODBC.",
);

pub static PARQUET_WRITER_HEAP: IncidentKind = full_heap(
    "parquet_writer_heap",
    "The heap ran out while writing Parquet, where each thread holds a whole row group.",
    "Writers need threads × block size. Lower either, or add heap.",
)
.governed_by(&["store.parquet.block-size", "planner.width.max_per_node", "DRILL_HEAP"]);

pub static CAP_EXCEEDED: IncidentKind = IncidentKind::new(
    "process_cap",
    Cause::Limit,
    "Heap, direct memory and code cache add up to more than the process cap.",
)
.carries(&[Carried::size("Requested", Unit::GiB)])
.governed_by(SIZES)
.advice("Raise the cap, or unset heap and direct memory so that the start script splits it.")
.limit(within_cap)
.explain(|_, top, finding| _ = finding.try_setting(&[top.change(&DIRECT, None)]));

pub static SYSTEM_MEMORY: IncidentKind = IncidentKind::new(
    "system_memory",
    Cause::Limit,
    "Heap, direct memory and code cache add up to more than the host's RAM.",
)
.carries(&[
    Carried::size("Requested", Unit::GiB),
    Carried::size("RAM", Unit::GiB).sets(&HOST_MEMORY),
])
.governed_by(SIZES)
.advice("Lower the process cap.")
.limit(spare_ram)
.explain(offer_less_direct_memory);

pub static HOST_MEMORY_EXHAUSTED: IncidentKind = IncidentKind::new(
    "host_memory_exhausted",
    Cause::Limit,
    "The memory of the Drillbit's host or container ran out.",
)
.carries(general::HOST_MEMORY_EXHAUSTED.carried)
.governed_by(SIZES)
.advice("Lower direct memory or the heap, or add RAM. Raising either makes it worse.")
.limit(spare_ram)
.explain(offer_less_direct_memory);

pub static FREE_MEMORY: IncidentKind = IncidentKind::new(
    "free_memory",
    Cause::Harmless,
    "The Drillbit's memory is more than the host has free, but the script counts the page cache \
     as used.",
)
.advice("It matters only if other processes hold that memory.");

pub static SPILL_DISK_FULL: IncidentKind = IncidentKind::new(
    "spill_disk",
    Cause::Limit,
    "The disk ran out while an operator was spilling.",
)
.governed_by(&["drill.exec.spill.directories"])
.advice(
    "The default is `/tmp`. Name a larger disk or several, or add nodes or memory to spill less.",
)
.limit(|_, top| Exhausted::setting(top, &SPILL_DISK));

fn heap(_: &Incident, top: Item<'_>) -> Exhausted {
    // Whoever knows the direct memory has seen the file that would set the heap.
    let model = Model::read(top);
    Exhausted::setting(top, &HEAP)
        .or(model.knows_direct_memory().then(|| model.process.heap.as_f64()))
}

fn within_cap(incident: &Incident, top: Item<'_>) -> Exhausted {
    let model = Model::read(top);
    let is_known = model.environment.cap.is_some() || incident.ran_out_at().is_some();
    let starts = if model.process.exceeds_cap { 0.0 } else { 1.0 };
    Exhausted::derived(top.cell(&PROCESS_CAP), is_known.then_some(starts))
}

/// What the Drillbit leaves of the RAM. After an error, that is a tenth or twice as much as then.
fn spare_ram(incident: &Incident, top: Item<'_>) -> Exhausted {
    let model = Model::read(top);
    let host = model.host.filter(|_| model.knows_direct_memory());
    let spare = host.map(|host| host.saturating_sub(model.process.total()).as_f64());
    let cell = if model.host.is_none() { top.cell(&HOST_MEMORY) } else { top.cell(&DIRECT) };
    let tenth = host.map(|host| host.as_f64() / 10.0);
    let needed =
        tenth.zip(incident.ran_out_at().or(spare)).map(|(tenth, then)| tenth.max(2.0 * then));
    Exhausted::derived(cell, spare).needing(needed)
}

fn offer_less_direct_memory(incident: &Incident, top: Item<'_>, finding: &mut Finding) {
    let model = Model::read(top);
    let Some((host, needed)) = model.host.zip(spare_ram(incident, top).needed) else { return };
    let others = model.process.heap + model.process.code_cache + Bytes(needed.ceil() as u128);
    let direct = host.saturating_sub(others).down_to_multiple(Bytes::gib(1));
    finding.try_setting(&[top.change(&DIRECT, Some(direct))]);
}
