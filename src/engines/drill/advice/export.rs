//! The scenario's settings as Drill takes them.

use super::deployment;
use crate::advice::Snippet;
use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::node::{
    ALLOCATOR_CAP, CODE_CACHE, DIRECT, HEAP, PROCESS_CAP, QUEUE_MEMORY,
};
use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::{ALL, QUEUES};
use crate::engines::drill::model::Model;
use crate::quantity::{Bytes, Decimal};
use crate::sheet::{Input, Item, Scenario, Value};

/// Starts the statements of one class; its number follows.
pub const CLASS_HEADING: &str = "-- Query class ";

/// All that is exported when no system option is set.
pub const ALL_DEFAULT: &str = "-- Every system option has its default.";

pub fn export(scenario: &Scenario) -> Vec<Snippet> {
    let model = Model::read(scenario.top());
    let system = Some(statements(&model, model.top, false)).filter(|body| !body.is_empty());
    let snippets = [
        Snippet::new(
            "sql",
            "ALTER SYSTEM",
            "drill-system.sql",
            "Run once as an admin, in sqlline or the web console. It needs no restart and \
             outlasts one. If direct memory changes too, restart first: Drill checks the fixed \
             amount against it.",
            system.unwrap_or_else(|| ALL_DEFAULT.into()),
        ),
        Snippet::new(
            "session",
            "ALTER SESSION",
            "drill-session.sql",
            "Run a class's statements on each of its connections, before its queries. They end \
             with the connection.",
            sessions(&model),
        ),
        Snippet::new(
            "drill-env",
            "drill-env.sh",
            "drill-env.sh",
            "Put these lines at the end of conf/drill-env.sh on every node. Take any -Xmx or \
             -XX:MaxDirectMemorySize out of its Java options, since those would win. Then restart \
             each Drillbit.",
            environment(&model),
        ),
        Snippet::new(
            "drill-override",
            "drill-override.conf",
            "drill-override.conf",
            "Add these lines to conf/drill-override.conf on every node. Then restart each \
             Drillbit.",
            boot_settings(model.top),
        ),
    ];
    let snippets = snippets.into_iter().filter(|snippet| !snippet.body.is_empty());
    snippets.chain(deployment::snippets(scenario)).collect()
}

/// A statement that Drill would refuse is commented out, with the reason.
fn statements(model: &Model<'_>, item: Item<'_>, in_session: bool) -> String {
    let scope = if in_session { "SESSION" } else { "SYSTEM" };
    let direct = if model.knows_direct_memory() { model.process.direct } else { Bytes::LIMIT };
    // Queues come on once their slots are set.
    let is_last = |option: &&&OptionSpec| option.name() == QUEUES.spec.name();
    let in_order = ALL.iter().filter(|it| !is_last(it)).chain(ALL.iter().filter(is_last));
    let lines = in_order.filter_map(|option| {
        let input = if in_session { &option.session } else { &option.system };
        if item.is_reset(input) && option.scope_refusal(in_session).is_none() {
            return Some(format!("ALTER {scope} RESET `{}`;\n", option.name()));
        }
        let value = item.set_value(input)?;
        let statement = format!("ALTER {scope} SET `{}` = {};\n", option.name(), literal(value));
        Some(match option.refusal(value, in_session, direct) {
            Some(error) => format!("-- {error}\n-- {statement}"),
            None => statement,
        })
    });
    lines.collect()
}

/// Drill refuses a whole number for an option of type `DOUBLE`.
fn literal(value: &Value) -> String {
    match *value {
        Value::Real(real) if real.fract() == 0.0 => Decimal::shortest(real).plain() + ".0",
        Value::Real(real) => Decimal::shortest(real).plain(),
        Value::Whole(whole) => whole.to_string(),
        _ => (*value == Value::Switch(true)).to_string(),
    }
}

fn sessions(model: &Model<'_>) -> String {
    let blocks = model.classes().filter_map(|class| {
        let body = statements(model, class.item, true);
        (!body.is_empty()).then(|| format!("{CLASS_HEADING}{}\n{body}", class.item.index()))
    });
    blocks.collect::<Vec<_>>().join("\n")
}

/// The memory variables that are set, and with `None` those that must be unset.
pub fn variables(model: &Model<'_>) -> Vec<(&'static str, Option<String>)> {
    let top = model.top;
    let cap = match model.cap {
        Cap::Unset => None,
        Cap::Percent(percent) => Some(format!("{percent}%")),
        Cap::Size(size) | Cap::Misread(size) => Some(script_size(size)),
    };
    let size = |input: &'static Input<Option<Bytes>>| top.get(input).map(script_size);
    let all = [
        (PROCESS_CAP.spec.key, &PROCESS_CAP.spec, cap),
        (HEAP.spec.key, &HEAP.spec, size(&HEAP)),
        (DIRECT.spec.alias, &DIRECT.spec, size(&DIRECT)),
        (CODE_CACHE.spec.key, &CODE_CACHE.spec, size(&CODE_CACHE)),
    ];
    let mentioned =
        all.into_iter().filter(|(_, it, _)| top.set_value(it).is_some() || top.is_reset(it));
    mentioned.map(|(name, _, value)| (name, value)).collect()
}

fn environment(model: &Model<'_>) -> String {
    let line = |(name, value)| match value {
        Some(value) => format!("export {name}=\"{value}\"\n"),
        None => format!("unset {name}\n"),
    };
    variables(model).into_iter().map(line).collect()
}

/// The start script understands only whole `G` and `M`.
fn script_size(size: Bytes) -> String {
    match size.whole_mib() {
        mib if mib.is_multiple_of(1024) => format!("{}G", mib / 1024),
        mib => format!("{mib}M"),
    }
}

/// A later line wins in HOCON, so a setting goes back to its default by naming that.
fn boot_settings(top: Item<'_>) -> String {
    let lines = [&ALLOCATOR_CAP.spec, &QUEUE_MEMORY.spec].into_iter().filter_map(|input| {
        let value =
            top.set_value(input).cloned().or(top.is_reset(input).then(|| input.usual.into()))?;
        Some(format!("{}: {}\n", input.key, literal(&value)))
    });
    lines.collect()
}
