//! A scenario as a link's fragment. It is read key by key, so a bad value costs only itself.

use std::rc::Rc;

use super::{Mark, Member, Place, Problem, Scenario, Sheet, incident_link};
use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;

/// The format that is written. It fixes the defaults: changing one needs a new version.
pub const VERSION: &str = "1";
pub const LONGEST: Bytes = Bytes::kib(256);
/// The prefix of the second scenario's keys.
const PINNED: &str = "pinned.";
/// The prefix of what a setting was before a revision.
const EARLIER: &str = "was.";
/// The earlier value of a setting that had none.
const UNSET: &str = "default";
const MACHINES: &str = "machines";
/// Lists the inputs whose values are spelled out though they follow from others.
const DERIVED: &str = "derived";
const MARKS: [(&str, Mark); 5] = [
    ("locked", Mark::Locked),
    ("assumed", Mark::Assumed),
    ("example", Mark::Example),
    ("refused", Mark::Refused),
    ("hinted", Mark::Hinted),
];
const LONGEST_QUOTE: usize = 60;

pub struct Opened {
    pub scenario: Scenario,
    /// The scenario to compare with.
    pub pinned: Option<Scenario>,
    /// What could not be used. With any, the results are incomplete.
    pub notices: Vec<Text>,
}

pub fn read(sheet: &'static Sheet, fragment: &str) -> Opened {
    let mut opened = Opened { scenario: Scenario::new(sheet), pinned: None, notices: Vec::new() };
    if let Err(refusal) = check_length(fragment) {
        opened.notices.push(refusal);
        return opened;
    }
    let pairs = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
    // Giving a value clears its marks, so they are read last.
    let is_mark = |key: &str| {
        let key = key.trim_start_matches(PINNED);
        key == DERIVED || MARKS.iter().any(|(name, _)| key == *name)
    };
    let values = pairs.filter(|(key, _)| !is_mark(key));
    for (key, value) in values.chain(pairs.filter(|(key, _)| is_mark(key))) {
        let (scenario, name) = match key.strip_prefix(PINNED) {
            Some(name) => (opened.pinned.get_or_insert_with(|| Scenario::new(sheet)), name),
            None => (&mut opened.scenario, &*key),
        };
        opened.notices.extend(match read_pair(scenario, name, &value) {
            Ok(()) => None,
            Err(Problem::UnknownKey) => {
                Some(text!("`{}` is not an input of this sheet.", quote(&key)))
            }
            Err(Problem::Refused(why)) => {
                Some(text!("`{}={}` was not used. {}", quote(&key), quote(&value), why))
            }
        });
    }
    opened
}

/// One pair of a link or a command: an input, a mark, an error, an earlier value, the machines or the version.
pub fn read_pair(scenario: &mut Scenario, key: &str, value: &str) -> Result<(), Problem> {
    if key == "v" {
        let refusal =
            || text!("This release reads links of version {}, so some values may differ.", VERSION);
        return if value == VERSION { Ok(()) } else { Err(Problem::Refused(refusal())) };
    }
    if key == DERIVED {
        value.split(' ').for_each(|key| let_follow(scenario, key));
        return Ok(());
    }
    if key == MACHINES {
        scenario.set_machines((!value.is_empty()).then(|| value.into()));
        return Ok(());
    }
    if let Some(name) = key.strip_prefix(incident_link::PREFIX) {
        return incident_link::read(scenario, name, value);
    }
    if let Some(name) = key.strip_prefix(EARLIER) {
        return read_earlier(scenario, name, value);
    }
    let Some(&(_, mark)) = MARKS.iter().find(|(name, _)| *name == key) else {
        return scenario.assign(key, value);
    };
    let mut result = Ok(());
    for name in value.split([' ', ',']).filter(|name| !name.is_empty()) {
        match scenario.sheet.cell(name) {
            Some(cell) => scenario.set_mark(cell, mark, true),
            None => result = Err(Problem::Refused(text!("`{}` is not an input.", quote(name)))),
        }
    }
    result
}

/// A value that was edited in the link stays.
fn let_follow(scenario: &mut Scenario, key: &str) {
    let Some(cell) = scenario.sheet.cell(key) else { return };
    let mut following = scenario.clone();
    following.reset(cell);
    if following.top().derived_value(cell.input).as_ref() == scenario.set_value(cell) {
        *scenario = following;
    }
}

fn read_earlier(scenario: &mut Scenario, key: &str, text: &str) -> Result<(), Problem> {
    let cell = scenario.sheet.cell(key).ok_or(Problem::UnknownKey)?;
    let mut earlier = Scenario::new(scenario.sheet);
    if text != UNSET {
        earlier.assign(key, text)?;
    }
    scenario.remember(cell, earlier.set_value(cell).cloned());
    Ok(())
}

pub fn write(scenario: &Scenario, pinned: Option<&Scenario>) -> String {
    let mut link = form_urlencoded::Serializer::new(String::new());
    for (prefix, scenario) in [("", Some(scenario)), (PINNED, pinned)] {
        for (key, value) in scenario.map(pairs).unwrap_or_default() {
            link.append_pair(&(prefix.to_owned() + &key), &value);
        }
    }
    link.finish()
}

/// A scenario is legal only if its link passes this.
pub fn check_length(fragment: &str) -> Result<(), Text> {
    match Bytes(fragment.len() as u128) {
        length if length > LONGEST => {
            Err(text!("The scenario's link would take {}; the limit is {}.", length, LONGEST))
        }
        _ => Ok(()),
    }
}

fn pairs(scenario: &Scenario) -> Vec<(String, String)> {
    let mut pairs = vec![("v".into(), VERSION.into())];
    let mut revisions = Vec::new();
    let mut derived = Vec::new();
    scenario.visit(&mut |item, members| {
        let before = pairs.len();
        for member in members {
            let Member::Input(input) = member else { continue };
            let spelled = |value| input.spell(value, Place::Link);
            if let Some(value) = item.set_value(input) {
                pairs.push((item.scope.key(input.key), spelled(value)));
            }
            if let Some(value) = item.derived_value(input) {
                pairs.push((input.key.into(), input.spell(&value, Place::Link)));
                derived.push(input.key);
            }
            if let Some(earlier) = item.earlier_value(input) {
                let key = EARLIER.to_owned() + &item.scope.key(input.key);
                revisions.push((key, earlier.map_or_else(|| UNSET.into(), spelled)));
            }
        }
        let is_implied =
            item.scope.steps().last().is_none_or(|(group, index)| group.required && index == 1);
        if pairs.len() == before && !is_implied {
            pairs.push((item.scope.key("").trim_end_matches('.').into(), String::new()));
        }
    });
    pairs.extend(scenario.top().incidents().iter().flat_map(incident_link::pairs));
    pairs.append(&mut revisions);
    pairs.extend(scenario.machines().map(|table| (MACHINES.into(), table.into())));
    pairs.extend((!derived.is_empty()).then(|| (DERIVED.into(), derived.join(" "))));
    for (name, mark) in MARKS {
        let keys: Vec<String> = scenario.marked(mark).into_iter().map(|cell| cell.key()).collect();
        if !keys.is_empty() {
            pairs.push((name.into(), keys.join(" ")));
        }
    }
    pairs
}

/// A user's text, cut to a length that a message can hold.
pub fn quote(text: &str) -> Rc<str> {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => (text[..end].to_owned() + "…").into(),
        None => text.into(),
    }
}
