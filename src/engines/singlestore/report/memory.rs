//! A leaf's memory against its host, its stored data and the running queries.

use super::figures;
use super::{documented_if, error_if, out_of_memory_error, percent};
use crate::engines::singlestore::inputs::variables::{
    MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY, SPILLING,
};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::memory::{
    ASSUMED_HOST, MOST_KEPT_BACK, SPILL_PERCENT, TABLE_PERCENT, percent_of,
};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Finding, Report, Severity};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut Report) {
    limits(model, report);
    host(model, report);
    tables(model, report);
    queries(model, report);
}

fn limits(model: &Model<'_>, report: &mut Report) {
    let leaf = &model.leaf;
    let (maximum, table_maximum) = (leaf.maximum(), leaf.table_maximum());
    let basis = documented_if(!leaf.is_assumed());
    report.resolve(model.top.cell(&MAXIMUM_MEMORY), maximum);
    report.resolve(model.top.cell(&MAXIMUM_TABLE_MEMORY), table_maximum);
    if leaf.is_assumed() {
        report.not_checked(text!("a leaf's RAM, taken as {}", ASSUMED_HOST));
    }

    let unless_given =
        |given: Option<Bytes>, default: Text| given.map_or(default, |_| text!("as set"));
    let host = leaf.host.unwrap_or(ASSUMED_HOST);
    let default =
        text!("max({} × {}, {} − {})", percent(leaf.default_percent), host, host, MOST_KEPT_BACK);
    report.figure(
        &figures::MAXIMUM_MEMORY,
        maximum,
        basis,
        unless_given(leaf.given_maximum, default),
    );
    let default = text!("{} × {}", percent(TABLE_PERCENT), maximum);
    let working = unless_given(leaf.given_table_maximum, default);
    report.figure(&figures::MAXIMUM_TABLE_MEMORY, table_maximum, basis, working);
    let working = text!("max(0, {} − {} stored)", maximum, leaf.stored);
    report.figure(&figures::AVAILABLE_QUERY_MEMORY, leaf.for_queries(), basis, working).note(
        text!(
            "SingleStore's FAQ starts from `Total_server_memory`, but that is the memory in use; \
             the ceiling is `maximum_memory`."
        ),
    );
}

fn host(model: &Model<'_>, report: &mut Report) {
    let leaf = &model.leaf;
    let claimed = leaf.maximum() * leaf.leaves_per_host;
    if let Some(host) = leaf.host.filter(|&host| claimed > host) {
        let message = text!("The leaves of a host may take {} of its {}.", claimed, host);
        report
            .finding(Severity::Warning, "host_memory_exceeded", message)
            .detail(text!("Set `maximum_memory` on every leaf: it is not copied from the master."))
            .try_setting(&[model.top.change(&MAXIMUM_MEMORY, leaf.safe_maximum())]);
    }
}

fn tables(model: &Model<'_>, report: &mut Report) {
    let leaf = &model.leaf;
    let (maximum, table_maximum) = (leaf.maximum(), leaf.table_maximum());
    let by_default = [model.top.change(&MAXIMUM_TABLE_MEMORY, Some(leaf.default_table_maximum()))];
    if table_maximum >= maximum {
        let message = text!(
            "`maximum_table_memory` is {}, and must stay below `maximum_memory`, {}.",
            table_maximum,
            maximum
        );
        report
            .finding(error_if(!leaf.is_assumed()), "table_limit_high", message)
            .try_setting(&by_default);
    }
    if leaf.stored >= maximum {
        let message = text!("Stored data takes {}, and a leaf may use {}.", leaf.stored, maximum);
        let finding =
            report.finding(error_if(!leaf.is_assumed()), "stored_memory_exceeded", message);
        offer_more(model, finding.engine_says(out_of_memory_error()));
    } else if leaf.stored >= table_maximum {
        let message = text!(
            "Stored data takes {}, and writes fail once tables reach {}.",
            leaf.stored,
            table_maximum
        );
        let finding = report
            .finding(Severity::Warning, "table_memory_full", message)
            .detail(text!("SELECT and DELETE still run."))
            .engine_says(text!(
                "ERROR 1720: Memory usage has reached the value of 'maximum_table_memory'"
            ))
            .try_setting(&by_default);
        offer_more(model, finding);
    }
}

fn queries(model: &Model<'_>, report: &mut Report) {
    let terms = model.classes.iter().filter_map(|class| Some((class.running, class.query.memory?)));
    let Some(largest) = terms.clone().filter(|term| term.0 > 0).map(|term| term.1).max() else {
        return;
    };
    let (leaf, running) = (&model.leaf, model.running_memory());
    let working = Text::join(" + ", terms.map(|(count, each)| text!("{} × {}", count, each)));
    report.figure(&figures::RUNNING_MEMORY, running, Basis::Estimate, working);

    let (available, spills_at) = (leaf.for_queries(), percent_of(leaf.maximum(), SPILL_PERCENT));
    if running > available {
        let (severity, who, need) = if largest > available {
            (error_if(!leaf.is_assumed()), "One query takes", largest)
        } else {
            (Severity::Warning, "Running queries may take", running)
        };
        let message = text!("{} {} on a leaf that has {} for queries.", who, need, available);
        let finding = report.finding(severity, "query_memory_exceeded", message);
        offer_more(model, finding.engine_says(out_of_memory_error()));
    } else if model.top.get(&SPILLING) && leaf.stored + running > spills_at {
        let message = text!(
            "A leaf may use {}, and above {} a large GROUP BY spills to disk.",
            leaf.stored + running,
            spills_at
        );
        report.finding(Severity::Note, "spilling", message);
    }
}

/// Only a known host says how far the ceiling can rise.
fn offer_more(model: &Model<'_>, finding: &mut Finding) {
    if let Some(safe) = model.leaf.safe_maximum().filter(|&safe| safe > model.leaf.maximum()) {
        finding.try_moving_toward(model.top.change(&MAXIMUM_MEMORY, Some(safe)));
    }
}
