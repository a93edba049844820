//! The workload against the two quotas.

use super::figures::{USABLE_GLOBAL_QUOTA, USABLE_QUERY_QUOTA};
use super::nearest::{CLOSE, Limit, Nearest, share};
use crate::engines::ignite::inputs::{CALCITE_DEFAULT, GLOBAL_QUOTA, HEAP, QUERY_QUOTA};
use crate::engines::ignite::model::{Model, known_heap, quota_input};
use crate::engines::ignite::rules::quota::{self, BLOCK, Level};
use crate::engines::ignite::rules::rounding::{self, COMFORTABLE, TIGHT, with_margin};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Finding, Reporter, Scope, Severity, Shortfall};
use crate::text;
use crate::text::Text;

/// What something reserves under one quota.
struct Claim {
    level: Level,
    scope: Scope,
    size: Bytes,
    /// The start of a sentence: `8 queries reserve`.
    who: Text,
}

pub fn report(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    for (level, spec) in Level::ALL.into_iter().zip([&USABLE_QUERY_QUOTA, &USABLE_GLOBAL_QUOTA]) {
        let quota = model.quotas.at(level);
        let working = || {
            quota.map_or(text!("no quota"), |quota| text!("{} rounded down to {}", quota, BLOCK))
        };
        report.figure(
            spec,
            Quantity::or_unlimited(quota.map(quota::usable)),
            Basis::Engine,
            working,
        );
    }
    for claim in claims(model) {
        let Some(quota) = model.quotas.at(claim.level) else { continue };
        let sentence =
            text!("{} {} of the {} {}.", claim.who.clone(), claim.size, quota, claim.level.name());
        nearest.offer(Limit::Quota(claim.level), share(claim.size, quota), &sentence, report);
        judge(model, &claim, quota, sentence, report);
    }
    let demand = model.demand();
    for (level, size) in Level::ALL.into_iter().zip([demand.largest, demand.reserved]) {
        if let Some(quota) = model.quotas.at(level).filter(|_| model.has_queries) {
            report.load(level.name(), share(size, quota));
        }
    }
    idle_settings(model, report);
}

fn claims(model: &Model<'_>) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut queries = 0;
    for class in model.running() {
        queries += class.concurrency;
        claims.push(Claim {
            level: Level::Query,
            scope: class.item.scope,
            size: class.peak(Level::Query),
            who: match model.classes.len() {
                1 => text!("A query reserves"),
                _ => text!("A query of class {} reserves", class.item.index()),
            },
        });
    }
    claims.extend(model.has_queries.then(|| Claim {
        level: Level::Global,
        scope: Scope::TOP,
        size: model.demand().reserved,
        who: match queries {
            1 => text!("One query reserves"),
            _ => text!("{} queries reserve", queries),
        },
    }));
    claims
}

fn judge(
    model: &Model<'_>,
    claim: &Claim,
    quota: Bytes,
    sentence: Text,
    report: &mut impl Reporter,
) {
    let (exceeded, close, consequence) = match claim.level {
        Level::Query => (
            "query_quota_exceeded",
            "query_quota_close",
            "Ignite cancels the query; nothing spills to disk.",
        ),
        Level::Global => (
            "global_quota_exceeded",
            "global_quota_close",
            "Ignite cancels whichever query asks next, however small; nothing queues.",
        ),
    };
    let finding = if claim.size > quota {
        report
            .finding(Severity::Error, exceeded, sentence)
            .detail(|| text!("{} Quotas count whole blocks of {}.", consequence, BLOCK))
            .engine_says(|| text!("{} [quota={}]", claim.level.error(), quota.0.to_string()))
    } else if share(claim.size, quota) > CLOSE {
        report
            .finding(Severity::Warning, close, sentence)
            .detail(|| text!("Less than a tenth is left. Beyond it, {}", consequence))
            .falls_short(Shortfall::Slower)
    } else {
        return;
    };
    finding.at(claim.scope).explain(|finding| offer_raises(model, claim, finding));
}

/// A quota must stay under its heap, so the heap rises with it where it has to.
fn offer_raises(model: &Model<'_>, claim: &Claim, finding: &mut Finding) {
    let top = model.top;
    let comfortable = rounding::up(with_margin(claim.size, COMFORTABLE));
    let tight = rounding::finely_up(with_margin(claim.size, TIGHT));
    // A larger heap can widen references, and the rows with them.
    let widened = rounding::up(claim.size * 2);
    for size in [comfortable, tight, rounding::finely_up(claim.size), widened] {
        let raise = top.change(quota_input(claim.level), Some(size));
        if known_heap(top).is_none_or(|heap| size < heap) {
            finding.try_setting(&[raise]);
            continue;
        }
        for heap in [model.reserve().heap_with(size), size + Bytes(1)] {
            finding.try_setting(&[raise.clone(), top.change(&HEAP, rounding::finely_up(heap))]);
        }
    }
}

fn idle_settings(model: &Model<'_>, report: &mut impl Reporter) {
    let top = model.top;
    let is_set = top.get(&QUERY_QUOTA).or(top.get(&GLOBAL_QUOTA)).is_some();
    if !model.runs_calcite() {
        report.hide(top.cell(&CALCITE_DEFAULT));
    }
    if !model.runs_calcite() && (is_set || model.has_queries) {
        let severity = if is_set { Severity::Warning } else { Severity::Note };
        report
            .finding(
                severity,
                "h2_has_no_quotas",
                text!("The quotas bind only Calcite, and H2 runs these queries."),
            )
            .detail(|| text!(
                "Nothing stops an H2 query before the heap is full, and lazy mode does not help a \
                 sort or a GROUP BY. The sizes shown are Calcite's, as a guide."
            ));
        report.not_checked(text!("the memory of H2's queries, which no quota bounds"));
    } else if model.has_queries && model.quotas.global.is_none() {
        report.not_checked(text!("queries beyond those listed, which no global quota bounds"));
    }
    if let (Some(query), Some(global)) = (model.quotas.query, model.quotas.global)
        && query > global
    {
        let message =
            text!("The {} query quota has no effect under a {} global quota.", query, global);
        report
            .finding(Severity::Note, "query_quota_above_global", message)
            .try_setting(|| [top.change(&QUERY_QUOTA, Some(global))]);
    }
}
