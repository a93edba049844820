//! Two scenarios of one sheet side by side.

use serde::{Deserialize, Serialize};

use crate::chart::Measure;
use crate::quantity::Quantity;
use crate::sheet::{Cell, Figure, Report, Scenario, Scope, Verdict};

const ABSENT: &str = "–";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Here and in each row, the pinned scenario comes first.
    pub verdicts: [Verdict; 2],
    pub fits: [bool; 2],
    pub inputs: Vec<Row>,
    pub figures: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub key: String,
    pub label: String,
    pub texts: [String; 2],
    /// In base units, where there is a number.
    pub values: [Option<f64>; 2],
    pub differs: bool,
    /// `+2 GiB (+25%)`. Empty unless two numbers differ.
    pub difference: String,
}

/// What one scenario has for an input or a figure.
#[derive(PartialEq)]
struct Side {
    text: String,
    quantity: Option<Quantity>,
}

impl Comparison {
    /// Lists every figure, and the inputs that either scenario sets.
    pub fn new(pinned: &Scenario, current: &Scenario) -> Self {
        let reports = [pinned.evaluate(), current.evaluate()];
        Self {
            verdicts: reports.each_ref().map(|report| report.verdict()),
            fits: reports.each_ref().map(Report::fits),
            inputs: inputs(pinned, current),
            figures: figures(&reports),
        }
    }
}

fn inputs(pinned: &Scenario, current: &Scenario) -> Vec<Row> {
    let removed = pinned.cells().into_iter().filter(|cell| current.item(cell.scope).is_none());
    let row = |cell: Cell| {
        let row =
            Row::new(cell.key(), cell.label(), [pinned, current].map(|side| input(side, cell)));
        let is_set = [pinned, current].iter().any(|side| side.set_value(cell).is_some());
        let is_in_both = [pinned, current].iter().all(|side| side.item(cell.scope).is_some());
        (is_set || row.differs && is_in_both).then_some(row)
    };
    let cells: Vec<Cell> = current.cells().into_iter().chain(removed).collect();
    let rows_of_item = |cells: &[Cell]| {
        let rows: Vec<Row> = cells.iter().copied().filter_map(row).collect();
        if rows.is_empty() {
            Vec::from_iter(bare_item(cells[0].scope, [pinned, current]))
        } else {
            rows
        }
    };
    cells.chunk_by(|one, next| one.scope == next.scope).flat_map(rows_of_item).collect()
}

/// One row for an item that only one side has, and in which nothing is set.
fn bare_item(scope: Scope, scenarios: [&Scenario; 2]) -> Option<Row> {
    let side = |_| Side { text: "defaults".into(), quantity: None };
    let sides = scenarios.map(|scenario| scenario.item(scope).map(side));
    let key = scope.key("").trim_end_matches('.').into();
    Some(Row::new(key, scope.label(), sides)).filter(|row| row.differs)
}

fn input(scenario: &Scenario, cell: Cell) -> Option<Side> {
    scenario.item(cell.scope)?;
    let value = scenario.value(cell);
    let number = value.as_ref().filter(|value| cell.input.meaning(value).is_none());
    let quantity =
        number.and_then(|value| value.number()).map(|number| cell.input.quantity(number));
    Some(Side { text: cell.input.show(value.as_ref()), quantity })
}

fn figures(reports: &[Report; 2]) -> Vec<Row> {
    let value = |report: &Report, like: &Figure| {
        let is_same = |figure: &&Figure| (figure.spec, figure.scope) == (like.spec, like.scope);
        report.figures.iter().find(is_same).map(|figure| figure.value)
    };
    let [pinned, current] = reports;
    let removed = pinned.figures.iter().filter(|figure| value(current, figure).is_none());
    let row = |figure: &Figure| {
        let side = |value: Quantity| Side { text: value.to_string(), quantity: Some(value) };
        let sides = reports.each_ref().map(|report| value(report, figure).map(side));
        Row::new(figure.id(), figure.label(), sides)
    };
    current.figures.iter().chain(removed).map(row).collect()
}

impl Row {
    fn new(key: String, label: String, sides: [Option<Side>; 2]) -> Self {
        let quantities = sides.each_ref().map(|side| side.as_ref()?.quantity);
        Self {
            key,
            label,
            values: quantities.map(|quantity| quantity?.number()),
            differs: sides[0] != sides[1],
            difference: difference(quantities).unwrap_or_default(),
            texts: sides.map(|side| side.map_or_else(|| ABSENT.into(), |side| side.text)),
        }
    }
}

fn difference([before, after]: [Option<Quantity>; 2]) -> Option<String> {
    let (measure, before, after) = (Measure::of(before?)?, before?.number()?, after?.number()?);
    let gap = Some((after - before).abs()).filter(|&gap| gap > 0.0)?;
    let sign = if after > before { "+" } else { "−" };
    Some(match measure {
        Measure::Fraction => format!("{sign}{} points", Quantity::Real(gap * 100.0)),
        _ if before <= 0.0 => format!("{sign}{}", measure.quantity(gap)),
        _ => format!(
            "{sign}{} ({sign}{})",
            measure.quantity(gap),
            Quantity::Fraction(gap / before).rounded(2)
        ),
    })
}
