//! The workload against the two quotas.

use super::figures::{USABLE_GLOBAL_QUOTA, USABLE_QUERY_QUOTA};
use crate::engines::ignite::inputs::{CALCITE_DEFAULT, GLOBAL_QUOTA, QUERY_QUOTA};
use crate::engines::ignite::model::{Model, quota_input};
use crate::engines::ignite::rules::quota::{self, BLOCK, Level};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Report, Scope, Severity};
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

pub fn report(node: &Model<'_>, report: &mut Report) {
    for (level, spec) in Level::ALL.into_iter().zip([&USABLE_QUERY_QUOTA, &USABLE_GLOBAL_QUOTA]) {
        let quota = node.quotas.at(level);
        let working =
            quota.map_or(text!("no quota"), |quota| text!("{} rounded down to {}", quota, BLOCK));
        report.figure(
            spec,
            Quantity::or_unlimited(quota.map(quota::usable)),
            Basis::Engine,
            working,
        );
    }
    let mut fullest = -1.0;
    for claim in claims(node) {
        let Some(quota) = node.quotas.at(claim.level) else { continue };
        let sentence =
            text!("{} {} of the {} {}.", claim.who.clone(), claim.size, quota, claim.level.name());
        let share = claim.size.as_f64() / quota.as_f64();
        if share > fullest {
            fullest = share;
            report.margin(sentence.clone());
        }
        judge(node, &claim, quota, sentence, report);
    }
    idle_settings(node, report);
}

fn claims(node: &Model<'_>) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut queries = 0;
    for class in node.running() {
        queries += class.concurrency;
        claims.push(Claim {
            level: Level::Query,
            scope: class.item.scope,
            size: class.peak(Level::Query),
            who: match node.classes.len() {
                1 => text!("A query reserves"),
                _ => text!("A query of class {} reserves", class.item.index()),
            },
        });
    }
    claims.push(Claim {
        level: Level::Global,
        scope: Scope::TOP,
        size: node.demand(),
        who: match queries {
            1 => text!("One query reserves"),
            _ => text!("{} queries reserve", queries),
        },
    });
    claims
}

fn judge(node: &Model<'_>, claim: &Claim, quota: Bytes, sentence: Text, report: &mut Report) {
    let raise_to = |size: Bytes| [node.top.change(quota_input(claim.level), Some(size))];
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
    let comfortable = quota::in_blocks(claim.size + claim.size / 9);
    if claim.size > quota {
        report
            .finding(Severity::Error, exceeded, sentence)
            .at(claim.scope)
            .detail(text!("{} Quotas count whole blocks of {}.", consequence, BLOCK))
            .engine_says(text!("{} [quota={}]", claim.level.error(), quota.0.to_string()))
            .try_setting(&raise_to(claim.size));
    } else if claim.size * 10 > quota * 9 {
        report
            .finding(Severity::Warning, close, sentence)
            .at(claim.scope)
            .detail(text!("Less than a tenth is left. Beyond it, {}", consequence))
            .try_setting(&raise_to(comfortable));
    }
}

fn idle_settings(node: &Model<'_>, report: &mut Report) {
    let top = node.top;
    if !node.runs_calcite() {
        report.hide(top.cell(&CALCITE_DEFAULT));
        let is_set = top.get(&QUERY_QUOTA).or(top.get(&GLOBAL_QUOTA)).is_some();
        let severity = if is_set { Severity::Warning } else { Severity::Note };
        report
            .finding(
                severity,
                "h2_has_no_quotas",
                text!("The quotas bind only Calcite, and H2 runs these queries."),
            )
            .detail(text!(
                "Nothing stops an H2 query before the heap is full, and lazy mode does not help a \
                 sort or a GROUP BY. The sizes shown are Calcite's, as a guide."
            ));
        report.not_checked(text!("the memory of H2's queries, which no quota bounds"));
    } else if node.quotas.global.is_none() {
        report.not_checked(text!("queries beyond those listed, which no global quota bounds"));
    }
    if let (Some(query), Some(global)) = (node.quotas.query, node.quotas.global)
        && query > global
    {
        let message =
            text!("The {} query quota has no effect under a {} global quota.", query, global);
        report
            .finding(Severity::Note, "query_quota_above_global", message)
            .try_setting(&[top.change(&QUERY_QUOTA, Some(global))]);
    }
}
