//! The quotas, the default SQL engine and the data regions of a node's configuration.

mod arithmetic;
mod beans;
mod java;
mod storage;

use self::beans::{Bean, Class};
use super::tables::origins;
use crate::engines::ignite::inputs::{
    CALCITE_DEFAULT, GLOBAL_QUOTA, QUERY_QUOTA, SQL_ENGINE, SqlEngine,
};
use crate::formats::{Field, Flaw};
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::{Cell, Change, Input, Scope, Severity, Value};
use crate::text;
use crate::text::Text;

const TOP: Scope = Scope::TOP;

pub fn recognise_spring(source: &Source<'_>) -> Match {
    Match::sure_if(source.xml().is_some_and(|root| !beans::in_spring(root).is_empty()))
}

pub fn read_spring(source: &Source<'_>, reading: &mut Reading<'_>) {
    let beans = source.xml().map(beans::in_spring).unwrap_or_default();
    let node = beans.iter().find(|bean| bean.class == Class::Node && bean.is_whole);
    read(&beans, node.map(|node| node.line), source, reading);
}

pub fn recognise_java(source: &Source<'_>) -> Match {
    let text = source.bare_text();
    let is_ignites = [
        "MemoryQuota",
        "QueryEngineConfiguration",
        "DataRegionConfiguration",
        "DataStorageConfiguration",
    ]
    .iter()
    .any(|word| text.contains(word));
    // A stack trace names setters too, but makes no object and passes no constant.
    let is_code = |bean: &Bean| {
        let is_constant =
            |value: &Field| expression(value).and_then(arithmetic::evaluate).is_some();
        bean.is_whole || bean.properties.iter().any(|setting| is_constant(&setting.value))
    };
    Match::sure_if(is_ignites && java::beans(text).iter().any(is_code))
}

pub fn read_java(source: &Source<'_>, reading: &mut Reading<'_>) {
    read(&java::beans(source.bare_text()), None, source, reading);
}

/// `whole_node` is the line of a configuration that says all about a node.
fn read(beans: &[Bean], whole_node: Option<usize>, source: &Source<'_>, reading: &mut Reading<'_>) {
    for input in [&GLOBAL_QUOTA, &QUERY_QUOTA] {
        let cell = TOP.cell(&input.spec);
        if let Some(line) = whole_node.filter(|_| !reading.is_given(cell)) {
            reset(cell, line, reading);
        }
        for calcite in beans.iter().filter(|bean| bean.class == Class::Calcite) {
            quota(calcite, input, reading);
        }
    }
    default_engine(beans, source, reading);
    storage::read(beans, whole_node, reading);
}

/// Undoes what an older configuration, or the user, has set.
fn reset(cell: Cell, line: usize, reading: &mut Reading<'_>) {
    if reading.scenario().set_value(cell).is_some() {
        reading.put(Change { cell, value: None }, line);
    }
}

fn quota(calcite: &Bean, input: &'static Input<Option<Bytes>>, reading: &mut Reading<'_>) {
    let cell = TOP.cell(&input.spec);
    match calcite.properties.get(input.spec.key) {
        Some(field) => {
            if let Some(quota) = long(cell, input.spec.key, field, reading) {
                reading.put(Change { cell, value: Some(Value::Whole(quota)) }, field.line);
            }
        }
        None if calcite.is_whole => _ = reading.put(Change { cell, value: None }, calcite.line),
        None => {}
    }
}

fn expression(field: &Field) -> Option<&str> {
    field.text.strip_prefix("#{")?.strip_suffix('}')
}

/// Says why when there is no value.
fn long(cell: Cell, name: &'static str, field: &Field, reading: &mut Reading<'_>) -> Option<i64> {
    if let Some(number) = expression(field).and_then(arithmetic::evaluate) {
        if number.overflowed {
            let message = text!("`{}` overflows 32 bits and comes to {}.", name, number.value);
            reading.finding(Severity::Error, "int_overflow", field.line, message).detail(text!(
                "Put an `L` after the first number, as in `4L * 1024 * 1024 * 1024`."
            ));
        }
        return Some(number.value);
    }
    let plain = match field.text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => field.text.parse(),
    };
    if field.flaw == Some(Flaw::CutOff) {
        reading.unusable(field.line, text!("`{}` was not read. Its value is cut off.", name));
    } else if field.flaw.is_some() || field.text.contains('{') {
        reading.unusable(
            field.line,
            text!("`{}` was not read. It depends on something that the file does not give.", name),
        );
    } else if plain.is_err() {
        let message = text!("The node does not start: `{}` cannot be {}.", name, field.quoted());
        reading.refused_value(cell, "value_refused", field.line, message).detail(text!(
            "Spring takes a whole number of bytes here, without a unit or separators."
        ));
    }
    plain.ok()
}

/// Spring's words for true.
fn is_on(bean: &Bean, name: &str) -> bool {
    bean.properties.get(name).is_some_and(|field| {
        ["true", "on", "yes", "1", "#{true}"].iter().any(|word| field.is(word))
    })
}

/// The engine marked as the default, or else the first in the list, or else H2.
fn default_engine(beans: &[Bean], source: &Source<'_>, reading: &mut Reading<'_>) {
    let engines = || beans.iter().filter(|bean| matches!(bean.class, Class::Calcite | Class::H2));
    let mut marked = engines().filter(|bean| is_on(bean, "default"));
    let (first_marked, second_marked) = (marked.next(), marked.next());
    if let Some(second) = second_marked {
        let message = text!("The node does not start: two SQL engines are marked as the default.");
        reading.finding(Severity::Refusal, "two_default_engines", second.line, message);
    }
    let is_listed = source.bare_text().contains("ueryEnginesConfiguration");
    match first_marked.or(engines().find(|bean| is_listed && bean.is_whole)) {
        Some(default) if default.class == Class::Calcite => {
            reading.put(TOP.change(&SQL_ENGINE, SqlEngine::Calcite), default.line);
            reading.put(TOP.change(&CALCITE_DEFAULT, first_marked.is_some()), default.line);
        }
        Some(default) => {
            let why =
                text!("H2 is the default here, but a query or a connection can choose Calcite.");
            assume_h2(default.line, why, reading);
        }
        None if engines().next().is_none() && !reading.is_given(TOP.cell(&SQL_ENGINE.spec)) => {
            if let Some(node) = beans.iter().find(|bean| bean.class == Class::Node) {
                let why = text!(
                    "No SQL engine is configured, so H2 runs if `ignite-indexing` is installed."
                );
                assume_h2(node.line, why, reading);
            }
        }
        None => {}
    }
}

/// A plan of Calcite's shows which engine runs the queries, whatever the default.
fn assume_h2(line: usize, why: Text, reading: &mut Reading<'_>) {
    if !origins::has_any(reading.scenario().top()) {
        reading.put(TOP.change(&SQL_ENGINE, SqlEngine::H2), line).assumed(why);
    }
}
