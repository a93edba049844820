//! The data regions, the page size and the write-ahead log.

use super::beans::{Bean, Class};
use super::{is_on, long, reset};
use crate::engines::ignite::inputs::{
    CHECKPOINT_BUFFER, DATA_REGIONS, DEFAULT_REGION_NAME, EVICTION, Eviction, MAX_SIZE, PAGE_SIZE,
    PERSISTENCE, REGION, REGION_NAME, WAL_ARCHIVE, WAL_SEGMENT,
};
use crate::import::Reading;
use crate::sheet::{Cell, Change, InputSpec, Scope, Value};
use crate::text;

const TOP: Scope = Scope::TOP;
const DEFAULT_SIZE: &str = "DFLT_DATA_REGION_MAX_SIZE";
static STORAGE: [(&str, &InputSpec); 3] = [
    ("pageSize", &PAGE_SIZE.spec),
    ("walSegmentSize", &WAL_SEGMENT.spec),
    ("maxWalArchiveSize", &WAL_ARCHIVE.spec),
];

/// `whole_node` is the line of a configuration that says all about a node.
pub fn read(beans: &[Bean], whole_node: Option<usize>, reading: &mut Reading<'_>) {
    let of_class = |class| beans.iter().filter(move |bean| bean.class == class);
    let whole_storage = of_class(Class::Storage).find(|bean| bean.is_whole).map(|bean| bean.line);
    let has_read_storage = reading.is_given(TOP.cell(&DATA_REGIONS.spec));
    let whole = whole_storage.or(whole_node.filter(|_| !has_read_storage));
    if let Some(line) = whole {
        STORAGE.iter().for_each(|(_, input)| reset(TOP.cell(input), line, reading));
        reset_region(TOP, line, reading);
        let names: Vec<_> =
            of_class(Class::Region).filter(|it| !it.is_default).filter_map(name).collect();
        keep_only(&names, reading);
    }
    for bean in of_class(Class::Storage) {
        STORAGE.iter().for_each(|(name, input)| size(bean, name, TOP.cell(input), reading));
    }
    let is_lone = of_class(Class::Region).count() == 1 && whole.is_none();
    for bean in of_class(Class::Region) {
        // Ignite refuses a further region without a name.
        let is_default = bean.is_default || name(bean).is_none() && is_lone;
        if let Some(scope) = if is_default { Some(TOP) } else { further(bean, reading) } {
            region(bean, scope, reading);
        }
    }
}

fn name(bean: &Bean) -> Option<&str> {
    let field = bean.properties.get("name").filter(|field| field.flaw.is_none())?;
    let name = field.text.as_str();
    REGION_NAME.spec.check(&Value::Text(name.into())).ok().map(|()| name)
}

fn keep_only(names: &[&str], reading: &mut Reading<'_>) {
    let regions = reading.scenario().top().items(&REGION);
    let gone = regions.filter(|&item| !names.contains(&&*REGION.name_of(item)));
    let gone: Vec<u8> = gone.map(|item| item.index()).collect();
    gone.into_iter().rev().for_each(|index| reading.remove_item(TOP, &REGION, index));
}

/// A region of the same name keeps what the user has entered about its data.
fn further(bean: &Bean, reading: &mut Reading<'_>) -> Option<Scope> {
    let mut regions = reading.scenario().top().items(&REGION);
    let known =
        regions.find(|&item| Some(&*REGION.name_of(item)) == name(bean)).map(|item| item.scope);
    drop(regions);
    if known.is_some() {
        return known;
    }
    let scope = reading.add_item(TOP, &REGION, bean.line)?;
    match name(bean) {
        Some(name) => _ = reading.put(scope.change(&REGION_NAME, Some(name.into())), bean.line),
        None => reading.unusable(bean.line, text!("This region's name was not read. Enter it.")),
    }
    Some(scope)
}

fn size_cell(scope: Scope) -> Cell {
    scope.cell(if scope == TOP { &DATA_REGIONS.spec } else { &MAX_SIZE.spec })
}

fn reset_region(scope: Scope, line: usize, reading: &mut Reading<'_>) {
    let inputs = [&PERSISTENCE.spec, &CHECKPOINT_BUFFER.spec, &EVICTION.spec];
    let name = (scope == TOP).then(|| TOP.cell(&DEFAULT_REGION_NAME.spec));
    for cell in
        inputs.map(|input| scope.cell(input)).into_iter().chain([size_cell(scope)]).chain(name)
    {
        reset(cell, line, reading);
    }
}

fn region(bean: &Bean, scope: Scope, reading: &mut Reading<'_>) {
    if bean.is_whole {
        reset_region(scope, bean.line, reading);
    }
    if let Some(name) = name(bean).filter(|_| scope == TOP) {
        reading.put(TOP.change(&DEFAULT_REGION_NAME, Some(name.into())), bean.line);
    }
    match bean.properties.get("maxSize") {
        Some(field) if !field.text.contains(DEFAULT_SIZE) => {
            size(bean, "maxSize", size_cell(scope), reading)
        }
        Some(field) => _ = reading.put(Change { cell: size_cell(scope), value: None }, field.line),
        None if bean.is_whole => {
            _ = reading.put(Change { cell: size_cell(scope), value: None }, bean.line)
        }
        None => {}
    }
    size(bean, CHECKPOINT_BUFFER.spec.key, scope.cell(&CHECKPOINT_BUFFER.spec), reading);
    if let Some(field) = bean.properties.get(PERSISTENCE.spec.key) {
        let is_known = field.flaw.is_none()
            && (is_on(bean, PERSISTENCE.spec.key) || !field.text.contains('{'));
        match is_known {
            true => _ = reading.put(scope.change(&PERSISTENCE, is_on(bean, PERSISTENCE.spec.key)), field.line),
            false => reading.unusable(
                field.line,
                text!("`persistenceEnabled` was not read. It depends on something that the file does not give."),
            ),
        }
    }
    if let Some(field) = bean.properties.get(EVICTION.spec.key) {
        let written = field.text.to_lowercase();
        match Eviction::ALL.iter().find(|mode| written.contains(mode.word())) {
            Some(&mode) => _ = reading.put(scope.change(&EVICTION, mode), field.line),
            None => reading.unusable(field.line, text!("`pageEvictionMode` was not read.")),
        }
    }
}

fn size(bean: &Bean, name: &'static str, cell: Cell, reading: &mut Reading<'_>) {
    let Some(field) = bean.properties.get(name) else { return };
    if let Some(size) = long(cell, name, field, reading) {
        reading.put(Change { cell, value: Some(Value::Whole(size)) }, field.line);
    }
}
