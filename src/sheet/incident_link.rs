//! A pasted error in a link: `error.ID=9.7G 9G` has its numbers, and `error.ID.limit=1073741824`
//! the limit at which it happened, where the message does not state that.

use super::{Carried, Incident, IncidentKind, Input, Place, Problem, Scenario};
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::text;
use crate::text::Text;

pub(super) const PREFIX: &str = "error.";
const ANCHOR: &str = ".limit";
/// The value that dismisses an error on the command line.
const DISMISSED: &str = "false";

/// `name` is the key without its prefix.
pub(super) fn read(scenario: &mut Scenario, name: &str, value: &str) -> Result<(), Problem> {
    let id = name.strip_suffix(ANCHOR).unwrap_or(name);
    let kind = scenario.sheet.incident_kind(id).ok_or(Problem::UnknownKey)?;
    (kind.read)(kind, scenario, id != name, value)
}

impl IncidentKind {
    pub(super) fn read_pair(
        &'static self,
        scenario: &mut Scenario,
        is_anchor: bool,
        value: &str,
    ) -> Result<(), Problem> {
        let known = scenario.top().incidents().iter().find(|incident| incident.kind == self);
        let mut incident = known.cloned().unwrap_or_else(|| Incident::new(self, Vec::new()));
        if is_anchor {
            let anchor = Decimal::read(value).filter(|(_, rest)| rest.is_empty());
            let anchor = anchor.map(|(number, _)| number.to_f64()).filter(|it| it.is_finite());
            incident.anchor =
                Some(anchor.ok_or_else(|| Problem::Refused(text!("Give a number.")))?);
        } else if value == DISMISSED {
            scenario.dismiss(self.id);
            return Ok(());
        } else if value.split_whitespace().count() > self.carried.len() {
            return Err(Problem::Refused(text!("This error has {} numbers.", self.carried.len())));
        } else {
            let numbers = self.carried.iter().zip(value.split_whitespace()).map(number);
            incident.numbers = numbers.collect::<Result<_, _>>().map_err(Problem::Refused)?;
        }
        scenario.record(incident);
        Ok(())
    }
}

fn number((carried, word): (&Carried, &str)) -> Result<Quantity, Text> {
    let input = match carried.unit {
        Some(_) => Input::size("", "", Bytes::ZERO, Unit::Byte).range(0, i64::MAX).spec,
        None => Input::count("", "", 0).range(0, i64::MAX).spec,
    };
    let value = input.read(word, Place::Link)?.and_then(|value| value.number());
    Ok(input.quantity(value.unwrap_or_default()))
}

pub(super) fn pairs(incident: &Incident) -> impl Iterator<Item = (String, String)> {
    let key = [PREFIX, incident.kind.id].concat();
    let spelled = |number: &Quantity| match number {
        Quantity::Bytes(size) => size.compact(),
        other => Decimal::shortest(other.number().unwrap_or_default()).plain(),
    };
    let numbers: Vec<String> = incident.numbers.iter().map(spelled).collect();
    let anchor =
        incident.anchor.map(|limit| (key.clone() + ANCHOR, Decimal::shortest(limit).plain()));
    [(key, numbers.join(" "))].into_iter().chain(anchor)
}
