//! How workload management divides a leaf, and the variables that skew the division.

use super::figures;
use crate::engines::singlestore::inputs::{cluster, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    connections_and_threads(model, report);
    memory(model, report);
    expected_aggregators(model, report);
    thread_limits(model, report);
}

fn connections_and_threads(model: &Model<'_>, report: &mut impl Reporter) {
    let manager = &model.manager;
    let budget = |resource| manager.budget(Queue::Local, resource);
    let share = manager.connections / manager.shares;
    let working = || text!("⌊{} ÷ {} aggregators⌋", manager.connections, manager.shares);
    report
        .figure(&figures::CONNECTIONS_PER_AGGREGATOR, share, Basis::Documented, working)
        .note(|| text!("This is the balanced case: the master moves shares to busy aggregators."));
    let (connections, working) =
        (budget(Resource::Connections), || text!("⌊{} ÷ 2 queues⌋", share));
    report.figure(&figures::QUEUE_CONNECTIONS, connections, Basis::Documented, working);
    let working = || text!("⌊{} ÷ {} aggregators ÷ 2 queues⌋", manager.threads, manager.shares);
    report.figure(&figures::QUEUE_THREADS, budget(Resource::Threads), Basis::Documented, working);

    let demand = model.demand_as_medium(Resource::Connections);
    let working = || {
        text!("{} on the busiest aggregator × {} aggregators × 2 queues", demand, manager.shares)
    };
    let needed = model.limit_needed(Resource::Connections);
    report.figure(&figures::CONNECTIONS_NEEDED, needed, Basis::Estimate, working);
}

fn memory(model: &Model<'_>, report: &mut impl Reporter) {
    let manager = &model.manager;
    let budget = Bytes(manager.budget(Queue::Local, Resource::Memory));
    report.resolve(model.top.cell(&cluster::MANAGED_MEMORY), manager.memory);
    report.resolve(model.top.cell(&cluster::ALLOCATED_MEMORY), budget);

    let working = || match manager.allocated_memory {
        Some(_) => text!("as observed"),
        None => text!("{} ÷ {} aggregators ÷ 2 queues", manager.memory, manager.shares),
    };
    report
        .figure(&figures::QUEUE_MEMORY, budget, Basis::Estimate, working)
        .note(|| text!("`SHOW WORKLOAD MANAGEMENT STATUS` may show more than half allocated."));
    let working =
        || text!("{} × {}", Quantity::Fraction(manager.small_memory_share), manager.memory);
    report.figure(&figures::SMALL_MEMORY, manager.small_memory(), Basis::Estimate, working);
    let working = || text!("{} ÷ {} aggregators", manager.memory, manager.shares);
    report.figure(&figures::MEDIUM_MEMORY, manager.medium_memory(), Basis::Estimate, working);
}

fn expected_aggregators(model: &Model<'_>, report: &mut impl Reporter) {
    let (expected, actual) = (model.manager.shares, model.aggregators);
    report.resolve(model.top.cell(&variables::EXPECTED_AGGREGATORS), expected);
    if expected > actual {
        let message = text!(
            "Each leaf is divided among {} aggregators, but the cluster has {}.",
            expected,
            actual
        );
        report
            .finding(Severity::Warning, "expected_aggregators_high", message)
            .detail(|| text!("The shares of the missing aggregators go unused."))
            .try_setting(|| [model.top.change(&variables::EXPECTED_AGGREGATORS, None)]);
    } else if expected < actual {
        report.not_checked(text!(
            "queries on more than {} of the {} aggregators",
            expected,
            actual
        ));
    }
}

fn thread_limits(model: &Model<'_>, report: &mut impl Reporter) {
    let managed = model.manager.threads;
    let own = model.top.get(&variables::CONNECTION_THREADS);
    if let Some(own) = own.filter(|&own| own != managed) {
        let severity = if managed > own { Severity::Warning } else { Severity::Note };
        let message = text!(
            "Workload management counts on {} threads a leaf, but a leaf allows {}.",
            managed,
            own
        );
        report
            .finding(severity, "thread_limits_differ", message)
            .detail(|| text!("Keep it equal to the leaves' `max_connection_threads`."))
            .try_setting(|| [model.top.change(&variables::MAX_THREADS, own)]);
    }
}
