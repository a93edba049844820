//! Queries that cannot be planned, and plans with more threads than cores.

use crate::engines::drill::inputs::options as option;
use crate::engines::drill::inputs::query::THREADS;
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::planner::{self, Unplannable};
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Change, Reporter, Severity, Shortfall};
use crate::text;

pub fn report(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    for part in planner::refusals(&class.query.class.plan, class.options()) {
        cannot_plan(class, part, report);
    }
    let (width, cores) = (class.query.width.per_node, model.workload.cluster.cores);
    if width > cores {
        report
            .finding(
                Severity::Warning,
                "more_threads_than_cores",
                class.says(text!("A stage may run {} threads on {} cores.", width, cores)),
            )
            .at(class.item.scope)
            .detail(|| {
                text!(
                    "The extra threads only wait for a core, and each takes a share of the query's \
                     memory."
                )
            })
            .falls_short(Shortfall::Slower)
            .try_setting(|| class.set_width(cores));
    }
    if let Some(wanted) = class.item.get(&THREADS) {
        against_wanted_threads(wanted, class, report);
    }
}

fn against_wanted_threads(wanted: u64, class: ClassView<'_>, report: &mut impl Reporter) {
    let threads = class.query.width.per_query;
    if class.values.top.get(&FULL_SPEED) {
        report.load("threads", wanted as f64 / threads as f64);
    }
    if threads < wanted {
        let message = text!("A stage gets {} of the {} threads that you want.", threads, wanted);
        report
            .finding(Severity::Note, "too_few_threads", class.says(message))
            .at(class.item.scope)
            .falls_short(Shortfall::Slower);
    }
}

fn cannot_plan(class: ClassView<'_>, part: Unplannable, report: &mut impl Reporter) {
    let (name, what, switch) = match part {
        Unplannable::GroupBy => (
            "cannot_plan_group_by",
            "GROUP BY with hash and streaming aggregates both off",
            &option::HASH_AGGREGATE,
        ),
        Unplannable::UngroupedAggregate => (
            "cannot_plan_aggregate",
            "an aggregate without GROUP BY with streaming aggregates off",
            &option::STREAM_AGGREGATE,
        ),
        Unplannable::FullJoin => {
            ("cannot_plan_full_join", "a full join with hash joins off", &option::HASH_JOIN)
        }
        Unplannable::EquiJoin => {
            ("cannot_plan_join", "a join with hash and merge joins both off", &option::HASH_JOIN)
        }
        Unplannable::InequalityJoin => (
            "cannot_plan_inequality_join",
            "a join without equality unless a nested loop may broadcast its right side",
            &option::NESTED_LOOP,
        ),
    };
    let finding = report
        .finding(Severity::Refusal, name, class.says(text!("Drill cannot plan {}.", what)))
        .at(class.item.scope);
    if part == Unplannable::InequalityJoin {
        finding
            .engine_says(|| text!(
                "UNSUPPORTED_OPERATION ERROR: This query cannot be planned possibly due to either \
                 a cartesian join or an inequality join."
            ))
            .try_setting(|| allow_nested_loop(class));
    } else {
        finding
            .engine_says(|| text!(
                "SYSTEM ERROR: CannotPlanException: There are not enough rules to produce a node \
                 with desired properties"
            ))
            .try_setting(|| [class.values.change(switch, true)]);
    }
}

fn allow_nested_loop(class: ClassView<'_>) -> Vec<Change> {
    let values = class.values;
    let wanted =
        [(&option::NESTED_LOOP, true), (&option::SCALAR_ONLY, false), (&option::BROADCAST, true)];
    let switches = wanted.into_iter().filter(|&(switch, on)| values.get(switch) != on);
    let too_many_rows =
        class.query.plan.right_rows.filter(|&rows| rows >= class.options().broadcast_threshold);
    let threshold = too_many_rows.map(|rows| values.change(&option::BROADCAST_THRESHOLD, rows + 1));
    switches.map(|(switch, on)| values.change(switch, on)).chain(threshold).collect()
}
