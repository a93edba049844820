//! The one place where a command's arguments become a scenario.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::files::{ChoiceArgs, Files};
use crate::advice::Adviser;
use crate::engines;
use crate::sheet::link::{self, Opened};
use crate::sheet::{Kind, Problem, Role, Scenario, Sheet, unknown};
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
pub struct ScenarioArgs {
    /// The sheet, or a whole link to one
    #[arg(value_parser = SheetOrLink)]
    sheet: String,
    /// Inputs, as `headroom inputs SHEET` lists them, after at most one link or fragment
    #[arg(value_name = "KEY=VALUE")]
    words: Vec<String>,
    /// Read inputs from a file that `headroom check --help` lists; `-` is standard input
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
    #[command(flatten)]
    choices: ChoiceArgs,
    /// Print JSON, with values in base units
    #[arg(long)]
    pub json: bool,
}

pub struct Assembled {
    pub adviser: &'static Adviser,
    pub scenario: Scenario,
    /// The second scenario of a link.
    pub pinned: Option<Scenario>,
}

impl ScenarioArgs {
    /// What is wrong with the files goes to standard error.
    pub fn assemble(&self) -> Result<Assembled, Text> {
        let (assembled, files) = self.assemble_with_files()?;
        files.iter().for_each(Files::warn);
        Ok(assembled)
    }

    /// The link applies first, then the files, and the pairs last.
    pub fn assemble_with_files(&self) -> Result<(Assembled, Option<Files>), Text> {
        let adviser = adviser(&self.sheet)?;
        let sheet = adviser.sheet;
        let words = (self.sheet != sheet.id).then_some(&self.sheet).into_iter().chain(&self.words);
        let (opened, pairs) = separate(sheet, words)?;
        let Opened { scenario, pinned, .. } = opened.unwrap_or_else(|| link::read(sheet, ""));
        let files = self.choices.read(&self.from, Some(&scenario))?;
        let read = files.import.scenario.clone().filter(|_| !self.from.is_empty());
        let scenario = files.with_pairs(read.unwrap_or(scenario), &pairs)?;
        Ok((Assembled { adviser, scenario, pinned }, (!self.from.is_empty()).then_some(files)))
    }
}

/// The scenario after more pairs. A link among them replaces it first.
pub fn changed(scenario: Scenario, words: &[String]) -> Result<Scenario, Text> {
    let (opened, pairs) = separate(scenario.sheet, words.iter())?;
    with_pairs(opened.map_or(scenario, |opened| opened.scenario), &pairs)
}

fn separate<'a>(
    sheet: &'static Sheet,
    words: impl Iterator<Item = &'a String>,
) -> Result<(Option<Opened>, Vec<&'a String>), Text> {
    let (links, pairs): (Vec<_>, Vec<_>) = words.partition(|word| is_link(sheet, word));
    match links[..] {
        [] => Ok((None, pairs)),
        [link] => Ok((Some(open(sheet, link)?), pairs)),
        _ => Err(text!("Give one link at most.")),
    }
}

impl Files {
    /// A pair that overrides a setting in the files is a change to what the user has.
    pub fn with_pairs(&self, read: Scenario, pairs: &[&String]) -> Result<Scenario, Text> {
        let mut scenario = with_pairs(read, pairs)?;
        for found in self.import.values.iter().filter(|it| it.cell.input.role == Role::Setting) {
            if scenario.item(found.cell.scope).is_some()
                && scenario.set_value(found.cell) != found.value.as_ref()
            {
                scenario.remember(found.cell, found.value.clone());
            }
        }
        scenario.anchor_incidents();
        Ok(scenario)
    }
}

fn with_pairs(mut scenario: Scenario, pairs: &[&String]) -> Result<Scenario, Text> {
    pairs.iter().try_for_each(|pair| apply_pair(&mut scenario, pair))?;
    link::check_length(&link::write(&scenario, None))?;
    Ok(scenario)
}

/// By a sheet's id or the address of its page.
pub fn adviser(name: &str) -> Result<&'static Adviser, Text> {
    engines::adviser(page_of(name).unwrap_or(name)).ok_or_else(|| {
        let ids = engines::SHEETS.iter().map(|sheet| sheet.id);
        let refusal = unknown(name, text!("a sheet"), ids.clone().map(String::from));
        text!("{} The sheets are {}.", refusal, Text::list(ids.map(Text::fixed)))
    })
}

fn apply_pair(scenario: &mut Scenario, pair: &str) -> Result<(), Text> {
    let (key, value) = pair
        .split_once('=')
        .ok_or_else(|| text!("`{}` has no value. Write `KEY=VALUE`.", link::quote(pair)))?;
    link::read_pair(scenario, key.trim(), value).map_err(|problem| match problem {
        Problem::UnknownKey => text!(
            "{} `headroom inputs {}` lists them.",
            scenario.sheet.unknown_key(key),
            scenario.sheet.id
        ),
        Problem::Refused(why) => text!("`{}` cannot be used. {}", link::quote(pair), why),
    })
}

/// Only a text input's value can hold an `&`; anywhere else it joins the pairs of a fragment.
fn is_link(sheet: &Sheet, word: &str) -> bool {
    let key = word.split('=').next().unwrap_or_default();
    let takes_text = sheet.cell(key).is_some_and(|cell| matches!(cell.input.kind, Kind::Text(_)));
    key.contains('#') || page_of(key).is_some() || word.contains('&') && !takes_text
}

/// As on the page, an address without a fragment opens the first example.
fn open(sheet: &'static Sheet, word: &str) -> Result<Opened, Text> {
    let opened = match (page_of(word), word.split_once('#')) {
        (Some(page), _) if page != sheet.id => {
            return Err(text!("The link is to the {} sheet, not to {}.", page, sheet.id));
        }
        (Some(_), None | Some((_, ""))) => {
            Opened { scenario: sheet.opening(), ..link::read(sheet, "") }
        }
        (_, Some((_, fragment))) => link::read(sheet, fragment),
        (None, None) => link::read(sheet, word),
    };
    if opened.notices.is_empty() { Ok(opened) } else { Err(Text::join(" ", opened.notices)) }
}

/// The sheet that an address such as `https://example.com/drill/#v=1` leads to.
fn page_of(address: &str) -> Option<&'static str> {
    let path = address.split(['#', '?']).next()?.trim_end_matches("index.html");
    let page = path.trim_end_matches('/').rsplit('/').next()?;
    let is_address = page != address && !path.contains('=');
    engines::sheet(page).filter(|_| is_address).map(|sheet| sheet.id)
}

/// Takes any word, and offers the sheets to `--help` and to shell completion.
#[derive(Clone)]
pub struct SheetOrLink;

impl TypedValueParser for SheetOrLink {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(engines::SHEETS.iter().map(|sheet| PossibleValue::new(sheet.id))))
    }
}
