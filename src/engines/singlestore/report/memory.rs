//! A leaf's memory against its host, its stored data and the running queries.

use super::figures;
use super::summary::{Gauge, Subject, Summary};
use super::words::{documented_if, out_of_memory_error, percent};
use crate::engines::singlestore::fixes::{more_memory, more_table_memory, split_host};
use crate::engines::singlestore::inputs::data::{ROWSTORE, STORED_MEMORY};
use crate::engines::singlestore::inputs::variables::{
    AGGREGATOR_MAXIMUM_MEMORY, MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY, SPILLING,
};
use crate::engines::singlestore::model::{Model, stored_parts};
use crate::engines::singlestore::rules::memory::{
    ADVISED_TABLE_PERCENT, LEAST_BESIDE_TABLES, MOST_KEPT_BACK, NARROW_PERCENT, PLACEHOLDER_HOST,
    SPILL_PERCENT, TABLE_PERCENT, default_table_maximum, percent_of,
};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    host(model, report, summary);
    limits(model, report);
    stored(model, report);
    tables(model, report, summary);
    queries(model, report, summary);
    let leaf = &model.leaf;
    let working = || text!("max(0, {} − {} stored)", leaf.maximum(), leaf.stored);
    let basis = documented_if(leaf.is_known());
    report.figure(&figures::AVAILABLE_QUERY_MEMORY, leaf.for_queries(), basis, working).note(
        || text!(
            "SingleStore's FAQ starts from `Total_server_memory`, but that is the memory in use; \
             the ceiling is `maximum_memory`."
        ),
    );
}

fn gauge(limit: &'static str, used: Bytes, of: Bytes, margin: Text) -> Gauge {
    Gauge { limit, used: used.as_f64() / of.as_f64().max(1.0), subject: Subject::Memory, margin }
}

fn host(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    let (top, leaf) = (model.top, &model.leaf);
    let claimed = leaf.claimed();
    if leaf.aggregators_per_host == 0 {
        report.hide(top.cell(&AGGREGATOR_MAXIMUM_MEMORY));
    } else {
        report.resolve(top.cell(&AGGREGATOR_MAXIMUM_MEMORY), leaf.aggregator_maximum());
    }
    if leaf.nodes_on_host() > 1 {
        let working = || {
            text!(
                "{} leaves × {} + {} aggregators × {}",
                leaf.leaves_per_host,
                leaf.maximum(),
                leaf.aggregators_per_host,
                leaf.aggregator_maximum()
            )
        };
        report.figure(&figures::HOST_CLAIMED, claimed, Basis::Estimate, working);
    }
    if let Some(host) = leaf.host.filter(|&host| claimed > host) {
        let message = text!("The nodes of a host may take {} of its {}.", claimed, host);
        report
            .finding(Severity::Error, "host_memory_exceeded", message.clone())
            .detail(|| text!(
                "Each node sizes itself from the whole host. Set `maximum_memory` on every one: it \
                 is not copied from the master."
            ))
            .try_setting(|| split_host(top, leaf));
        summary.offer(report, gauge("host memory", claimed, host, message));
    }
}

fn limits(model: &Model<'_>, report: &mut impl Reporter) {
    let leaf = &model.leaf;
    let (maximum, table_maximum) = (leaf.maximum(), leaf.table_maximum());
    report.resolve(model.top.cell(&MAXIMUM_MEMORY), maximum);
    report.resolve(model.top.cell(&MAXIMUM_TABLE_MEMORY), table_maximum);

    let unless_given =
        |given: Option<Bytes>, default: Text| given.map_or(default, |_| text!("as set"));
    let host = leaf.host.unwrap_or(PLACEHOLDER_HOST);
    let default = || {
        text!("max({} × {}, {} − {})", percent(leaf.default_percent), host, host, MOST_KEPT_BACK)
    };
    let working = || unless_given(leaf.given_maximum, default());
    report.figure(&figures::MAXIMUM_MEMORY, maximum, documented_if(leaf.is_known()), working);

    let default = || {
        text!(
            "min({} × {}, {} − {})",
            percent(TABLE_PERCENT),
            maximum,
            maximum,
            LEAST_BESIDE_TABLES
        )
    };
    let working = || unless_given(leaf.given_table_maximum, default());
    let follows_the_share = leaf.is_known() && maximum >= LEAST_BESIDE_TABLES * 10;
    let basis = documented_if(leaf.given_table_maximum.is_some() || follows_the_share);
    report.figure(&figures::MAXIMUM_TABLE_MEMORY, table_maximum, basis, working);

    if leaf.is_known() && table_maximum >= maximum {
        let message = text!(
            "`maximum_table_memory` is {}, and must stay below `maximum_memory`, {}.",
            table_maximum,
            maximum
        );
        let by_default =
            model.top.change(&MAXIMUM_TABLE_MEMORY, Some(default_table_maximum(maximum)));
        report.finding(Severity::Error, "table_limit_high", message).try_setting(|| [by_default]);
    }
}

