//! A report for programs. Values are in base units, and an unlimited one is `null`.

use serde::{Serialize, Serializer};

use super::{Assessment, Fix};
use crate::quantity::Quantity;
use crate::sheet::{Change, Figure, Finding, Place, TradeOff};
use crate::text::Text;

/// A JSON object whose keys keep their order.
pub struct Object<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Bytes(bytes) => serializer.serialize_u128(bytes.0),
            Self::Count(count) => serializer.serialize_i128(count),
            Self::Fraction(real) | Self::Real(real) => serializer.serialize_f64(real),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Word(word) => serializer.serialize_str(word),
            Self::Unlimited => serializer.serialize_none(),
        }
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize)]
pub struct JsonReport<'a> {
    sheet: &'static str,
    versions: &'static str,
    link: String,
    fits: bool,
    outcome: &'static str,
    verdict: String,
    missing: Vec<String>,
    survives_losing_a_node: Option<bool>,
    first_limit_month: Option<u64>,
    forecast: &'a [Text],
    unchecked: &'a [Text],
    inputs: Object<String>,
    figures: Object<JsonFigure<'a>>,
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
struct JsonFigure<'a> {
    value: Quantity,
    text: String,
    label: String,
    basis: &'static str,
    working: &'a Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a Text>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rests_on_placeholder: bool,
}

#[derive(Serialize)]
pub struct JsonFinding<'a> {
    id: String,
    severity: &'static str,
    message: &'a Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine_error: Option<&'a Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Object<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_fix: Option<&'a Text>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trade_offs: Vec<JsonTradeOff<'a>>,
}

#[derive(Serialize)]
struct JsonTradeOff<'a> {
    name: &'a Text,
    changes: Object<String>,
}

impl Assessment {
    pub fn json(&self) -> JsonReport<'_> {
        let Self { scenario, report, .. } = self;
        let inputs = scenario.cells().into_iter().filter_map(|cell| {
            let derived = scenario.item(cell.scope)?.derived_value(cell.input);
            let value = scenario.set_value(cell).or(derived.as_ref())?;
            Some((cell.key(), cell.input.spell(value, Place::Link)))
        });
        JsonReport {
            sheet: scenario.sheet.id,
            versions: scenario.sheet.versions,
            link: self.link(),
            fits: report.fits(),
            outcome: report.outcome().id(),
            verdict: report.verdict().to_string(),
            missing: report.missing.iter().map(|cell| cell.key()).collect(),
            survives_losing_a_node: report.forecast.survives_losing_a_node,
            first_limit_month: report.forecast.first_limit_month,
            forecast: &report.forecast.lines,
            unchecked: &report.unchecked,
            inputs: Object(inputs.collect()),
            figures: Object(report.figures.iter().map(figure).collect()),
            findings: self.findings().map(finding).collect(),
        }
    }
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is a string") + "\n"
}

fn figure(figure: &Figure) -> (String, JsonFigure<'_>) {
    let fields = JsonFigure {
        value: figure.value,
        text: figure.shown(),
        label: figure.label(),
        basis: figure.basis.word(),
        working: &figure.working,
        note: figure.note.as_ref(),
        rests_on_placeholder: figure.rests_on_placeholder,
    };
    (figure.id(), fields)
}

pub fn finding<'a>((finding, fix): (&'a Finding, Option<&'a Fix>)) -> JsonFinding<'a> {
    let pairs = |changes: &[Change]| Object(changes.iter().map(Change::pair).collect());
    let trade_off = |it: &'a TradeOff| JsonTradeOff { name: &it.name, changes: pairs(&it.changes) };
    JsonFinding {
        id: finding.id(),
        severity: finding.severity.word(),
        message: &finding.message,
        detail: finding.detail.as_ref(),
        engine_error: finding.engine_error.as_ref(),
        fix: fix.and_then(Fix::changes).map(pairs),
        no_fix: fix.and_then(Fix::why_none),
        trade_offs: finding.trade_offs.iter().map(trade_off).collect(),
    }
}
