//! An error that the user's system really had. A scenario keeps its kind and numbers, never its
//! text, and it is the verdict until the limit that ran out is raised.

use super::{Cell, Finding, Input, InputSpec, Item, Problem, Report, Scenario, Severity, Value};
use crate::quantity::{Bytes, Quantity, Unit};
use crate::text;
use crate::text::Text;

/// How much a limit is raised when nothing tells the need, the most welcome first.
const RAISES: [f64; 3] = [2.0, 1.5, 1.25];
/// What a known need is given on top, since the work was cut off before its peak.
const MARGIN: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A memory or another limit ran out.
    Limit,
    /// No setting will help.
    Incurable,
    /// Explained when pasted, but not kept.
    Harmless,
}

/// One of an engine's errors. Declare each as a `static`, and list it in the sheet.
#[derive(Clone, Copy)]
pub struct IncidentKind {
    /// The id of its finding, and its key in links behind `error.`.
    pub id: &'static str,
    pub cause: Cause,
    /// One sentence on what ran out. Backticks mark code.
    pub meaning: &'static str,
    pub advice: &'static str,
    pub settings: &'static [&'static str],
    pub carried: &'static [Carried],
    limit: Option<fn(&Incident, Item<'_>) -> Exhausted>,
    explain: Option<fn(&Incident, Item<'_>, &mut Finding)>,
    // The core reaches these two through a kind, so that a sheet without any links neither.
    pub(super) report: fn(&Incident, Item<'_>, &mut Report),
    pub(super) read: fn(&'static Self, &mut Scenario, bool, &str) -> Result<(), Problem>,
}

impl IncidentKind {
    pub const fn new(id: &'static str, cause: Cause, meaning: &'static str) -> Self {
        Self {
            id,
            cause,
            meaning,
            advice: "",
            settings: &[],
            carried: &[],
            limit: None,
            explain: None,
            report: Incident::report,
            read: Self::read_pair,
        }
    }

    /// What to do about it.
    pub const fn advice(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// The settings that govern it, by the engine's names. They need not be inputs.
    pub const fn governed_by(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// The numbers in its message, in order. Links depend on the order.
    pub const fn carries(self, carried: &'static [Carried]) -> Self {
        Self { carried, ..self }
    }

    /// The limit that ran out. Without one, the error stands until it is dismissed.
    pub const fn limit(self, limit: fn(&Incident, Item<'_>) -> Exhausted) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Says more from the numbers, and adds fixes to try before the limit is simply raised.
    pub const fn explain(self, explain: fn(&Incident, Item<'_>, &mut Finding)) -> Self {
        Self { explain: Some(explain), ..self }
    }
}

/// A number in an error's message.
#[derive(Clone, Copy)]
pub struct Carried {
    pub label: &'static str,
    /// Of a size, unless the message has its own after the number. `None` for a count.
    pub unit: Option<Unit>,
    pub input: Option<&'static InputSpec>,
    is_limit: bool,
    is_optional: bool,
}

impl Carried {
    pub const fn count(label: &'static str) -> Self {
        Self { label, unit: None, input: None, is_limit: false, is_optional: false }
    }

    pub const fn size(label: &'static str, unit: Unit) -> Self {
        Self { unit: Some(unit), ..Self::count(label) }
    }

    /// The number is this top-level input's value, unless that is stated.
    pub const fn sets<T>(self, input: &'static Input<T>) -> Self {
        Self { input: Some(&input.spec), ..self }
    }

    /// Not every wording has it, though later numbers may follow. Zero then stands in its place.
    pub const fn if_stated(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The number is what [`Exhausted::in_force`] was when the error happened.
    pub const fn as_the_limit(self) -> Self {
        Self { is_limit: true, ..self }
    }
}

/// How the limit behind an error stands in a scenario.
pub struct Exhausted {
    /// The input that is asked for while the limit is not known.
    pub cell: Cell,
    /// In base units. More is better, and no limit is infinity.
    pub in_force: Option<f64>,
    /// The least that the error's numbers show to be needed.
    pub needed: Option<f64>,
    /// What a raise must fit into, while that is not given.
    pub unknown_room: Option<Cell>,
    is_the_setting: bool,
}

impl Exhausted {
    /// A limit that is one numeric setting. It is not known until it is given, and a special value
    /// such as "no limit" counts as infinity.
    pub fn setting<T>(item: Item<'_>, input: &'static Input<T>) -> Self {
        let number = |value: &Value| match input.spec.meaning(value) {
            Some(_) => Some(f64::INFINITY),
            None => value.number(),
        };
        let in_force = item.set_value(&input.spec).and_then(number);
        Self {
            cell: item.cell(input),
            in_force,
            needed: None,
            unknown_room: None,
            is_the_setting: true,
        }
    }

    /// A limit that follows from several inputs. Its kind's `explain` offers the fixes.
    pub fn derived(cell: Cell, in_force: Option<f64>) -> Self {
        Self { cell, in_force, needed: None, unknown_room: None, is_the_setting: false }
    }

    /// What an unset setting is known to give.
    pub fn or(self, in_force: Option<f64>) -> Self {
        Self { in_force: self.in_force.or(in_force), ..self }
    }

    /// No raise is offered until `room` is known.
    pub fn within(self, room: Cell, is_known: bool) -> Self {
        Self { unknown_room: (!is_known).then_some(room), ..self }
    }

    pub fn needing(self, needed: Option<f64>) -> Self {
        Self { needed, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub kind: &'static IncidentKind,
    /// As the kind lists them. A shorter wording has fewer.
    pub numbers: Vec<Quantity>,
    /// The limit when it was first known, for a message that does not state it.
    pub(super) anchor: Option<f64>,
}

impl Incident {
    pub fn new(kind: &'static IncidentKind, numbers: Vec<Quantity>) -> Self {
        Self { kind, numbers, anchor: None }
    }

    pub fn size(&self, position: usize) -> Option<Bytes> {
        match self.numbers.get(position)? {
            Quantity::Bytes(size) => Some(*size),
            _ => None,
        }
    }

    pub fn count(&self, position: usize) -> Option<u64> {
        match self.numbers.get(position)? {
            Quantity::Count(count) => u64::try_from(*count).ok(),
            _ => None,
        }
    }

    /// The limit at which the error happened.
    pub fn ran_out_at(&self) -> Option<f64> {
        let stated = self.kind.carried.iter().zip(&self.numbers).find(|(kind, _)| kind.is_limit);
        stated.and_then(|(_, number)| number.number()).or(self.anchor)
    }

    pub fn limit(&self, top: Item<'_>) -> Option<Exhausted> {
        Some(self.kind.limit?(self, top))
    }

    /// Whether nothing has yet changed that would keep the error from happening again.
    pub fn stands(&self, top: Item<'_>) -> bool {
        !self.limit(top).is_some_and(|limit| self.is_cured_by(&limit))
    }

    fn is_cured_by(&self, limit: &Exhausted) -> bool {
        let is_raised = |(now, then): (f64, f64)| now > then && now >= limit.needed.unwrap_or(0.0);
        limit.in_force.zip(self.ran_out_at()).is_some_and(is_raised)
    }

    /// The numbers, the settings and the advice, as sentences.
    pub fn detail(&self) -> Text {
        let kind = self.kind;
        let numbers = kind.carried.iter().zip(&self.numbers);
        let numbers = numbers.filter(|(it, number)| !it.is_optional || number.number() > Some(0.0));
        let numbers = numbers.map(|(carried, &number)| text!("{}: {}.", carried.label, number));
        let settings = Text::list(kind.settings.iter().map(|&setting| text!("`{}`", setting)));
        let governed = match kind.cause {
            Cause::Harmless => Some(text!("The line is harmless.")),
            Cause::Incurable => Some(text!("No setting will help.")),
            Cause::Limit => (!kind.settings.is_empty()).then(|| text!("Governed by {}.", settings)),
        };
        let advice = (!kind.advice.is_empty()).then(|| Text::fixed(kind.advice));
        Text::join(" ", numbers.chain(governed).chain(advice))
    }

    /// The error as it stands, with all that its kind can say of it.
    pub fn finding(&self, top: Option<Item<'_>>) -> Finding {
        let severity =
            if self.kind.cause == Cause::Harmless { Severity::Note } else { Severity::Error };
        let mut finding = Finding::new(severity, self.kind.id, Text::fixed(self.kind.meaning));
        finding.is_incident = true;
        finding.detail(self.detail());
        if let Some((explain, top)) = self.kind.explain.zip(top) {
            explain(self, top, &mut finding);
        }
        finding
    }

    fn report(&self, top: Item<'_>, report: &mut Report) {
        let mut finding = self.finding(Some(top));
        match self.limit(top) {
            Some(limit) if self.is_cured_by(&limit) => {
                finding = Finding { is_incident: true, ..self.cured(finding.message) };
                if limit.needed.is_none() {
                    report.not_checked(text!("whether the limit that ran out is now high enough"));
                }
            }
            Some(limit) if limit.in_force.is_none() => report.ask_for(limit.cell),
            Some(Exhausted { unknown_room: Some(room), .. }) => report.ask_for(room),
            Some(limit) if limit.is_the_setting => self.offer_raises(&limit, &mut finding),
            _ => {}
        }
        report.add(finding);
    }

    fn cured(&self, meaning: Text) -> Finding {
        let message = text!("The limit behind a pasted error has been raised since.");
        let mut finding = Finding::new(Severity::Note, self.kind.id, message);
        finding.detail(meaning);
        finding
    }

    fn offer_raises(&self, limit: &Exhausted, finding: &mut Finding) {
        let Some(failed) = self.ran_out_at().or(limit.in_force).filter(|at| at.is_finite()) else {
            return;
        };
        let raised = RAISES.map(|factor| failed * factor);
        let targets = match limit.needed {
            Some(needed) => vec![(needed * MARGIN).max(raised[RAISES.len() - 1])],
            None => raised.to_vec(),
        };
        for target in targets {
            finding.try_setting(&[limit.cell.at(limit.cell.input.round_up(target))]);
        }
    }
}

impl Scenario {
    /// Keeps an error, in place of an earlier one of its kind.
    pub fn record(&mut self, incident: Incident) {
        self.dismiss(incident.kind.id);
        self.incidents_mut().push(incident);
    }

    pub fn dismiss(&mut self, id: &str) {
        self.incidents_mut().retain(|incident| incident.kind.id != id);
    }

    /// Takes each limit as it is now for the one at which its error happened, unless that is known.
    /// Call it when the user has finished giving a value.
    pub fn anchor_incidents(&mut self) {
        for position in 0..self.top().incidents().len() {
            let incident = &self.top().incidents()[position];
            if incident.ran_out_at().is_none() {
                let in_force = incident.limit(self.top()).and_then(|limit| limit.in_force);
                self.incidents_mut()[position].anchor = in_force.filter(|limit| limit.is_finite());
            }
        }
    }

    /// Whether `changed` has less of a limit that ran out, and too little to cure its error.
    pub fn loses_ground_in(&self, changed: &Self) -> bool {
        self.top().incidents().iter().any(|incident| {
            let in_force = |scenario: &Self| incident.limit(scenario.top())?.in_force;
            in_force(changed) < in_force(self) && incident.stands(changed.top())
        })
    }
}
