//! What can go wrong with one operator, whatever the size of the quotas.

use crate::engines::ignite::inputs::{JAVA, SINGLE_PHASE, VERSION, Version};
use crate::engines::ignite::model::{Class, Model};
use crate::engines::ignite::rules::operator::{Calls, Kind, Operator};
use crate::sheet::{Item, Reporter, Severity};
use crate::text;

pub fn report(
    model: &Model<'_>,
    class: &Class<'_>,
    item: Item<'_>,
    operator: &Operator,
    report: &mut impl Reporter,
) {
    if model.runs_calcite() && model.has_queries && class.concurrency > 0 {
        two_phase_failure(model, item, operator, report);
        remarks(model, class, item, operator, report);
    }
}

fn two_phase_failure(
    model: &Model<'_>,
    item: Item<'_>,
    operator: &Operator,
    report: &mut impl Reporter,
) {
    if !(model.quotas.any() && operator.fails_when_sized()) {
        return;
    }
    let is_count = matches!(operator.calls, Calls::Count | Calls::Distinct);
    let function = if is_count { "COUNT" } else { "MIN or MAX of text" };
    let error = || match is_count {
        true => text!("can't get field offset on a hidden class"),
        false => text!(
            "Unable to make field private final java.lang.String java.nio.charset.Charset.name \
             accessible"
        ),
    };
    let message = text!(
        "A two-phase {} fails on Java {} while any quota is set.",
        function,
        model.top.get(&JAVA)
    );
    report
        .finding(Severity::Refusal, "two_phase_failure", message)
        .at(item.scope)
        .detail(|| text!(
            "Ignite sizes the accumulators by reflection, which this Java forbids, so no quota is \
             large enough. The hint `DISABLE_RULE('MapReduceHashAggregateConverterRule')` forces \
             a single phase, which works."
        ))
        .engine_says(error)
        .try_setting(|| [item.change(&SINGLE_PHASE, true)]);
}

fn remarks(
    model: &Model<'_>,
    class: &Class<'_>,
    item: Item<'_>,
    operator: &Operator,
    report: &mut impl Reporter,
) {
    let version = model.top.get(&VERSION);
    let has_sort = || class.operators.iter().any(|operator| operator.kind.sorts());
    let (severity, name, message) = match operator.kind {
        _ if !operator.is_tracked => (
            Severity::Warning,
            "result_untracked",
            text!(
                "No quota limits `getAll()` in Ignite {}; iterate over the cursor instead.",
                version.word()
            ),
        ),
        Kind::HashJoin if version < Version::V2_18 => (
            Severity::Note,
            "no_hash_join",
            text!(
                "Ignite {} has no hash join; a nested loop join is charged the same.",
                version.word()
            ),
        ),
        Kind::MergeJoin | Kind::SortAggregate | Kind::SortListAggregate if !has_sort() => (
            Severity::Note,
            "sort_missing",
            text!(
                "This operator needs sorted input: add the sort below it, unless an index gives \
                 the order."
            ),
        ),
        Kind::HashAggregate if operator.spread.nodes > 1 && model.quotas.any() => (
            Severity::Note,
            "may_be_two_phase",
            text!(
                "An aggregate over spread rows often runs in two phases, where a quota breaks \
                 COUNT; check the plan."
            ),
        ),
        _ => return,
    };
    report.finding(severity, name, message).at(item.scope);
}
