//! What a SingleStore admin can paste.

mod activities;
mod cnf;
mod deployment;
mod explain;
mod messages;
mod nodes;
mod plancache;
mod pools;
mod schema;
mod status;
mod variables;
mod workload;

pub use messages::MESSAGES;

use super::inputs::query;
use crate::formats::Field;
use crate::import::workload::{Query, Workload};
use crate::import::{Reader, Reading, Source};
use crate::quantity::{Bytes, Decimal, Unit};
use crate::sheet::{Cell, Mark, Scope};

/// Dumps of the present state come first, then statements that change it, then measurements,
/// which are compared with both.
const STATE: u8 = 0;
const STATEMENT: u8 = 1;
const MEASUREMENT: u8 = 2;

pub static READERS: &[Reader] = &[
    variables::SHOWN,
    cnf::FILE,
    deployment::OPERATOR,
    deployment::TOOLBOX,
    deployment::CONTAINERS,
    variables::STATEMENTS,
    status::MEMORY,
    nodes::LEAVES,
    nodes::AGGREGATORS,
    workload::STATUS,
    workload::QUEUE,
    pools::TABLE,
    pools::STATEMENTS,
    schema::STATEMENTS,
    explain::PLAN,
    activities::ROWS,
    plancache::PLANS,
];

fn first_class() -> Scope {
    Scope::TOP.item(&query::CLASS, 1)
}

/// A quick test that saves reading a large text in every format.
fn mentions(source: &Source<'_>, words: &[&str]) -> bool {
    let text = source.text().to_ascii_lowercase();
    words.iter().any(|word| text.contains(&word.to_ascii_lowercase()))
}

/// Whether the user or a file has given the value, now or earlier, and not merely suggested it.
fn is_stated(cell: Cell, reading: &Reading<'_>) -> bool {
    let scenario = reading.scenario();
    scenario.set_value(cell).is_some() && !scenario.has_mark(cell, Mark::Assumed)
}

/// A plan's counts replace a number of connections that was only suggested.
fn follow_plan(class: Scope, line: usize, reading: &mut Reading<'_>) {
    if reading.scenario().has_mark(class.cell(&query::CONNECTIONS.spec), Mark::Assumed) {
        reading.put(class.change(&query::CONNECTIONS, None), line);
    }
}

/// The engine prints counts without a point, so `14.540` is a spreadsheet's thousands or damage.
fn count(field: &Field) -> Option<u64> {
    let (number, rest) = Decimal::read(&field.text).filter(|_| field.flaw.is_none())?;
    u64::try_from(number.times(1)?.0).ok().filter(|_| rest.is_empty() && !field.text.contains('.'))
}

/// `SHOW STATUS` puts the change since its last run before the unit: `4050.8 (+363.6) MB`.
fn size(field: &Field, usual: Unit) -> Option<Bytes> {
    let (number, rest) = Decimal::read(&field.text).filter(|_| field.flaw.is_none())?;
    let unit = match rest.rsplit(')').next()?.trim() {
        "" => usual,
        written => Unit::read(written)?,
    };
    let size = u128::try_from(number.times(unit.size().0 as i128)?.0).ok()?;
    Some(Bytes(size)).filter(|&size| size <= Bytes::LIMIT)
}

/// Whether a name from a file is safe to show: no host or password looks like this.
fn is_identifier(name: &str) -> bool {
    name.len() <= 80 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

/// SingleStore's tables of queries have no times.
fn workload_of(queries: &[Query], line: usize) -> Workload<'_> {
    Workload { group: &query::CLASS, concurrency: &query::CONCURRENCY, queries, logged: &[], line }
}
