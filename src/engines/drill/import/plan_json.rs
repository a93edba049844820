//! The JSON of `EXPLAIN`, which has exact row estimates and aggregate phases but no scan splits.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::plan::{Node, PlanRead, Role};
use crate::engines::drill::rules::plan::Operator;
use crate::formats::LineCounter;

pub const MARK: &str = "APACHE_DRILL_PHYSICAL";

#[derive(Deserialize)]
struct Physical {
    graph: Vec<Pop>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pop {
    pop: String,
    /// The fragment in the high half, the operator in the low.
    #[serde(rename = "@id")]
    id: u32,
    cost: Option<Cost>,
    agg_phase: Option<String>,
    join_type: Option<String>,
    right: Option<u32>,
    keys: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Cost {
    Detailed {
        output_row_count: f64,
    },
    /// Before Drill 1.16.
    Rows(f64),
}

impl Pop {
    fn rows(&self) -> Option<f64> {
        self.cost
            .as_ref()
            .map(|&(Cost::Detailed { output_row_count: rows } | Cost::Rows(rows))| rows)
    }

    fn role(&self) -> Role {
        match self.pop.as_str() {
            "external-sort" => Role::Buffered(Operator::Sort),
            "hash-aggregate" if self.agg_phase.as_deref() == Some("PHASE_1of1") => {
                Role::OnePhaseAggregate
            }
            "hash-aggregate" => Role::Buffered(Operator::HashAggregate),
            "hash-join" => Role::Buffered(Operator::HashJoin),
            "set-op" => Role::Buffered(Operator::SetOperation),
            "streaming-aggregate" if self.keys.as_ref().is_none_or(Vec::is_empty) => {
                Role::UngroupedAggregate
            }
            "union-exchange" | "single-merge-exchange" => Role::Gather,
            "parquet-writer" => Role::Writer,
            name if name.ends_with("-mux-exchange") => Role::Mux,
            name if name.ends_with("exchange") => Role::Exchange,
            _ => Role::Other,
        }
    }
}

/// Each whole plan in the text, wherever it starts: it often shares a line with the text plan.
pub fn read(text: &str) -> Vec<PlanRead> {
    let mut lines = LineCounter::new(text);
    let starts: Vec<_> = text
        .match_indices("\"head\"")
        .filter_map(|(at, _)| Some(text[..at].trim_end().strip_suffix('{')?.len()))
        .collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let plans = starts
        .iter()
        .zip(ends)
        .filter_map(|(&start, end)| read_one(&text[start..end], lines.at(start)));
    plans.collect()
}

/// The plan that `text` starts with.
pub fn read_one(text: &str, line: usize) -> Option<PlanRead> {
    Some(plan(&serde_json::Deserializer::from_str(text).into_iter().next()?.ok()?, line))
}

fn plan(physical: &Physical, line: usize) -> PlanRead {
    let node = |pop: &Pop| Node {
        fragment: pop.id >> 16,
        id: pop.id & 0xffff,
        role: pop.role(),
        rows: pop.rows(),
    };
    let mut plan =
        PlanRead { line, nodes: physical.graph.iter().map(node).collect(), ..PlanRead::default() };
    let rows: BTreeMap<_, _> = physical.graph.iter().map(|pop| (pop.id, pop.rows())).collect();
    for join in physical.graph.iter().filter(|pop| pop.join_type.is_some()) {
        plan.has_full_join |= join.join_type.as_deref() == Some("FULL");
        plan.has_right_join |= join.join_type.as_deref() == Some("RIGHT");
        plan.note_right_side(join.right.and_then(|right| *rows.get(&right)?));
    }
    plan.cost = plan.summed_rows();
    plan
}
