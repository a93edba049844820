//! What can be pasted: configuration, JVM flags, tables, plans and error messages.

mod configuration;
mod deployment;
mod flags;
mod messages;
mod other_products;
mod plan;
mod tables;

pub use messages::MESSAGES;

use crate::import::Reader;

pub static READERS: &[Reader] = &[
    Reader {
        kind: "Spring XML",
        command: "cat $IGNITE_HOME/config/default-config.xml   # or the file given to ignite.sh",
        precedence: 0,
        recognise: configuration::recognise_spring,
        read: configuration::read_spring,
    },
    Reader {
        kind: "Java configuration",
        command: "grep -rh -B5 -A10 'new CalciteQueryEngineConfiguration' src",
        precedence: 1,
        recognise: configuration::recognise_java,
        read: configuration::read_java,
    },
    Reader {
        kind: "JVM flags",
        command: "jcmd org.apache.ignite.startup.cmdline.CommandLineStartup VM.flags",
        precedence: 2,
        recognise: flags::recognise,
        read: flags::read,
    },
    deployment::CONTAINERS,
    other_products::LOOK_ALIKES,
    Reader {
        kind: "CREATE TABLE",
        command: "grep -rih -A50 -E 'CREATE (TABLE|INDEX)' --include='*.sql' .",
        precedence: 3,
        recognise: tables::recognise,
        read: tables::read,
    },
    Reader {
        kind: "EXPLAIN PLAN",
        command: "EXPLAIN PLAN FOR SELECT ...;",
        precedence: 4,
        recognise: plan::recognise,
        read: plan::read,
    },
];
