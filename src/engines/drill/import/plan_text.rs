//! The text of `EXPLAIN`: one `FF-OO  Name(...)` for each operator, each before its inputs.

use super::plan::{Node, PlanRead, Role};
use crate::engines::drill::rules::plan::Operator;
use crate::formats::{LineCounter, offset_in};
use crate::quantity::read_real;

/// One operator's part of the text, which ends where the next one's starts.
struct Line<'a> {
    fragment: u32,
    id: u32,
    name: &'a str,
    details: &'a str,
}

impl<'a> Line<'a> {
    /// Reads the operator whose id has its dash at `dash`.
    fn at(text: &'a str, dash: usize) -> Option<(usize, Self)> {
        let is_digit = |c: char| c.is_ascii_digit();
        let start = text[..dash].trim_end_matches(is_digit).len();
        let rest = text[dash + 1..].trim_start_matches(is_digit);
        let (fragment, id) = (&text[start..dash], &text[dash + 1..offset_in(text, rest)]);
        let named = rest.strip_prefix([' ', '\t'])?.trim_start_matches([' ', '\t']);
        let details = named.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = &named[..named.len() - details.len()];
        let is_date = text[..start].ends_with('-');
        let is_operator = !is_date
            && fragment.len() >= 2
            && id.len() >= 2
            && name.starts_with(char::is_uppercase);
        is_operator.then_some((
            start,
            Self { fragment: fragment.parse().ok()?, id: id.parse().ok()?, name, details },
        ))
    }

    fn is_root(&self) -> bool {
        (self.fragment, self.id, self.name) == (0, 0, "Screen")
    }

    fn number_after(&self, label: &str) -> Option<f64> {
        let rest = self.details.split_once(label)?.1;
        read_real(rest.split(|c: char| !c.is_ascii_digit() && !".E".contains(c)).next()?)
    }

    /// How many columns an aggregate groups by.
    fn keys(&self) -> Option<usize> {
        let keys = self.details.strip_prefix("(group=[{")?.split_once('}')?.0;
        Some(keys.split(',').filter(|key| !key.is_empty()).count())
    }

    fn is_exchange(&self) -> bool {
        self.name.ends_with("Exchange")
    }

    fn inputs(&self) -> usize {
        match self.name {
            name if name.ends_with("Scan") || name.starts_with("Unnest") || name == "Values" => 0,
            name if name.contains("Join")
                || ["SetOp", "UnionAll", "UnionDistinct", "Lateral"].contains(&name) =>
            {
                2
            }
            _ => 1,
        }
    }

    fn role(&self) -> Role {
        match self.name {
            "Sort" => Role::Buffered(Operator::Sort),
            "HashAgg" => Role::OnePhaseAggregate,
            "HashJoin" => Role::Buffered(Operator::HashJoin),
            "SetOp" => Role::Buffered(Operator::SetOperation),
            "StreamAgg" if self.keys() == Some(0) => Role::UngroupedAggregate,
            "UnionExchange" | "SingleMergeExchange" => Role::Gather,
            "Writer" => Role::Writer,
            name if name.ends_with("MuxExchange") && !name.contains("DeMux") => Role::Mux,
            _ if self.is_exchange() => Role::Exchange,
            _ if self.inputs() == 0 => {
                Role::Scan(self.number_after("numRowGroups=").map(|groups| (groups as u64).max(1)))
            }
            _ => Role::Other,
        }
    }
}

/// Line breaks do not count: tables, JSON and web pages all treat them differently.
fn lines(text: &str) -> Vec<(usize, Line<'_>)> {
    let mut lines: Vec<_> =
        text.match_indices('-').filter_map(|(dash, _)| Line::at(text, dash)).collect();
    let mut end = text.len();
    for (start, line) in lines.iter_mut().rev() {
        line.details = &text[offset_in(text, line.details).min(end)..end];
        end = *start;
    }
    lines
}

/// Whether the text has the root of a plan or, if that is cut off, an operator that only Drill prints so.
pub fn is_plan(text: &str) -> bool {
    let mut lines = text.match_indices('-').filter_map(|(dash, _)| Line::at(text, dash));
    lines.any(|(_, line)| {
        line.is_root() || line.is_exchange() || matches!(line.name, "HashAgg" | "HashJoin")
    })
}

/// Each plan in the text. The error is the line of one that is cut off.
pub fn read(text: &str) -> Vec<Result<PlanRead, usize>> {
    let (all, mut counter) = (lines(text), LineCounter::new(text));
    let plans = all.chunk_by(|_, (_, next)| !next.is_root()).map(|chunk| {
        let (line, lines): (_, Vec<_>) =
            (counter.at(chunk[0].0), chunk.iter().map(|(_, line)| line).collect());
        whole_tree(&lines).map(|lines| plan(lines, line)).ok_or(line)
    });
    plans.collect()
}

/// The lines up to the last input of the last operator, if all are there.
fn whole_tree<'l, 'a>(lines: &'l [&'l Line<'a>]) -> Option<&'l [&'l Line<'a>]> {
    let mut awaited = 1;
    let last = lines.iter().position(|line| {
        awaited = awaited - 1 + line.inputs();
        awaited == 0
    })?;
    lines[0].is_root().then(|| &lines[..=last])
}

fn plan(lines: &[&Line<'_>], line: usize) -> PlanRead {
    let node = |line: &&Line<'_>| Node {
        fragment: line.fragment,
        id: line.id,
        role: line.role(),
        rows: line.number_after("rowcount = "),
    };
    let mut plan =
        PlanRead { line, nodes: lines.iter().map(node).collect(), ..PlanRead::default() };
    let mut awaiting_right = Vec::new();
    for (position, line) in lines.iter().enumerate() {
        let next_rows = plan.nodes.get(position + 1).and_then(|next| next.rows);
        let joins = |kind: &str| line.name.contains("Join") && line.details.contains(kind);
        plan.has_full_join |= joins("joinType=[full]");
        plan.has_right_join |= joins("joinType=[right]");
        if let Some(keys) = line.keys().filter(|&keys| keys > 0) {
            // Drill costs an aggregate by Calcite's own estimate, not by the `rowcount` that it prints.
            plan.nodes[position].rows =
                next_rows.map(|rows| rows * (1.0 - 0.5_f64.powi(keys as i32)));
        }
        match line.inputs() {
            2 => awaiting_right.push(line.name.contains("Join")),
            0 if awaiting_right.pop() == Some(true) => plan.note_right_side(next_rows),
            _ => {}
        }
        if let Some(first) = first_phase(&lines[position..])
            .filter(|_| plan.nodes[position].role == Role::OnePhaseAggregate)
        {
            for phase in [position, position + first] {
                plan.nodes[phase].role = Role::Buffered(Operator::HashAggregate);
            }
        }
    }
    plan.cost = plan.summed_rows();
    plan
}

/// How far below an aggregate its first phase is: across an exchange, with as many keys.
fn first_phase(lines: &[&Line<'_>]) -> Option<usize> {
    let keys = lines[0].keys()?;
    let distance =
        1 + lines[1..].iter().position(|line| line.name != "Project" && !line.is_exchange())?;
    let is_phase = lines[distance].name == "HashAgg" && lines[distance].keys() == Some(keys);
    (is_phase && lines[1..distance].iter().any(|line| line.is_exchange())).then_some(distance)
}
