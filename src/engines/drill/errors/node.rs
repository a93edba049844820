//! The errors of a node whose direct memory is full.

use crate::engines::drill::inputs::node::DIRECT;
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::allotment::Request;
use crate::jvm::errors as general;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};

/// The estimate can be this far too low, and the error shows that it was.
const MORE_ROOM: f64 = 1.5;
/// Room is counted in whole thousandths, so that a link holds it exactly.
const WHOLE: f64 = 1000.0;

const MAKE_ROOM: &str = "Run fewer threads or fewer queries at once, or add direct memory. A \
                         larger budget makes it worse. Restart the Drillbit: its pool can stay full.";

const fn full_node(id: &'static str, meaning: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .governed_by(&[
            "DRILL_MAX_DIRECT_MEMORY",
            "planner.width.max_per_node",
            "exec.queue.enable",
        ])
        .advice(MAKE_ROOM)
        .limit(room)
        .explain(offer_room)
}

pub static NODE_DIRECT_MEMORY: IncidentKind =
    full_node("node_direct_memory", "All of the Drillbit's direct memory was in use.");

pub static NODE_BEHIND_LIMIT: IncidentKind = full_node(
    "node_behind_limit",
    "All of the Drillbit's direct memory was in use: the operator in the error was under its own \
     limit.",
)
.carries(&[Carried::size("Its limit", Unit::Byte), Carried::size("It held", Unit::Byte)]);

pub static OUT_OF_MEMORY: IncidentKind = full_node(
    "out_of_memory",
    "Direct memory ran out, most likely all that the node has.",
)
.advice(
    "The lines after it, or the profile's verbose error, tell a full node from a thin operator.",
);

pub static AFTER_FULL_NODE: IncidentKind = full_node(
    "after_full_node",
    "A query failed as queries often do once a node's direct memory is full.",
)
.advice("It has other causes too. Find the first error in `drillbit.log`, and paste that.");

pub static JAVA_DIRECT_MEMORY: IncidentKind =
    full_node("java_direct_memory", "All of the Drillbit's direct memory was in use.")
        .carries(general::JAVA_DIRECT_MEMORY.carried);

static KINDS: [&IncidentKind; 5] = [
    &NODE_DIRECT_MEMORY,
    &NODE_BEHIND_LIMIT,
    &OUT_OF_MEMORY,
    &AFTER_FULL_NODE,
    &JAVA_DIRECT_MEMORY,
];

/// Direct memory against what the queries use, so that narrower stages count as more memory does.
fn room(incident: &Incident, top: Item<'_>) -> Exhausted {
    let model = Model::read(top);
    let missing = model.first_missing();
    let room = missing.is_none().then(|| room_of(&model));
    Exhausted::derived(missing.unwrap_or(top.cell(&DIRECT)), room)
        .needing(incident.ran_out_at().map(|then| then * MORE_ROOM))
}

fn room_of(model: &Model<'_>) -> f64 {
    (WHOLE / model.workload.usage.query_load().max(1e-6)).ceil()
}

fn offer_room(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let model = Model::read(top);
    model.offer_room(Request { most_load: most_load(&model), ..model.request() }, finding);
}

/// How full the pasted errors allow a node to be.
pub fn most_load(model: &Model<'_>) -> f64 {
    let incidents = model.top.incidents().iter().filter(|it| KINDS.contains(&it.kind));
    let rooms = incidents.map(|incident| incident.ran_out_at().unwrap_or_else(|| room_of(model)));
    rooms.map(|then| WHOLE / (then * MORE_ROOM)).fold(1.0, f64::min)
}
