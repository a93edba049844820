//! The quotas, the default SQL engine and the data regions of a node's configuration.

use super::arithmetic;
use super::beans::{self, Bean, Class};
use crate::engines::ignite::inputs::*;
use crate::engines::ignite::rules::host;
use crate::formats::{Field, Flaw};
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::{Change, Input, Scope, Severity, Value};
use crate::text;

const TOP: Scope = Scope::TOP;

pub fn recognise_spring(source: &Source<'_>) -> Match {
    Match::sure_if(source.xml().is_some_and(|root| !beans::in_spring(root).is_empty()))
}

pub fn read_spring(source: &Source<'_>, reading: &mut Reading<'_>) {
    read(&source.xml().map(beans::in_spring).unwrap_or_default(), source, reading);
}

pub fn recognise_java(source: &Source<'_>) -> Match {
    let text = source.bare_text();
    let is_ignites = ["MemoryQuota", "QueryEngineConfiguration", "DataRegionConfiguration"]
        .iter()
        .any(|word| text.contains(word));
    // A stack trace names setters too, but makes no object and passes no constant.
    let is_code = |bean: &Bean| {
        let is_constant =
            |value: &Field| expression(value).and_then(arithmetic::evaluate).is_some();
        bean.is_whole || bean.properties.iter().any(|setting| is_constant(&setting.value))
    };
    Match::sure_if(is_ignites && beans::in_java(text).iter().any(is_code))
}

pub fn read_java(source: &Source<'_>, reading: &mut Reading<'_>) {
    read(&beans::in_java(source.bare_text()), source, reading);
}

fn read(beans: &[Bean], source: &Source<'_>, reading: &mut Reading<'_>) {
    for calcite in beans.iter().filter(|bean| bean.class == Class::Calcite) {
        quota(calcite, &GLOBAL_QUOTA, reading);
        quota(calcite, &QUERY_QUOTA, reading);
    }
    default_engine(beans, source, reading);
    let regions: Vec<&Bean> = beans.iter().filter(|bean| bean.class == Class::Region).collect();
    if !regions.is_empty() {
        data_regions(
            &regions,
            source.bare_text().contains("efaultDataRegionConfiguration"),
            reading,
        );
    }
}

fn quota(calcite: &Bean, input: &'static Input<Option<Bytes>>, reading: &mut Reading<'_>) {
    let cell = TOP.cell(&input.spec);
    match calcite.properties.get(input.spec.key) {
        Some(field) => {
            if let Some(quota) = long(input.spec.key, field, reading) {
                reading.put(Change { cell, value: Some(Value::Whole(quota)) }, field.line);
            }
        }
        None if calcite.is_whole && !reading.is_given(cell) => {
            reading.put(Change { cell, value: None }, calcite.line);
        }
        None => {}
    }
}

fn expression(field: &Field) -> Option<&str> {
    field.text.strip_prefix("#{")?.strip_suffix('}')
}

/// Says why when there is no value.
fn long(name: &'static str, field: &Field, reading: &mut Reading<'_>) -> Option<i64> {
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
        let message = text!("the node does not start: `{}` cannot be {}.", name, field.quoted());
        reading.finding(Severity::Refusal, "value_refused", field.line, message).detail(text!(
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
        let message = text!("the node does not start: two SQL engines are marked as the default.");
        reading.finding(Severity::Refusal, "two_default_engines", second.line, message);
    }
    let is_listed = source.bare_text().contains("ueryEnginesConfiguration");
    let h2 = TOP.change(&SQL_ENGINE, SqlEngine::H2);
    match first_marked.or(engines().find(|bean| is_listed && bean.is_whole)) {
        Some(default) if default.class == Class::Calcite => {
            reading.put(TOP.change(&SQL_ENGINE, SqlEngine::Calcite), default.line);
            reading.put(TOP.change(&CALCITE_DEFAULT, first_marked.is_some()), default.line);
        }
        Some(default) => {
            reading.put(h2, default.line).assumed(text!(
                "H2 is the default here, but a query or a connection can choose Calcite."
            ));
        }
        None if engines().next().is_none() && !reading.is_given(h2.cell) => {
            if let Some(node) = beans.iter().find(|bean| bean.class == Class::Node) {
                reading.put(h2, node.line).assumed(text!(
                    "No SQL engine is configured, so H2 runs if `ignite-indexing` is installed."
                ));
            }
        }
        None => {}
    }
}

fn data_regions(regions: &[&Bean], has_default_region: bool, reading: &mut Reading<'_>) {
    let line = regions[0].line;
    let persistent: Vec<&Bean> =
        regions.iter().copied().filter(|region| is_on(region, PERSISTENCE.spec.key)).collect();
    reading.put(
        TOP.change(&PERSISTENCE, !persistent.is_empty()),
        persistent.first().map_or(line, |region| region.line),
    );

    if let Some((given, missing)) = total(regions, "maxSize", reading) {
        let unsized_regions = missing + u64::from(!has_default_region);
        let host = reading.scenario().top().get(&HOST_MEMORY);
        let defaults = host.map(host::default_data_region).unwrap_or_default() * unsized_regions;
        let taken = reading.put(TOP.change(&DATA_REGIONS, Some(given + defaults)), line);
        match host {
            _ if unsized_regions == 0 => {}
            Some(_) => {
                _ = taken.assumed(text!(
                    "This counts 20% of the host for each region without `maxSize`, the default \
                     one included."
                ))
            }
            None => {
                _ = taken.assumed(text!(
                    "Add 20% of the host for each region without `maxSize`, the default one \
                     included."
                ))
            }
        }
    }
    if let Some((given, missing)) = total(regions, CHECKPOINT_BUFFER.spec.key, reading) {
        let taken = reading.put(TOP.change(&CHECKPOINT_BUFFER, Some(given)), line);
        if missing as usize > regions.len() - persistent.len() {
            taken.assumed(text!("Add the default buffers of the other persistent regions."));
        }
    }
}

/// The sum of a size over the regions, and how many leave it out. `None` if none can be read.
fn total(regions: &[&Bean], name: &'static str, reading: &mut Reading<'_>) -> Option<(Bytes, u64)> {
    let (mut sum, mut missing) = (Bytes::ZERO, 0);
    for region in regions {
        match region.properties.get(name) {
            Some(field) => sum += Bytes(long(name, field, reading)?.max(0) as u128),
            None => missing += 1,
        }
    }
    (sum > Bytes::ZERO).then_some((sum, missing))
}
