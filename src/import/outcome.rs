//! What reading a set of files gives.

use serde::{Deserialize, Serialize};

use super::{Diagnosis, Picture};
use crate::sheet::{Cell, Finding, Report, Scenario, Severity, Value};
use crate::text;
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// With all values applied. `None` when nothing names an engine.
    pub scenario: Option<Scenario>,
    pub files: Vec<FileRead>,
    /// The values that count, each cell once.
    pub values: Vec<ValueRead>,
    pub unusable: Vec<Unusable>,
    pub findings: Vec<(Origin, Finding)>,
    pub diagnoses: Vec<Diagnosis>,
    pub observations: Vec<Observation>,
    pub choices: Vec<Choice>,
    /// Of many queries.
    pub picture: Option<Picture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// A position in [`Import::files`].
    pub file: usize,
    /// From 1; 0 for the file as a whole.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileRead {
    pub name: String,
    pub kinds: Vec<&'static str>,
    /// Why it could not be read.
    pub problem: Option<Text>,
    /// Whether the problem is that no sheet describes the user's product.
    pub is_other_product: bool,
}

impl FileRead {
    pub(super) fn unread(name: String, why: Text) -> Self {
        Self { name, kinds: Vec::new(), problem: Some(why), is_other_product: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ValueRead {
    pub cell: Cell,
    /// `None` is the default.
    pub value: Option<Value>,
    pub origin: Origin,
    /// The kind of file that gave it.
    pub(super) kind: &'static str,
    /// As the file has it.
    pub spelling: Option<String>,
    /// Why the value is only assumed.
    pub assumed: Option<Text>,
    /// Where a different value stands that this one beat.
    pub overrides: Option<Origin>,
}

/// Something that was recognised but could not be used.
#[derive(Clone, Debug, PartialEq)]
pub struct Unusable {
    pub origin: Origin,
    /// The input whose value this would have been.
    pub cell: Option<Cell>,
    pub why: Text,
}

/// A fact in a file that sets no input.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub origin: Origin,
    pub text: Text,
}

/// A question that a file leaves open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub id: String,
    pub question: String,
    pub options: Vec<String>,
    pub takes_many: bool,
    /// Positions in `options`.
    pub chosen: Vec<usize>,
}

/// The options picked for the choice with this id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub id: String,
    pub options: Vec<String>,
}

impl Choice {
    /// Whether there is anything to pick.
    pub fn is_open(&self) -> bool {
        self.options.len() > 1 || self.chosen.is_empty()
    }

    /// `None` unless the answer names options of this choice, and no more than it takes.
    pub fn positions(&self, answer: &Answer) -> Option<Vec<usize>> {
        let position = |picked: &String| {
            let exact = self.options.iter().position(|option| option == picked);
            exact.or_else(|| self.options.iter().position(|o| o.eq_ignore_ascii_case(picked)))
        };
        let count = answer.options.len();
        let is_answer = count == 1 || self.takes_many && count > 1;
        answer.options.iter().map(position).collect::<Option<_>>().filter(|_| is_answer)
    }
}

impl Import {
    /// `yarn-site.xml, line 12`
    pub fn place(&self, origin: Origin) -> String {
        let name = &self.files[origin.file].name;
        if origin.line == 0 { name.clone() } else { format!("{name}, line {}", origin.line) }
    }

    /// An error as its sheet explains it, if there is one.
    pub fn finding_of(&self, found: &Diagnosis) -> Finding {
        found.incident.finding(self.scenario.as_ref().map(Scenario::top))
    }

    /// Adds what the files themselves show to the report of their scenario.
    pub fn add_to(&self, report: &mut Report) {
        let at = |origin, said: &Text| text!("{} ({})", said.clone(), self.place(origin));
        for (origin, found) in &self.findings {
            report.add(Finding { message: at(*origin, &found.message), ..found.clone() });
        }
        for found in &self.diagnoses {
            let finding = self.finding_of(found);
            report.add(Finding { message: at(found.origin, &finding.message), ..finding });
        }
        for unusable in &self.unusable {
            report.add(Finding::new(
                Severity::Warning,
                "not_read",
                at(unusable.origin, &unusable.why),
            ));
            report.not_checked(text!("what {} holds", self.place(unusable.origin)));
        }
    }
}
