//! `EXPLAIN PLAN`: the operators that hold rows. Each plan becomes a class of queries.

mod rows;
mod tree;

use super::tables::{self, Column, Table, origins};
use crate::engines::ignite::inputs::{
    CALL_COUNT, CALLS, CLASS, GROUPING_SETS, GROUPS, INPUTS, KIND, LIMIT, OFFSET, OPERATOR,
    PLACEMENT, Placement, ROWS, SQL_ENGINE, SqlEngine,
};
use crate::engines::ignite::rules::columns::Type;
use crate::engines::ignite::rules::operator::{Calls, Kind};
use crate::import::{Match, Reading, Source};
use crate::sheet::{Change, Scope};
use crate::text;
use tree::Step;

const H2_WARNINGS: [&str; 4] =
    ["WARN", "Long running query", "Query execution is too long", "big result set"];
const LIST_FUNCTIONS: [&str; 5] =
    ["LISTAGG", "ARRAY_AGG", "ARRAY_CONCAT_AGG", "STRING_AGG", "GROUP_CONCAT"];

fn is_calcite_plan(source: &Source<'_>) -> bool {
    source.lines().any(|(_, line)| tree::split_step(line).is_some())
}

/// H2 answers with the query's text, in which Ignite has renamed the tables.
fn h2_plan_line(source: &Source<'_>) -> Option<usize> {
    let is_h2 = |text: &str| text.contains(" __Z0") || text.contains("__SCAN_ */");
    source.lines().find_map(|(line, text)| is_h2(text).then_some(line))
}

pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(is_calcite_plan(source) || h2_plan_line(source).is_some())
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let plans = match tree::plans(source.lines()) {
        Ok(plans) => plans,
        Err((line, why)) => {
            return reading.refuse(text!(
                "The plan was not read. At line {}, {}",
                line.to_string(),
                why
            ));
        }
    };
    let Some(first) = plans.first() else {
        let line = h2_plan_line(source).unwrap_or_default();
        // A node can run both engines, so a warning about one query says nothing of the others.
        if H2_WARNINGS.iter().any(|words| source.text().contains(words)) {
            return reading.observe(line, text!("H2 ran this query, and no quota binds it."));
        }
        reading.put(Scope::TOP.change(&SQL_ENGINE, SqlEngine::H2), line);
        return reading.observe(
            line,
            text!("This plan is H2's, which no quota binds. Its operators are not read."),
        );
    };
    reading.put(Scope::TOP.change(&SQL_ENGINE, SqlEngine::Calcite), first.line);
    let tables = tables::known(reading);
    let fetches = vec!["iterate".into(), "getAll()".into()];
    let gets_all = reading.choose("fetch", "How does the client read the result?", fetches, 0) == 1;
    for root in &plans {
        let Some(class) = next_class(root.line, reading) else { return };
        let mut walk = Walk { class, tables: &tables, reading, holds_rows: false };
        let result = walk.step(root, false);
        if gets_all || !walk.holds_rows {
            walk.operator(if gets_all { Kind::ResultSet } else { Kind::Scan }, root.line, &result);
        }
    }
}

/// The first plan replaces the first class's operators, and each later one those of the next.
fn next_class(line: usize, reading: &mut Reading<'_>) -> Option<Scope> {
    let mut classes = reading.scenario().top().items(&CLASS).map(|class| class.scope);
    let unread = classes.find(|class| !reading.is_given(class.item(&OPERATOR, 1).cell(&KIND.spec)));
    drop(classes);
    unread.or_else(|| reading.add_item(Scope::TOP, &CLASS, line))
}

/// The rows that a step puts out.
#[derive(Clone, Default)]
struct Flow {
    columns: Vec<Column>,
    rows: Option<u64>,
    is_spread: bool,
}

struct Walk<'w, 'r> {
    class: Scope,
    tables: &'w [Table],
    reading: &'w mut Reading<'r>,
    holds_rows: bool,
}

impl Walk<'_, '_> {
    /// Inputs first, which is the order that rows flow in.
    fn step(&mut self, step: &Step<'_>, is_below_exchange: bool) -> Flow {
        let is_exchange = step.name.ends_with("Exchange");
        let inputs: Vec<Flow> = step
            .inputs
            .iter()
            .map(|input| self.step(input, is_below_exchange || is_exchange))
            .collect();
        self.holder(step, &inputs);

        let is_spread = match step.attribute("distribution") {
            Some(distribution) => !matches!(distribution, "single" | "broadcast"),
            None if inputs.is_empty() => {
                is_below_exchange
                    && !rows::table_of(step, self.tables).is_some_and(|table| table.is_replicated)
            }
            None => inputs.iter().any(|input| input.is_spread),
        };
        let columns: Vec<&[Column]> = inputs.iter().map(|input| &input.columns[..]).collect();
        Flow { columns: rows::output(step, &columns, self.tables), rows: step.rows, is_spread }
    }

