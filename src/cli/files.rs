//! The files that a command reads, and what it says about them.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use super::Screen;
use super::load::{is_folder, load_all, name_of};
use super::screen::printable;
use crate::import::{Answer, Choice, FileRead, Import, Preview, RemarkKind};
use crate::sheet::{Report, Scenario, Severity, Sheet, link};
use crate::text;
use crate::text::Text;

/// A refusal lists no more of a choice's options.
const MOST_OPTIONS: usize = 30;
/// The report lists no more files of each sort.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct ChoiceArgs {
    /// Answer a question that a file leaves open, such as which table
    #[arg(long, value_name = "ID=OPTION[,OPTION]...")]
    choose: Vec<String>,
}

/// What the files gave.
pub struct Files {
    pub import: Import,
    pub preview: Preview,
}

impl ChoiceArgs {
    pub fn read(&self, paths: &[PathBuf], base: Option<&Scenario>) -> Result<Files, Text> {
        self.read_with_fallback(paths, base, None)
    }

    /// `fallback` is the sheet to read them for if they name no engine.
    pub fn read_with_fallback(
        &self,
        paths: &[PathBuf],
        base: Option<&Scenario>,
        fallback: Option<&'static Sheet>,
    ) -> Result<Files, Text> {
        let answers = self.choose.iter().map(|word| answer(word)).collect::<Result<Vec<_>, _>>()?;
        let intake = load_all(paths)?;
        let mut import = intake.read(base, &answers)?;
        if let Some(sheet) = fallback.filter(|_| import.scenario.is_none()) {
            import = intake.read(Some(&Scenario::new(sheet)), &answers)?;
        }
        if let Some((base, read)) = base.zip(import.scenario.as_ref())
            && base.sheet != read.sheet
        {
            let (found, wanted) = (read.sheet.name, base.sheet.name);
            return Err(text!("The files belong to {}, not to {}.", found, wanted));
        }
        check_all_are_read(paths, &import.files)?;
        answers.iter().try_for_each(|answer| check_answer(answer, &import.choices))?;
        Ok(Files { preview: import.preview(base), import })
    }
}

/// A file that was named and cannot be read is a refusal, since a script would not notice less. A
/// folder may hold other files too, so long as something is read.
fn check_all_are_read(paths: &[PathBuf], files: &[FileRead]) -> Result<(), Text> {
    let (folders, named): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_folder(path));
    let named: BTreeSet<_> = named.into_iter().map(|path| name_of(path)).collect();
    let is_any_read = files.iter().any(|file| file.problem.is_none());
    let is_needed =
        |file: &&FileRead| folders.is_empty() || !is_any_read || named.contains(&file.name);
    let other_products = files.iter().filter(|file| file.is_other_product);
    let mut refused = other_products.chain(files.iter().filter(is_needed));
    match refused.find_map(|file| Some((file, file.problem.clone()?))) {
        Some((file, problem)) => Err(text!("{}: {}", file.name.clone(), problem)),
        None => Ok(()),
    }
}

fn answer(word: &str) -> Result<Answer, Text> {
    let (id, options) = word.split_once('=').ok_or_else(|| {
        text!("`{}` has no answer. Write `--choose ID=OPTION`.", link::quote(word))
    })?;
    Ok(Answer { id: id.into(), options: options.split(',').map(|o| o.trim().into()).collect() })
}

fn check_answer(answer: &Answer, choices: &[Choice]) -> Result<(), Text> {
    let id = link::quote(&answer.id);
    let Some(choice) = choices.iter().find(|choice| choice.id == answer.id) else {
        return Err(text!("The files leave no choice called `{}`.", id));
    };
    if choice.positions(answer).is_some() {
        return Ok(());
    }
    let count = if choice.takes_many { "some" } else { "one" };
    Err(text!("For `{}`, choose {} of: {}.", id, count, options(choice, 0..choice.options.len())))
}

fn options(choice: &Choice, positions: impl ExactSizeIterator<Item = usize>) -> String {
    let more = (positions.len() > MOST_OPTIONS).then_some("…");
    let names = positions.take(MOST_OPTIONS).filter_map(|at| choice.options.get(at));
    names.map(String::as_str).chain(more).collect::<Vec<_>>().join(", ")
}

impl Files {
    /// The findings of the files alone.
    pub fn report(&self) -> Report {
        let mut report = Report::default();
        self.import.add_to(&mut report);
        report
    }

    /// For a command whose output has no place for findings.
    pub fn warn(&self) {
        let findings = self.report().findings;
        for finding in findings.iter().filter(|finding| finding.severity > Severity::Note) {
            let message = printable(&finding.message.marked_up());
            writeln!(std::io::stderr(), "{}: {message}", finding.severity.word()).ok();
        }
    }

    pub fn show(&self, screen: &mut Screen) {
        let preview = &self.preview;
        screen.heading("Read from the files");
        let (read, unread): (Vec<_>, Vec<_>) =
            preview.files.iter().partition(|file| file.problem.is_none());
        for file in read.iter().take(MOST_LISTED) {
            screen.line(1, format_args!("{}: {}", file.name, file.kinds.join(", ")));
        }
        for file in unread.iter().take(MOST_LISTED) {
            let why = file.problem.as_deref().unwrap_or_default();
            screen.line(1, format_args!("Left out {}: {why}", file.name));
        }
        let [more_read, more_unread] =
            [read, unread].map(|it| it.len().saturating_sub(MOST_LISTED));
        if more_read + more_unread > 0 {
            screen.line(
                1,
                format_args!("Of further files, {more_read} were read and {more_unread} left out."),
            );
        }
        screen.gap();
        for value in &preview.values {
            screen.unbroken(1, format_args!("{} = {} ({})", value.key, value.after, value.place));
            if let Some(place) = &value.overrides {
                screen.aside(2, format_args!("Overrides {place}."));
            }
            if let Some(why) = &value.assumed {
                screen.aside(2, format_args!("Assumed: {why}"));
            }
        }
        screen.gap();
        for remark in preview.remarks.iter().filter(|r| r.kind == RemarkKind::Observation) {
            screen.line(1, format_args!("{} ({})", remark.text, remark.place));
        }
        for choice in preview.choices.iter().filter(|choice| choice.is_open()) {
            screen.gap();
            let chosen = options(choice, choice.chosen.iter().copied());
            screen.line(1, format_args!("{} {chosen}", choice.question));
            let all = options(choice, 0..choice.options.len());
            screen.aside(2, format_args!("--choose {}=… takes: {all}", choice.id));
        }
    }
}
