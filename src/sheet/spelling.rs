//! An input's value as text: reading it, checking it and writing it back without loss.

use super::{InputSpec, Kind, Value};
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::text;
use crate::text::Text;

/// Where a value is written, which decides the unit of a bare number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Field,
    /// Also a file or a command.
    Link,
}

impl InputSpec {
    /// `None` is an input left blank or automatic. The error says what is accepted.
    pub fn read(&self, typed: &str, place: Place) -> Result<Option<Value>, Text> {
        let text = typed.trim();
        let is_words = matches!(self.kind, Kind::Text(_));
        let spells = |word| text.is_empty() || !is_words && text.eq_ignore_ascii_case(word);
        if self.blank.is_some_and(|blank| spells("auto") || spells(blank)) {
            return Ok(None);
        }
        let value = self.parse(text, place).ok_or_else(|| self.accepted())?;
        self.check(&value).map(|()| Some(value))
    }

    pub fn check(&self, value: &Value) -> Result<(), Text> {
        let accepted = match (self.kind, value) {
            (Kind::Text(_), Value::Text(words)) if words.chars().any(is_unseen) => {
                return Err(text!("It may not hold control characters."));
            }
            (Kind::Text(check), Value::Text(words)) => return check(words),
            (Kind::Count | Kind::Size { .. }, Value::Whole(whole)) => {
                (self.least..=self.most).contains(whole) || self.meaning(value).is_some()
            }
            (Kind::Fraction | Kind::Real, Value::Real(real)) => {
                (self.least as f64..=self.most as f64).contains(real)
            }
            (Kind::Choice(choices), Value::Choice(position)) => {
                usize::from(*position) < choices.len()
            }
            (Kind::Switch, Value::Switch(_)) => true,
            _ => false,
        };
        if accepted { Ok(()) } else { Err(self.accepted()) }
    }

    /// A sentence on what can be entered.
    pub fn accepted(&self) -> Text {
        let bound = |bound: i64| match self.kind {
            Kind::Size { .. } => Quantity::Bytes(Bytes(bound.unsigned_abs().into())),
            Kind::Fraction => Quantity::Fraction(bound as f64),
            _ => bound.into(),
        };
        let (least, most) = (bound(self.least), bound(self.most));
        let mut accepted = match self.kind {
            Kind::Count => text!("a whole number from {} to {}", least, most),
            Kind::Size { .. } => text!("a size from {} to {}, such as 512M or 8G", least, most),
            Kind::Fraction => text!("a share from {} to {}, such as 5% or 0.05", least, most),
            Kind::Real => text!("a number from {} to {}", least, most),
            Kind::Switch => text!("true or false"),
            Kind::Choice(choices) => {
                text!("one of {}", Text::list(choices.iter().map(|(word, _)| text!("{}", *word))))
            }
            Kind::Text(_) => text!("text"),
        };
        if let Some(special) = self.special {
            accepted = text!("{}, or {} for {}", accepted, special.highest, special.meaning);
        }
        match self.blank {
            Some(blank) => text!("Enter {}, or nothing for “{}”.", accepted, blank),
            None => text!("Enter {}.", accepted),
        }
    }

    /// The same for a link or a command, where no field shows a bare number's unit.
    pub fn accepted_in_link(&self) -> Text {
        match self.kind {
            Kind::Size { bare: Unit::Byte, .. } => {
                text!("{} A bare number is in bytes.", self.accepted())
            }
            Kind::Size { bare, .. } => {
                text!("{} A bare number is in {}.", self.accepted(), bare.symbol())
            }
            _ => self.accepted(),
        }
    }

    /// Text that `read` turns back into exactly `value`.
    pub fn spell(&self, value: &Value, place: Place) -> String {
        match (self.kind, value, place) {
            (Kind::Size { field, .. }, &Value::Whole(size @ 1..), _) => {
                let size = Bytes(size as u128);
                if place == Place::Link { size.compact() } else { spell_size(size, field) }
            }
            (_, &Value::Whole(whole), Place::Field) => Decimal::whole(whole.into()).grouped(),
            (_, Value::Whole(whole), Place::Link) => whole.to_string(),
            (Kind::Fraction, &Value::Real(share), Place::Field) => {
                Decimal::shortest(share).shifted(2).plain() + "%"
            }
            (_, &Value::Real(real), _) => Decimal::shortest(real).plain(),
            (_, Value::Switch(on), _) => on.to_string(),
            (_, &Value::Choice(position), _) => self.choice(position).0.into(),
            (_, Value::Text(words), _) => words.to_string(),
        }
    }

