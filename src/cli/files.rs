//! The files that a command reads, and what it says about them.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::Screen;
use super::screen::printable;
use crate::engines::IMPORTERS;
use crate::import::{self, Answer, Choice, File, Import, LARGEST_FILE, Preview, RemarkKind};
use crate::sheet::{Report, Scenario, Severity, link};
use crate::text;
use crate::text::Text;

/// A refusal lists no more of a choice's options.
const MOST_OPTIONS: usize = 30;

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
    /// Any file that cannot be read is a refusal, since a script would not notice less.
    pub fn read(&self, paths: &[PathBuf], base: Option<&Scenario>) -> Result<Files, Text> {
        let files = paths.iter().map(|path| load(path)).collect::<Result<Vec<_>, _>>()?;
        let answers = self.choose.iter().map(|word| answer(word)).collect::<Result<Vec<_>, _>>()?;
        let import = import::read(IMPORTERS, &files, base, &answers)?;
        if let Some((base, read)) = base.zip(import.scenario.as_ref())
            && base.sheet != read.sheet
        {
            let (found, wanted) = (read.sheet.name, base.sheet.name);
            return Err(text!("The files belong to {}, not to {}.", found, wanted));
        }
        for file in &import.files {
            if let Some(problem) = &file.problem {
                return Err(text!("{}: {}", file.name.clone(), problem.clone()));
            }
        }
        answers.iter().try_for_each(|answer| check_answer(answer, &import.choices))?;
        Ok(Files { preview: import.preview(base), import })
    }
}

fn load(path: &Path) -> Result<File, Text> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
    let failure = |error: std::io::Error| text!("{}: {}.", name.clone(), error.to_string());
    let stream: Box<dyn Read> = if is_stdin {
        Box::new(std::io::stdin())
    } else {
        import::check_size(&name, path.metadata().map_err(failure)?.len())?;
        Box::new(std::fs::File::open(path).map_err(failure)?)
    };
    let mut bytes = Vec::new();
    stream.take(LARGEST_FILE.0 as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    import::check_size(&name, bytes.len() as u64)?;
    Ok(File::new(name, encoding_rs::UTF_8.decode(&bytes).0))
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
        for file in &preview.files {
            screen.line(1, format_args!("{}: {}", file.name, file.kinds.join(", ")));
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
        let is_open = |choice: &&Choice| choice.options.len() > choice.chosen.len().min(1);
        for choice in preview.choices.iter().filter(is_open) {
            screen.gap();
            let chosen = options(choice, choice.chosen.iter().copied());
            screen.line(1, format_args!("{} {chosen}", choice.question));
            let all = options(choice, 0..choice.options.len());
            screen.aside(2, format_args!("--choose {}=… takes: {all}", choice.id));
        }
    }
}
