//! Operator limits that are too thin, and floors that outgrow the budget.

use super::figures::OUT_OF_MEMORY;
use crate::engines::drill::inputs::options::HASH_TABLE_SIZE;
use crate::engines::drill::inputs::query::{FAILED_LIMIT, OPERATOR_NEED, SPILLED};
use crate::engines::drill::model::ClassView;
use crate::engines::drill::rules::memory::SORT_FLOOR;
use crate::engines::drill::rules::plan::Operator;
use crate::engines::drill::rules::spill::{self, JOIN_PARTITIONING, SAFE_LIMIT};
use crate::quantity::Bytes;
use crate::sheet::{Entry, Finding, Reporter, Severity};
use crate::text;
use crate::text::Text;

pub fn report(class: ClassView<'_>, report: &mut impl Reporter) {
    overshoot(class, report);
    aggregate(class, report);
    join(class, report);
    hash_tables(class, report);
    stated_needs(class, report);
    observations(class, report);
}

fn overshoot(class: ClassView<'_>, report: &mut impl Reporter) {
    let (query, worst_case) = (class.query, class.query.worst_case());
    if worst_case <= query.budget {
        return;
    }
    let message = text!(
        "The least memory for each operator lets a query take {} on a budget of {}.",
        worst_case,
        query.budget
    );
    let finding = report
        .finding(Severity::Note, "floor_overshoot", class.says(message))
        .at(class.item.scope)
        .detail(|| text!(
            "The budget gives each instance {}, but none gets less than {}, and no sort less than \
             20,000,000 bytes.",
            query.slice(),
            query.floor
        ));
    let floor = if query.operators.sorts > 0 { query.floor.max(SORT_FLOOR) } else { query.floor };
    // Fewer threads first: a larger budget would only admit to the overshoot.
    finding.explain(|finding| finding.candidates.extend(class.slices_of(floor).rev()));
}

fn aggregate(class: ClassView<'_>, report: &mut impl Reporter) {
    let (query, options, limit) =
        (class.query, class.options(), class.query.limit(Operator::HashAggregate));
    let spills = class.aggregate_partitions() > 1;
    if spills || query.operators.aggregate_phases() == 0 || options.aggregate_partitions == 1 {
        return;
    }
    let message = text!("A hash aggregate cannot spill within {}.", limit);
    if options.aggregate_fallback {
        falls_back("aggregate_falls_back", message, SAFE_LIMIT.max(limit * 2), class, report);
    } else {
        too_thin(Severity::Error, "aggregate_cannot_spill", message, SAFE_LIMIT, class, report)
            .detail(|| {
                text!("Its second phase needs room for two partitions, which takes about 9 MiB.")
            })
            .engine_says(|| no_partitions("HashAgg"));
    }
}

fn join(class: ClassView<'_>, report: &mut impl Reporter) {
    let (query, options, limit) =
        (class.query, class.options(), class.query.limit(Operator::HashJoin));
    if query.operators.hash_joins == 0 || options.join_partitions == 1 {
        return;
    }
    let least = spill::least_join_limit(options);
    if limit < JOIN_PARTITIONING && options.join_fallback {
        let message = text!("A hash join cannot spill within {}.", limit);
        falls_back("join_falls_back", message, SAFE_LIMIT.max(least), class, report);
    } else if limit < least {
        let error = || {
            if limit < JOIN_PARTITIONING {
                no_partitions("HashJoin")
            } else {
                Text::fixed(OUT_OF_MEMORY)
            }
        };
        let message = text!("A hash join gets {}, and needs about {} to start.", limit, least);
        too_thin(
            Severity::Error,
            "join_cannot_start",
            message,
            SAFE_LIMIT.max(least),
            class,
            report,
        )
        .detail(|| {
            text!(
                "It sets up an empty hash table and a batch for each of its {} partitions.",
                options.join_partitions
            )
        })
        .engine_says(error);
    } else if limit < SAFE_LIMIT.max(least) {
        let message = text!("A hash join gets only {}.", limit);
        too_thin(
            Severity::Warning,
            "join_limit_thin",
            message,
            SAFE_LIMIT.max(least),
            class,
            report,
        )
        .detail(|| text!(
            "Its need depends on the data. A build side of 1.2 million rows finished in 40 MiB, \
             and was still spilling after six minutes in 20 MiB."
        ));
    }
}

