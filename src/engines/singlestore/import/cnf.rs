//! memsql.cnf. A text may hold those of several nodes, each from its `[server]` on.

use super::variables::{Listed, is_known, node_at, take_all};
use super::{STATE, count, mentions};
use crate::engines::singlestore::inputs::cluster::{AGGREGATORS_PER_HOST, LEAVES_PER_HOST};
use crate::engines::singlestore::inputs::variables::Node;
use crate::formats::Field;
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::Scope;
use crate::text;

pub const FILE: Reader = Reader {
    kind: "memsql.cnf",
    command: "cat /var/lib/memsql/*/memsql.cnf",
    precedence: STATE,
    recognise,
    read,
};

const HEADER: &str = "[server]";
const AGGREGATOR_FLAG: &str = "master_aggregator";
/// Options that MySQL's and MariaDB's files, which have the same header, lack.
const OWN_OPTIONS: [&str; 2] = [AGGREGATOR_FLAG, "transaction_buffer"];
/// The tools give it to a host's aggregator, and the next ones to its leaves.
const FIRST_PORT: u64 = 3306;

/// One node's options.
#[derive(Default)]
struct Section {
    options: Vec<(String, Field)>,
}

impl Section {
    fn get(&self, name: &str) -> Option<&Field> {
        self.options.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    fn port(&self) -> Option<u64> {
        count(self.get("port")?)
    }
}

fn recognise(source: &Source<'_>) -> Match {
    if !mentions(source, super::variables::STEMS) && !mentions(source, &[HEADER]) {
        return Match::No;
    }
    let is_named = source.name.ends_with("memsql.cnf") || mentions(source, &["memsql"]);
    let is_own = |(name, _): (String, Field)| {
        is_known(&name) || OWN_OPTIONS.contains(&name.as_str()) || is_named && name == HEADER
    };
    Match::sure_if(!super::variables::is_list(source) && options(source).any(is_own))
}

/// An option file takes dashes for underscores, quotes around a value and a comment after it.
fn options<'a>(source: &'a Source<'_>) -> impl Iterator<Item = (String, Field)> + 'a {
    source.properties().iter().map(|setting| {
        let value = setting.value.text.split('#').next().unwrap_or_default();
        let value = setting.value.with_text(value.trim().trim_matches(['"', '\'']));
        (setting.key.replace('-', "_").to_ascii_lowercase(), value)
    })
}

fn sections(source: &Source<'_>) -> Vec<Section> {
    let mut sections = vec![Section::default()];
    for (name, value) in options(source) {
        let is_used =
            is_known(&name) || ["port", "basedir", AGGREGATOR_FLAG].contains(&name.as_str());
        if name == HEADER {
            sections.push(Section::default());
        } else if let Some(section) = sections.last_mut().filter(|_| is_used) {
            section.options.push((name, value));
        }
    }
    sections.retain(|section| !section.options.is_empty());
    sections
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let sections = sections(source);
    let mut ports: Vec<_> = sections.iter().filter_map(Section::port).collect();
    ports.sort_unstable();
    ports.dedup();
    let share_a_host = sections.len() > 1 && ports.len() == sections.len();
    let is_any_flagged = sections.iter().any(|section| section.get(AGGREGATOR_FLAG).is_some());
    let heading = node_at(source);
    let node_of = |section: &Section| {
        let by_port = share_a_host && !is_any_flagged && section.port() == Some(FIRST_PORT);
        if section.get(AGGREGATOR_FLAG).is_some() || by_port {
            return Some(Node::Aggregator);
        }
        let by_heading = section.options.first().and_then(|(_, value)| heading(value.line));
        by_heading.or(share_a_host.then_some(Node::Leaf))
    };

    let mut rows = Vec::new();
    for section in &sections {
        let node = node_of(section);
        if section.get("basedir").or(section.get("port")).is_some() {
            let own = node.unwrap_or(Node::Leaf).variables();
            reading.replaces(own.iter().map(|input| Scope::TOP.cell(input)));
        }
        // Within one file the last line counts.
        let mut own: Vec<Listed<'_>> = Vec::new();
        for (name, value) in section.options.iter().filter(|(name, _)| is_known(name)) {
            own.retain(|earlier| earlier.name != name);
            own.push(Listed { name, value, node, id: "" });
        }
        rows.append(&mut own);
    }
    if rows.is_empty() {
        reading
            .observe(0, text!("It sets none of the sheet's variables, so their defaults apply."));
    }
    take_all(&rows, false, reading);
    if share_a_host {
        let is_aggregator = |section: &&Section| node_of(section) == Some(Node::Aggregator);
        let aggregators = sections.iter().filter(is_aggregator).count() as u64;
        count_nodes(sections.len() as u64 - aggregators, aggregators, reading);
    }
}

fn count_nodes(leaves: u64, aggregators: u64, reading: &mut Reading<'_>) {
    let counts = [(&LEAVES_PER_HOST, leaves), (&AGGREGATORS_PER_HOST, aggregators)];
    for (input, nodes) in counts.into_iter().filter(|_| leaves > 0) {
        let why = text!("The files have different ports, so they are taken to be one host's.");
        reading.suggest(Scope::TOP.change(input, nodes), 0).assumed(why);
    }
}