    /// Adds the step as an operator if it holds rows.
    fn holder(&mut self, step: &Step<'_>, inputs: &[Flow]) -> Option<()> {
        let kind = kind_of(step)?;
        let mut held = inputs.get(usize::from(step.name.ends_with("Join")))?.clone();
        if kind.is_set_operation() && step.name.starts_with("Map") {
            held.rows = inputs
                .iter()
                .map(|input| input.rows)
                .try_fold(0, |sum: u64, rows| Some(sum.saturating_add(rows?)));
        }
        count_extremes(step, &mut held.columns);
        let scope = self.operator(kind, step.line, &held)?;
        let details = match kind {
            Kind::TopN => self.limit(scope, step),
            Kind::Intersect => vec![scope.change(&INPUTS, inputs.len().max(2) as u64)],
            kind if kind.hashes_groups() => aggregation(scope, kind, step, &held.columns),
            _ => Vec::new(),
        };
        for change in details {
            self.reading.put(change, step.line);
        }
        Some(())
    }

    fn operator(&mut self, kind: Kind, line: usize, held: &Flow) -> Option<Scope> {
        let scope = self.reading.next_item(self.class, &OPERATOR, line)?;
        self.holds_rows = true;
        self.reading.put(scope.change(&KIND, kind), line);
        tables::put_columns(scope, &held.columns, line, self.reading);
        origins::put(scope, &held.columns, line, self.reading);
        let (rows, why) = match held.rows {
            Some(rows) => (
                scope.change(&ROWS, rows.min(ROWS.spec.most as u64)),
                text!("This is the planner's estimate, which can be far off."),
            ),
            None => (
                Change { cell: scope.cell(&ROWS.spec), value: None },
                text!("The plan gives no row counts."),
            ),
        };
        self.reading.put(rows, line).assumed(why);
        if held.is_spread {
            self.reading.put(scope.change(&PLACEMENT, Placement::Spread), line);
        }
        Some(scope)
    }

    fn limit(&mut self, scope: Scope, step: &Step<'_>) -> Vec<Change> {
        let mut changes = Vec::new();
        for (name, input) in [("fetch", &LIMIT), ("offset", &OFFSET)] {
            match step.attribute(name).map(str::parse) {
                Some(Ok(rows)) => changes.push(scope.change(input, rows)),
                Some(Err(_)) => {
                    let unknown = Change { cell: scope.cell(&input.spec), value: None };
                    self.reading
                        .put(unknown, step.line)
                        .assumed(text!("The query gives it as a parameter."));
                }
                None => {}
            }
        }
        changes
    }
}

/// A reduce phase goes with its map phase, as one two-phase aggregate.
fn kind_of(step: &Step<'_>) -> Option<Kind> {
    let lists = || rows::calls(step).any(|(function, _)| LIST_FUNCTIONS.contains(&function));
    Some(match step.name {
        "Sort" if step.attribute("fetch").is_some() => Kind::TopN,
        "Sort" => Kind::Sort,
        "ColocatedHashAggregate" | "MapHashAggregate" | "ReduceHashAggregate" if lists() => {
            Kind::ListAggregate
        }
        "ColocatedHashAggregate" => Kind::HashAggregate,
        "MapHashAggregate" => Kind::TwoPhaseAggregate,
        "HashJoin" => Kind::HashJoin,
        "NestedLoopJoin" => Kind::NestedLoopJoin,
        "Collect" => Kind::Collect,
        name if name.ends_with("SortAggregate") && lists() => Kind::SortListAggregate,
        name if name.ends_with("Spool") => Kind::Spool,
        name if name.ends_with("Minus") => Kind::Except,
        name if name.ends_with("Intersect") => Kind::Intersect,
        _ => return None,
    })
}

fn count_extremes(step: &Step<'_>, input: &mut [Column]) {
    for (_, arguments) in rows::calls(step).filter(|(name, _)| matches!(*name, "MIN" | "MAX")) {
        let column = rows::position_mentioned(arguments).and_then(|at| input.get_mut(at));
        if let Some(origin) = column.and_then(|column| column.origin.as_mut()) {
            origin.extremes += 1;
        }
    }
}

fn aggregation(scope: Scope, kind: Kind, step: &Step<'_>, input: &[Column]) -> Vec<Change> {
    let mut changes = Vec::new();
    if step.attribute("group") == Some("{}") {
        changes.push(scope.change(&GROUPS, Some(1)));
    }
    if let Some(sets) = step.attribute("groups") {
        changes
            .push(scope.change(&GROUPING_SETS, tree::entries(tree::inside(sets)).count() as u64));
    }
    let call = |(function, arguments): (&str, &str)| {
        let type_name = rows::mentioned(arguments, input).map(|column| column.type_name.as_str());
        match function {
            _ if arguments.starts_with("DISTINCT") => Calls::Distinct,
            "COUNT" => Calls::Count,
            "MIN" | "MAX" if type_name.and_then(Type::named) == Some(Type::Latin1Text) => {
                Calls::Text
            }
            "MIN" | "MAX" => Calls::MinMax,
            _ => Calls::Numeric,
        }
    };
    let calls: Vec<Calls> = rows::calls(step).map(call).collect();
    let by_weight = [Calls::Distinct, Calls::Count, Calls::Text, Calls::Numeric, Calls::MinMax];
    let weightiest = by_weight.into_iter().find(|call| calls.contains(call));
    if calls.is_empty() {
        changes.push(scope.change(&CALLS, Calls::None));
    } else if let Some(call) = weightiest.filter(|_| kind != Kind::ListAggregate) {
        changes.extend([scope.change(&CALLS, call), scope.change(&CALL_COUNT, calls.len() as u64)]);
    }
    changes
}
