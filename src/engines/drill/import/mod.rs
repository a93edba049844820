//! The files and query results that Drill's admins paste.

mod alter;
mod boot;
mod deployment;
mod environment;
mod explain;
mod messages;
mod option_tables;
mod plan;
mod plan_json;
mod plan_text;
mod profile;
mod profile_json;
mod summary;
mod system_tables;
mod workload;

pub use messages::MESSAGES;
pub use workload::GATHERER;

use super::inputs::form::CLASS;
use super::inputs::option::OptionSpec;
use super::inputs::options::ALL;
use crate::import::{Reader, Reading};
use crate::sheet::{Cell, Change, Scope};

/// What a Drillbit reports beats what its files say, and statements change what it reported.
pub static READERS: &[Reader] = &[
    Reader {
        kind: "drill-env.sh",
        command: "grep -v '^#' \"$DRILL_HOME/conf/drill-env.sh\"",
        precedence: 10,
        recognise: environment::recognise,
        read: environment::read,
    },
    Reader {
        kind: "drill-override.conf",
        command: "cat \"$DRILL_HOME/conf/drill-override.conf\"",
        precedence: 10,
        recognise: boot::recognise,
        read: boot::read,
    },
    deployment::CONTAINERS,
    deployment::ON_YARN,
    Reader {
        kind: "sys.memory",
        command: "SELECT * FROM sys.memory;",
        precedence: 20,
        recognise: system_tables::recognise_memory,
        read: system_tables::read_memory,
    },
    Reader {
        kind: "sys.drillbits",
        command: "SELECT * FROM sys.drillbits;",
        precedence: 21,
        recognise: system_tables::recognise_drillbits,
        read: system_tables::read_drillbits,
    },
    Reader {
        kind: "sys.options",
        command: "SELECT name, val, optionScope FROM sys.options;",
        precedence: 30,
        recognise: option_tables::recognise,
        read: option_tables::read,
    },
    Reader {
        kind: "ALTER statements",
        command: "grep -i 'ALTER S' your-setup.sql",
        precedence: 30,
        recognise: alter::recognise,
        read: alter::read,
    },
    Reader {
        kind: "EXPLAIN",
        command: "EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR SELECT ...;",
        precedence: 40,
        recognise: explain::recognise,
        read: explain::read,
    },
    Reader {
        kind: "Query profile",
        command: "curl http://localhost:8047/profiles/QUERY_ID.json",
        precedence: 40,
        recognise: profile::recognise,
        read: profile::read,
    },
];

fn first_class() -> Scope {
    Scope::TOP.item(&CLASS, 1)
}

/// Drill ignores the case of option names.
fn option_named(name: &str) -> Option<&'static OptionSpec> {
    ALL.iter().copied().find(|option| option.name().eq_ignore_ascii_case(name.trim()))
}

/// Returns an input to its default, and says so only if that changes it.
fn unset(reading: &mut Reading<'_>, cell: Cell, line: usize) {
    if reading.scenario().set_value(cell).is_some() {
        reading.put(Change { cell, value: None }, line);
    }
}
