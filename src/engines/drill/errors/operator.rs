//! The errors of an operator whose share of the budget is too thin.

use crate::engines::drill::inputs::options::FLOOR;
use crate::engines::drill::inputs::query::SORTS;
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::allotment::Request;
use crate::engines::drill::rules::memory::SORT_FLOOR;
use crate::engines::drill::rules::spill::SAFE_LIMIT;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};
use crate::text;

const fn thin_share(id: &'static str, meaning: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .governed_by(&[
            "planner.memory.max_query_memory_per_node",
            "planner.memory.percent_per_query",
            "planner.memory.min_memory_per_buffered_op",
            "planner.width.max_per_node",
        ])
        .advice(
            "Raise the query's budget, or lower the threads that share it. With queues on, use \
             fewer slots. More direct memory alone may change nothing.",
        )
        .limit(thinnest_limit)
        .explain(offer_limit)
}

pub static ALLOCATOR_LIMIT: IncidentKind =
    thin_share("allocator_limit", "An operator reached the limit of its direct memory.")
        .carries(&[
            Carried::size("Requested", Unit::Byte),
            Carried::size("Limit", Unit::Byte).as_the_limit(),
            Carried::size("In use", Unit::Byte),
        ])
        .explain(name_the_limit);

pub static SORT_SHARE: IncidentKind =
    thin_share("sort_share", "A sort ran out of its share of the query's budget.");

pub static AGGREGATE_SHARE: IncidentKind = thin_share(
    "aggregate_share",
    "A hash aggregate's share of the query's budget was too small to spill.",
);

pub static AGGREGATE_LIMIT: IncidentKind =
    thin_share("aggregate_limit", "A hash aggregate reached the limit of its direct memory.")
        .carries(&[
            Carried::size("Limit", Unit::Byte).as_the_limit(),
            Carried::size("In use", Unit::Byte),
        ]);

pub static JOIN_SHARE: IncidentKind =
    thin_share("join_share", "A hash join's share of the query's budget was too small to spill.");

pub static SPILLING_DROPPED: IncidentKind = thin_share(
    "spilling_dropped",
    "A hash operator's share was too small to spill, so it dropped its limit.",
);

pub static HASH_SHARE: IncidentKind = thin_share(
    "hash_share",
    "A hash aggregate's or hash join's share of the query's budget was too small to spill.",
);

static KINDS: [&IncidentKind; 7] = [
    &ALLOCATOR_LIMIT,
    &SORT_SHARE,
    &AGGREGATE_SHARE,
    &AGGREGATE_LIMIT,
    &JOIN_SHARE,
    &SPILLING_DROPPED,
    &HASH_SHARE,
];

/// The error does not name its class, so the one with the lowest limit stands for it.
fn thinnest<'m>(model: &'m Model<'_>) -> Option<ClassView<'m>> {
    let budgeted = model.classes().filter(|class| class.query.shares > 0);
    budgeted.min_by_key(|class| class.query.operator_limit())
}

fn limit_of(model: &Model<'_>) -> f64 {
    thinnest(model).map_or(0.0, |class| class.query.operator_limit().as_f64())
}

fn need_after(failed: f64) -> Bytes {
    Bytes((2.0 * failed) as u128).max(SAFE_LIMIT)
}

fn thinnest_limit(incident: &Incident, top: Item<'_>) -> Exhausted {
    let model = Model::read(top);
    let missing = model.first_missing();
    Exhausted::derived(
        missing.unwrap_or(top.cell(&SORTS)),
        missing.is_none().then(|| limit_of(&model)),
    )
    .needing(incident.ran_out_at().map(|failed| need_after(failed).as_f64()))
}

/// What the pasted errors show every operator to need.
pub fn least_limit(model: &Model<'_>) -> Bytes {
    let incidents = model.top.incidents().iter().filter(|it| KINDS.contains(&it.kind));
    let failed = incidents.map(|incident| incident.ran_out_at().unwrap_or_else(|| limit_of(model)));
    failed.map(need_after).max().unwrap_or_default()
}

fn offer_limit(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let model = Model::read(top);
    let Some(class) = thinnest(&model).filter(|_| model.first_missing().is_none()) else { return };
    let least_limit = least_limit(&model).up_to_multiple(Bytes::mib(1));
    finding.candidates.extend(class.slices_of(least_limit));
    model.offer_room(Request { least_limit, ..model.request() }, finding);
}

/// The limit's value often tells which rule set it.
fn name_the_limit(incident: &Incident, top: Item<'_>, finding: &mut Finding) {
    let floor = Model::read(top).system().get(&FLOOR);
    if let Some(limit) = incident.size(1).filter(|limit| [floor, SORT_FLOOR].contains(limit)) {
        finding.message = text!(
            "An operator ran out of direct memory at {}, its floor: the query's budget was cut \
             into thinner slices than that.",
            limit
        );
    }
    offer_limit(incident, top, finding);
}