    /// For people, with its unit or meaning: `8 GiB`, `0 (no limit)`, `auto`.
    pub fn show(&self, value: Option<&Value>) -> String {
        let Some(value) = value else {
            return self.blank.unwrap_or_default().into();
        };
        let spelled = self.spell(value, Place::Field);
        match (self.meaning(value), self.kind, value) {
            (Some(meaning), ..) => format!("{spelled} ({meaning})"),
            (_, Kind::Size { .. }, &Value::Whole(size)) => {
                let size = Bytes(size as u128);
                let unit = size.natural_unit();
                let spelled = spell_size(size, unit);
                if spelled.ends_with('B') { spelled } else { spelled + " " + unit.symbol() }
            }
            (_, _, &Value::Choice(position)) => self.choice(position).1.into(),
            _ => spelled,
        }
    }

    /// A number in base units as this input's kind of quantity.
    pub fn quantity(&self, number: f64) -> Quantity {
        match self.kind {
            Kind::Size { .. } => Quantity::Bytes(Bytes(number as u128)),
            Kind::Fraction => Quantity::Fraction(number),
            Kind::Real => Quantity::Real(number),
            _ => Quantity::Count(number as i128),
        }
    }

    /// A number in base units as a value of this numeric input.
    pub fn value_at(&self, number: f64) -> Value {
        match self.usual {
            Value::Real(_) => Value::Real(number),
            _ => Value::Whole(number.round() as i64),
        }
    }

    fn choice(&self, position: u8) -> (&'static str, &'static str) {
        match self.kind {
            Kind::Choice(choices) => choices[usize::from(position)],
            _ => ("", ""),
        }
    }

    fn parse(&self, text: &str, place: Place) -> Option<Value> {
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        match self.kind {
            Kind::Text(_) => Some(Value::Text(text.into())),
            Kind::Switch if is("true") || is("on") => Some(Value::Switch(true)),
            Kind::Switch => (is("false") || is("off")).then_some(Value::Switch(false)),
            Kind::Choice(choices) => {
                Some(Value::Choice(choices.iter().position(|(word, _)| is(word))? as u8))
            }
            _ => {
                let (number, suffix) = Decimal::read(text)?;
                self.parse_number(number, suffix.trim_start(), place)
            }
        }
    }

    fn parse_number(&self, number: Decimal, suffix: &str, place: Place) -> Option<Value> {
        let whole = |number: i128| i64::try_from(number).ok().map(Value::Whole);
        let size = |unit: Unit| whole(number.times(unit.size().0 as i128)?.0);
        let count =
            |power: i32| whole(number.shifted(power).times(1).filter(|(_, exact)| *exact)?.0);
        match (self.kind, suffix) {
            (Kind::Size { field, bare }, "") => count(0)
                .filter(|value| self.meaning(value).is_some())
                .or_else(|| size(if place == Place::Field { field } else { bare })),
            (Kind::Size { .. }, _) => size(Unit::read(suffix)?),
            (Kind::Count, _) if suffix.is_empty() || suffix == self.suffix => count(0),
            (Kind::Count, "k" | "K") => count(3),
            (Kind::Count, "m" | "M") => count(6),
            (Kind::Fraction | Kind::Real, "") => Some(Value::Real(number.to_f64())),
            (Kind::Fraction, "%") => Some(Value::Real(number.shifted(-2).to_f64())),
            _ => None,
        }
    }
}

/// A bare number when `unit` gives a short one, and else a whole number with its own unit.
fn spell_size(size: Bytes, unit: Unit) -> String {
    let thousandths = size.0 * 1000;
    if thousandths.is_multiple_of(unit.size().0) {
        return Decimal::whole((thousandths / unit.size().0) as i128).shifted(-3).grouped();
    }
    let (count, unit) = size.in_whole_units();
    Decimal::whole(count as i128).grouped() + " " + unit.symbol()
}

/// What would steer a terminal, or turn the text around it.
fn is_unseen(character: char) -> bool {
    character.is_control() && !character.is_ascii_whitespace()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