fn stored(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, stored) = (model.top, model.leaf.stored);
    if stored == Bytes::ZERO {
        return;
    }
    let [_, reference, columnstore] = stored_parts(top);
    let working = || {
        if stored == top.get(&STORED_MEMORY) {
            text!("as measured")
        } else {
            text!(
                "{} × {} of {} partitions + {} of reference tables + {} for the columnstore",
                top.get(&ROWSTORE),
                model.placement.held(),
                model.placement.partitions,
                reference,
                columnstore
            )
        }
    };
    report.figure(&figures::STORED, stored, Basis::Estimate, working);
}

fn tables(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    let (top, leaf) = (model.top, &model.leaf);
    let stored = leaf.stored;
    let Some(limit) = leaf.known_table_maximum().filter(|_| stored > Bytes::ZERO) else { return };
    let margin = text!("Stored data takes {} on a leaf, and writes fail at {}.", stored, limit);
    summary.offer(report, gauge("table memory", stored, limit, margin.clone()));
    if let Some(maximum) = leaf.known_maximum().filter(|&maximum| stored >= maximum) {
        let message = text!("Stored data takes {}, and a leaf may use {}.", stored, maximum);
        let finding = report.finding(Severity::Error, "stored_memory_exceeded", message);
        finding.engine_says(out_of_memory_error).explain(|it| more_memory(top, leaf, it));
    } else if stored >= limit {
        let finding = report.finding(Severity::Error, "table_memory_full", margin);
        finding
            .detail(|| text!("SELECT and DELETE still run."))
            .engine_says(|| {
                text!("ERROR 1720: Memory usage has reached the value of 'maximum_table_memory'")
            })
            .explain(|finding| more_table_memory(top, leaf, finding));
    } else if leaf.is_known() && stored > percent_of(leaf.maximum(), ADVISED_TABLE_PERCENT) {
        let message = text!(
            "Stored data leaves queries {} of a leaf's {}; a fifth is advised.",
            leaf.for_queries(),
            leaf.maximum()
        );
        let finding = report.finding(Severity::Warning, "little_query_memory", message);
        finding.falls_short(Shortfall::Slower).explain(|it| more_memory(top, leaf, it));
    }
}

fn queries(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    let terms = model.classes.iter().filter_map(|class| Some((class.running, class.query.memory?)));
    let Some(largest) = terms.clone().filter(|term| term.0 > 0).map(|term| term.1).max() else {
        return;
    };
    let (leaf, running) = (&model.leaf, model.running_memory());
    let working = || Text::join(" + ", terms.map(|(count, each)| text!("{} × {}", count, each)));
    report.figure(&figures::RUNNING_MEMORY, running, Basis::Estimate, working);
    if !leaf.is_known() {
        return;
    }
    let available = leaf.for_queries();
    let usage = |who, need| text!("{} {} on a leaf that has {} for queries.", who, need, available);
    let together = usage("Running queries likely take", running);
    summary.offer(
        report,
        gauge("leaf memory", leaf.stored + running, leaf.maximum(), together.clone()),
    );

    let spills_at = percent_of(leaf.maximum(), SPILL_PERCENT);
    if running > available {
        let message =
            if largest > available { usage("One query takes", largest) } else { together };
        let finding = report.finding(Severity::Error, "query_memory_exceeded", message);
        finding.engine_says(out_of_memory_error).explain(|it| more_memory(model.top, leaf, it));
    } else if leaf.stored + running > percent_of(leaf.maximum(), NARROW_PERCENT) {
        let finding = report.finding(Severity::Warning, "memory_nearly_full", together);
        finding.falls_short(Shortfall::Slower).explain(|it| more_memory(model.top, leaf, it));
    } else if model.top.get(&SPILLING) && leaf.stored + running > spills_at {
        let message = text!(
            "A leaf may use {}, and above {} a large GROUP BY spills to disk.",
            leaf.stored + running,
            spills_at
        );
        report.finding(Severity::Note, "spilling", message);
    }
}
