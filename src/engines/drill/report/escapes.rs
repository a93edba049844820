//! Operators that no share of the budget holds.

use crate::engines::drill::inputs::options::{AGGREGATE_PARTITIONS, JOIN_PARTITIONS, MULTIPHASE};
use crate::engines::drill::model::ClassView;
use crate::sheet::{Entry, Finding, Reporter, Severity};
use crate::text;

pub fn report(class: ClassView<'_>, report: &mut impl Reporter) {
    let (query, options, values) = (class.query, class.options(), class.values);
    let operators = query.operators;
    if operators.one_phase_aggregates > 0 {
        let cause = || {
            text!(
                "Drill plans one phase when `planner.enable_multiphase_agg` is off, when the input \
                 is under the slice target, or for functions other than SUM, MIN, MAX and COUNT."
            )
        };
        let finding = escape("one_phase_aggregate", "hash aggregate with one phase", class, report)
            .detail(cause);
        if !options.switches.multiphase_aggregate {
            finding.try_setting(|| [values.change(&MULTIPHASE, true)]);
        }
    }
    if operators.set_operations > 0 && query.queue.is_none() {
        let cause = || {
            text!(
                "It makes the other operators' shares smaller, yet never gets its own. With queues \
                 on, it does."
            )
        };
        escape("set_operation_unbudgeted", "set operation", class, report).detail(cause);
    }
    for (name, what, count, option) in [
        (
            "aggregate_unpartitioned",
            "hash aggregate with one partition",
            operators.aggregate_phases(),
            &AGGREGATE_PARTITIONS,
        ),
        (
            "join_unpartitioned",
            "hash join with one partition",
            operators.hash_joins,
            &JOIN_PARTITIONS,
        ),
    ] {
        if count > 0 && values.get(option) == 1 {
            escape(name, what, class, report)
                .detail(|| text!("`{}` is 1, which turns spilling off.", option.spec.name()))
                .try_setting(|| [values.reset(&option.spec)]);
        }
    }
}

fn escape<'r, R: Reporter>(
    name: &'static str,
    what: &'static str,
    class: ClassView<'_>,
    report: &'r mut R,
) -> Entry<'r, Finding, R> {
    // With its data known, what it takes is in the node's use.
    let is_measured = class.query.class.data.is_measured();
    if !is_measured {
        report.not_checked(class.says(text!("the memory of a {}", what)));
    }
    let severity = if is_measured { Severity::Note } else { Severity::Warning };
    let message = text!("A {} escapes the budget, and may take 9.31 GiB for each thread.", what);
    report.finding(severity, name, class.says(message)).at(class.item.scope)
}
