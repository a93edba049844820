//! `ALTER SYSTEM`, `ALTER SESSION`, `SET` and `RESET`, with Drill's strictly typed literals.

use super::{first_class, option_named, unset};
use crate::engines::drill::advice::export::{ALL_DEFAULT, CLASS_HEADING};
use crate::engines::drill::inputs::form::CLASS;
use crate::engines::drill::inputs::option::{Legal, OptionSpec};
use crate::engines::drill::inputs::options::ALL;
use crate::engines::drill::model::Model;
use crate::formats::Field;
use crate::formats::sql::{Statement, TokenKind, Tokens};
use crate::import::{Match, Reading, Source};
use crate::quantity::{Bytes, read_real};
use crate::sheet::{Cell, Group, Scope, Severity, Value};
use crate::text;
use crate::text::Text;

/// The prefixes of Drill's options, including those without bearing on sizing.
const FAMILIES: [&str; 4] = ["planner.", "exec.", "drill.", "store."];

struct Alter<'a> {
    in_session: bool,
    is_reset: bool,
    /// `ALL` for every option.
    name: Field,
    literal: Tokens<'a>,
}

impl<'a> Alter<'a> {
    fn read(statement: &'a Statement) -> Option<Self> {
        let mut tokens = statement.tokens();
        let in_session = !tokens.eat("ALTER SYSTEM");
        tokens.eat("ALTER SESSION");
        let is_reset = tokens.eat("RESET");
        (is_reset || tokens.eat("SET")).then_some(())?;
        let name = tokens.name()?;
        Some(Self { in_session, is_reset, name, literal: tokens })
    }
}

pub fn recognise(source: &Source<'_>) -> Match {
    let names = source
        .statements()
        .iter()
        .filter_map(Alter::read)
        .map(|alter| alter.name.text.to_ascii_lowercase());
    let is_drills =
        names.into_iter().any(|name| FAMILIES.iter().any(|family| name.starts_with(family)));
    let resets_all = || {
        source
            .statements()
            .iter()
            .any(|statement| statement.tokens().starts_with("ALTER SYSTEM RESET ALL"))
    };
    if is_drills || source.text().contains(ALL_DEFAULT) {
        Match::Sure
    } else {
        Match::possible_if(resets_all())
    }
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let headings = class_headings(source);
    for alter in source.statements().iter().filter_map(Alter::read) {
        let (line, above) =
            (alter.name.line, headings.partition_point(|&(line, _)| line < alter.name.line));
        let class = headings[..above].last().map_or(first_class(), |&(_, class)| class);
        let cell = |option: &'static OptionSpec| {
            if alter.in_session { class.cell(&option.session) } else { option.system_cell() }
        };
        match option_named(&alter.name.text) {
            Some(option) if alter.is_reset => unset(reading, cell(option), line),
            Some(option) => set(option, &alter, cell(option), reading),
            None if alter.is_reset && alter.name.is("ALL") => {
                ALL.iter().for_each(|option| unset(reading, cell(option), line))
            }
            None => unknown(&alter.name, reading),
        }
    }
}

/// The lines at which an export starts each class's statements.
fn class_headings(source: &Source<'_>) -> Vec<(usize, Scope)> {
    let headings = source.lines().filter_map(|(line, text)| {
        let index = text.trim().strip_prefix(CLASS_HEADING)?.parse().ok()?;
        (1..=Group::MOST_ITEMS).contains(&index).then(|| (line, Scope::TOP.item(&CLASS, index)))
    });
    headings.collect()
}

fn unknown(name: &Field, reading: &mut Reading<'_>) {
    let typed = name.text.to_ascii_lowercase();
    let is_near = |known: &str| {
        typed.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(&typed, known) == 1
    };
    match ALL.iter().find(|option| is_near(option.name())) {
        Some(option) => reading.unusable(
            name.line,
            text!("Drill has no option of this name. Is it `{}`?", option.name()),
        ),
        None => reading.observe(name.line, text!("This option has no bearing on sizing.")),
    }
}

fn set(option: &'static OptionSpec, alter: &Alter<'_>, cell: Cell, reading: &mut Reading<'_>) {
    let mut literal = alter.literal;
    let Some(field) = literal.eat("=").then(|| literal.value()).flatten() else {
        return reading
            .unusable(alter.name.line, text!("`{}` has no `=` and value here.", option.name()));
    };
    let is_quoted = literal.0[0].kind == TokenKind::String;
    let typed = option
        .scope_refusal(alter.in_session)
        .map_or_else(|| typed_value(option, &field, is_quoted), Err);
    let accepted = typed.and_then(|value| {
        if option.range_refusal(&value, Bytes::LIMIT).is_none() || is_up_to_sheet(option, &value) {
            return Ok(value);
        }
        // Drill's message may name the direct memory.
        let direct = Model::read(reading.scenario().top()).process.direct;
        option.range_refusal(&value, direct).map_or(Ok(value), Err)
    });
    match accepted {
        Ok(value) => _ = reading.set_with(cell, &field, |_| Ok(Some(value))),
        Err(error) => {
            let message = text!("Drill refuses to set `{}` to {}.", option.name(), field.quoted());
            reading
                .finding(Severity::Error, "statement_refused", field.line, message)
                .detail(spelling_advice(option))
                .engine_says(error);
        }
    }
}

/// The sheet checks the fixed amount against direct memory, which another file may give.
fn is_up_to_sheet(option: &OptionSpec, value: &Value) -> bool {
    matches!(option.legal, Legal::WithinDirectMemory) && option.system.check(value).is_ok()
}

fn spelling_advice(option: &OptionSpec) -> Text {
    match option.system.usual {
        Value::Real(_) => text!(
            "The earlier value stays. This option takes a number with a decimal point, such as \
             `0.0`."
        ),
        Value::Whole(_) => {
            text!("The earlier value stays. This option takes a whole number without a unit.")
        }
        _ => text!("The earlier value stays. This option takes `true` or `false`."),
    }
}

fn type_name<Words>(value: &Value<Words>) -> &'static str {
    match value {
        Value::Whole(_) => "LONG",
        Value::Real(_) => "DOUBLE",
        _ => "BOOLEAN",
    }
}

/// A bare literal must have the option's type; a string is parsed as that type.
fn typed_value(option: &OptionSpec, field: &Field, is_quoted: bool) -> Result<Value, Text> {
    let (wanted, typed) = (type_name(&option.system.usual), field.text.trim().to_ascii_lowercase());
    let whole = |digits: &str| digits.parse().ok().map(Value::Whole);
    let real = || read_real(&typed).filter(|real| real.is_finite()).map(Value::Real);
    let switch = || typed.parse().ok().map(Value::Switch);
    if is_quoted {
        let value = match wanted {
            "LONG" => whole(&typed),
            "DOUBLE" => real(),
            _ => switch(),
        };
        let shown = field.harmless_text().unwrap_or("...").to_owned();
        return value.ok_or_else(|| {
            text!(
                "VALIDATION ERROR: '{}' is not a valid value for option '{}' of type {}",
                shown,
                option.name(),
                wanted
            )
        });
    }
    match whole(typed.trim_end_matches('.')).or_else(real).or_else(switch) {
        Some(value) if type_name(&value) == wanted => Ok(value),
        Some(value) => Err(text!(
            "VALIDATION ERROR: Option {} must be of type {} but you tried to set to {}.",
            option.name(),
            wanted,
            type_name(&value)
        )),
        None => Err(text!("PARSE ERROR")),
    }
}
