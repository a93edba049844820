//! `SHOW LEAVES` and `SHOW AGGREGATORS`. Only counts are kept.

use std::collections::BTreeMap;

use super::{STATE, count, mentions};
use crate::engines::singlestore::inputs::cluster;
use crate::formats::table::{Row, Table};
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::{Input, Scope};
use crate::text;

pub const LEAVES: Reader = Reader {
    kind: "SHOW LEAVES",
    command: "SHOW LEAVES;",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(mentions(source, &LEAF_COLUMNS[1..]) && source.has_table(LEAF_COLUMNS))
    },
    read: read_leaves,
};

pub const AGGREGATORS: Reader = Reader {
    kind: "SHOW AGGREGATORS",
    command: "SHOW AGGREGATORS;",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(
            mentions(source, &AGGREGATOR_COLUMNS[1..]) && source.has_table(AGGREGATOR_COLUMNS),
        )
    },
    read: read_aggregators,
};

const LEAF_COLUMNS: &[&str] = &["State", "Availability_Group"];
const AGGREGATOR_COLUMNS: &[&str] = &["State", "Master_Aggregator"];

fn read_leaves(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| table.has(LEAF_COLUMNS)) {
        let mut on_host: BTreeMap<&str, u64> = BTreeMap::new();
        for row in count_online(table, &cluster::LEAVES, reading) {
            if let Some(host) =
                row.get("Host").filter(|host| host.flaw.is_none() && !host.is_null())
            {
                *on_host.entry(&host.text).or_default() += 1;
            }
        }
        if let Some(groups) = table.rows().filter_map(|row| count(row.get(LEAF_COLUMNS[1])?)).max()
        {
            reading.put(Scope::TOP.change(&cluster::REDUNDANCY, groups.clamp(1, 2)), table.line);
        }
        if let Some(most) = on_host.into_values().max() {
            reading.put(Scope::TOP.change(&cluster::LEAVES_PER_HOST, most), table.line);
        }
    }
}

fn read_aggregators(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| table.has(AGGREGATOR_COLUMNS)) {
        count_online(table, &cluster::AGGREGATORS, reading);
    }
}

fn count_online<'t>(
    table: &'t Table,
    input: &'static Input<u64>,
    reading: &mut Reading<'_>,
) -> Vec<Row<'t>> {
    let is_online = |row: &Row<'_>| row.text("State").eq_ignore_ascii_case("online");
    let (online, others): (Vec<_>, Vec<_>) =
        reading.rows_of(table).into_iter().partition(is_online);
    let taken = reading.put(Scope::TOP.change(input, online.len() as u64), table.line);
    if table.gap.is_some() {
        taken.assumed(text!("Rows of the table may be missing."));
    }
    if let Some(first) = others.first() {
        let all = online.len() + others.len();
        let remark =
            text!("Only the online {} are counted: {} of {}.", input.spec.key, online.len(), all);
        reading.observe(first.line(), remark);
    }
    online
}
