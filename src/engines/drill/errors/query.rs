//! The errors of a query that waited too long, could not be planned, or failed in another way.

use crate::engines::drill::inputs::option::{DrillOption, Values};
use crate::engines::drill::inputs::options::{
    HASH_AGGREGATE, HASH_JOIN, MERGE_JOIN, SCALAR_ONLY, STREAM_AGGREGATE, TIMEOUT,
};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::queues::Queue;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};
use crate::text;

static SWITCHES: [&DrillOption<bool>; 4] =
    [&HASH_JOIN, &MERGE_JOIN, &HASH_AGGREGATE, &STREAM_AGGREGATE];
const WAITED: &[Carried] = &[Carried::count("Milliseconds waited")];
const ADD_SLOTS: &str =
    "More slots shorten the wait but shrink every budget. A longer timeout costs no memory.";

pub static SMALL_QUEUE_TIMEOUT: IncidentKind = IncidentKind::new(
    "small_queue_timeout",
    Cause::Limit,
    "A small query waited too long for a slot.",
)
.carries(WAITED)
.governed_by(&["exec.queue.small", "exec.queue.timeout_millis"])
.advice(ADD_SLOTS)
.limit(patience)
.explain(offer_patience);

pub static LARGE_QUEUE_TIMEOUT: IncidentKind = IncidentKind::new(
    "large_queue_timeout",
    Cause::Limit,
    "A large query waited too long for a slot.",
)
.carries(WAITED)
.governed_by(&["exec.queue.large", "exec.queue.timeout_millis", "exec.queue.threshold"])
.advice(ADD_SLOTS)
.limit(patience)
.explain(offer_patience);

pub static QUEUE_TIMEOUT: IncidentKind =
    IncidentKind::new("queue_timeout", Cause::Limit, "A query waited too long for a slot.")
        .governed_by(&["exec.queue.small", "exec.queue.large", "exec.queue.timeout_millis"])
        .advice(ADD_SLOTS)
        .limit(patience)
        .explain(offer_patience);

pub static NO_JOIN_OPERATOR: IncidentKind = IncidentKind::new(
    "no_join_operator",
    Cause::Limit,
    "No join operator that is switched on can run this join. Memory did not run out.",
)
.governed_by(&["planner.enable_hashjoin", "planner.enable_mergejoin"])
.advice("Turn hash joins back on.")
.limit(operators_on)
.explain(switch_on);

pub static NO_AGGREGATE_OPERATOR: IncidentKind = IncidentKind::new(
    "no_aggregate_operator",
    Cause::Limit,
    "No aggregate operator that is switched on can run this query. Memory did not run out.",
)
.governed_by(&["planner.enable_hashagg", "planner.enable_streamagg"])
.advice("Turn both back on.")
.limit(operators_on)
.explain(switch_on);

pub static NO_PLAN: IncidentKind = IncidentKind::new(
    "no_plan",
    Cause::Limit,
    "No operator that is switched on can run a part of the query. Memory did not run out.",
)
.governed_by(&[
    "planner.enable_hashjoin",
    "planner.enable_mergejoin",
    "planner.enable_hashagg",
    "planner.enable_streamagg",
])
.limit(operators_on)
.explain(switch_on);

pub static NO_EQUALITY: IncidentKind = IncidentKind::new(
    "no_equality",
    Cause::Limit,
    "A join has no equality, and nested loops are kept for single rows. Memory did not run \
         out.",
)
.governed_by(&["planner.enable_nljoin_for_scalar_only"])
.advice("Add an equality to the join, or set the option to false.")
.limit(loops_allowed)
.explain(|_, _, finding| {
    _ = finding.trade_off(text!("Allow nested loops"), &[SCALAR_ONLY.set(false)])
});

pub static QUERY_FAILED: IncidentKind =
    IncidentKind::new("query_failed", Cause::Limit, "The profiled query failed.").advice(
        "Its error names no limit. Find the first error in `drillbit.log`, and paste that.",
    );

pub static MEMORY_LEAK: IncidentKind = IncidentKind::new(
    "memory_leak",
    Cause::Incurable,
    "An operator did not release its buffers, which is a defect in Drill.",
)
.carries(&[Carried::size("Leaked", Unit::Byte)])
.advice(
    "It often follows another error, so look above it. Plan for all direct memory to stay \
         resident.",
);

pub static OPTION_TYPE: IncidentKind = IncidentKind::new(
    "option_type",
    Cause::Incurable,
    "A literal did not have its option's type, so the option is unchanged.",
)
.advice("Write `0.0`, not `0`, for a fraction, and a size as a whole number of bytes.");

pub static OPTION_RANGE: IncidentKind = IncidentKind::new(
    "option_range",
    Cause::Incurable,
    "A value was outside its option's range or scope, so the option is unchanged.",
)
.advice(
    "A share is a fraction of 1, the fixed amount cannot exceed direct memory, and the queue \
         ratios need `ALTER SYSTEM`.",
);

pub static OPTIONS_TYPE_COLUMN: IncidentKind = IncidentKind::new(
    "options_type_column",
    Cause::Harmless,
    "`sys.options` has had no `type` column since Drill 1.12, though its documentation still \
         uses it.",
)
.advice("Run `SELECT name, val, optionScope FROM sys.options` instead.");

/// Twice the slots shorten a wait as much as twice the timeout allows for it.
fn patience(incident: &Incident, top: Item<'_>) -> Exhausted {
    let queues = Model::read(top).queues;
    let slots = match incident.kind {
        kind if kind == &SMALL_QUEUE_TIMEOUT => queues.slots(Queue::Small),
        kind if kind == &LARGE_QUEUE_TIMEOUT => queues.slots(Queue::Large),
        _ => queues.small.min(queues.large),
    };
    let in_force = slots as f64 * queues.timeout_millis as f64;
    Exhausted::derived(TIMEOUT.spec.system_cell(), Some(in_force))
}

fn offer_patience(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let timeout = Model::read(top).queues.timeout_millis;
    finding.try_setting(&[TIMEOUT.set((2 * timeout).min(i64::MAX as u64))]);
}

/// Each switch that is off, where it is set.
fn switched_off<'m>(
    model: &'m Model<'_>,
) -> impl Iterator<Item = (Values<'m>, &'static DrillOption<bool>)> {
    let all = model.classes().flat_map(|class| SWITCHES.map(|switch| (class.values, switch)));
    all.filter(|(values, switch)| !values.get(switch))
}

/// The error proves that a switch is off, so nothing is known until one is.
fn operators_on(incident: &Incident, top: Item<'_>) -> Exhausted {
    let all_on = switched_off(&Model::read(top)).next().is_none();
    let is_known = !all_on || incident.ran_out_at().is_some();
    let switch = if incident.kind == &NO_AGGREGATE_OPERATOR { &HASH_AGGREGATE } else { &HASH_JOIN };
    Exhausted::derived(switch.spec.system_cell(), is_known.then_some(f64::from(u8::from(all_on))))
}

fn switch_on(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let model = Model::read(top);
    let mut changes = Vec::new();
    for change in switched_off(&model).map(|(values, switch)| values.change(switch, true)) {
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    finding.try_setting(&changes);
}

fn loops_allowed(_: &Incident, top: Item<'_>) -> Exhausted {
    let is_allowed = Model::read(top).classes().any(|class| !class.values.get(&SCALAR_ONLY));
    Exhausted::derived(SCALAR_ONLY.spec.system_cell(), Some(f64::from(u8::from(is_allowed))))
}