fn hash_tables(class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, limit) = (class.options(), class.query.limit(Operator::HashAggregate));
    let tables = spill::empty_table(options) * class.aggregate_partitions();
    if class.query.operators.aggregate_phases() > 0 && tables > limit {
        let message = text!("A hash aggregate's empty tables take {} of its {}.", tables, limit);
        too_thin(Severity::Error, "hash_tables_too_large", message, tables, class, report)
            .engine_says(|| Text::fixed(OUT_OF_MEMORY));
    }
}

fn stated_needs(class: ClassView<'_>, report: &mut impl Reporter) {
    let (limit, target) = (class.query.operator_limit(), class.query.class.needs.operator_limit);
    if let Some(need) = class.item.get(&OPERATOR_NEED).filter(|&need| need > limit) {
        let message = text!("An operator gets {} and needs {}.", limit, need);
        too_thin(Severity::Error, "below_need", message, target, class, report);
    }
    match class.item.get(&FAILED_LIMIT) {
        Some(_) if class.query.shares == 0 => report.not_checked(
            class.says(text!("the limit that ran out, until the plan's operators are given")),
        ),
        Some(failed) if failed >= limit => {
            let message = text!(
                "An operator ran out of memory at {}, and these settings give it {}.",
                failed,
                limit
            );
            too_thin(Severity::Error, "failed_before", message, target, class, report);
        }
        _ => {}
    }
}

fn observations(class: ClassView<'_>, report: &mut impl Reporter) {
    let peaks = Operator::ALL
        .into_iter()
        .filter_map(|kind| Some((kind, class.observed_peak(kind)?, class.query.limit(kind))));
    if let Some((kind, peak, limit)) =
        peaks.filter(|(_, peak, limit)| peak > limit).max_by_key(|&(_, peak, _)| peak)
    {
        let message = text!(
            "The profiled {} were seen to use {} each, and their limit here is {}.",
            kind.plural(),
            peak,
            limit
        );
        too_thin(Severity::Note, "below_observed_peak", message, peak, class, report)
            .detail(|| text!("They may spill more than they did."));
    }
    if let Some(spilled) = class.item.get(&SPILLED).filter(|&spilled| spilled > Bytes::ZERO) {
        report
            .finding(
                Severity::Note,
                "spilled",
                class.says(text!("The profiled query spilled {} to disk.", spilled)),
            )
            .at(class.item.scope)
            .detail(|| {
                text!("Its peaks show the limits that it ran under, not what it would have used.")
            });
    }
}

fn no_partitions(operator: &'static str) -> Text {
    text!(
        "RESOURCE ERROR: Not enough memory for internal partitioning and fallback mechanism for \
         {} to use unbounded memory is disabled.",
        operator
    )
}

fn falls_back(
    name: &'static str,
    message: Text,
    target: Bytes,
    class: ClassView<'_>,
    report: &mut impl Reporter,
) {
    too_thin(Severity::Warning, name, message, target, class, report).detail(|| {
        text!("With the fallback on, it drops its limit and may take 9.31 GiB for each thread.")
    });
}

/// A finding that a limit of `target` would cure.
fn too_thin<'r, R: Reporter>(
    severity: Severity,
    name: &'static str,
    message: Text,
    target: Bytes,
    class: ClassView<'_>,
    report: &'r mut R,
) -> Entry<'r, Finding, R> {
    report.finding(severity, name, class.says(message)).at(class.item.scope).explain(|finding| {
        if class.values.is_changed(&HASH_TABLE_SIZE.spec) {
            finding.try_setting(&[class.values.reset(&HASH_TABLE_SIZE.spec)]);
        }
        class.offer_limit(target, finding);
    })
}
