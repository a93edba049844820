//! An import as plain data, for the page, the terminal and JSON. In its sentences, backticks mark
//! code.

use serde::{Deserialize, Serialize};

use super::{Choice, Diagnosis, Import, Origin, Picture, ValueRead};
use crate::sheet::{Cause, Cell, Mark, Scenario, link};
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// `None` when nothing names an engine.
    pub sheet: Option<String>,
    /// The scenario with the files applied.
    pub link: String,
    pub files: Vec<PreviewedFile>,
    pub diagnoses: Vec<PreviewedDiagnosis>,
    pub choices: Vec<Choice>,
    /// In the form's order.
    pub values: Vec<PreviewedValue>,
    /// The earlier items that the files replace or remove: `pool 3`.
    pub removed: Vec<String>,
    /// Whether the example's values go.
    pub replaces_example: bool,
    pub remarks: Vec<Remark>,
    pub workload: Option<Picture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewedFile {
    pub name: String,
    pub kinds: Vec<String>,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewedDiagnosis {
    pub id: String,
    pub place: String,
    pub times: u64,
    pub cause: Cause,
    pub meaning: String,
    pub numbers: Vec<(String, String)>,
    pub settings: Vec<String>,
    pub advice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewedValue {
    pub key: String,
    pub label: String,
    pub place: String,
    /// As the file has it.
    pub spelling: Option<String>,
    /// `None` in an item that is new.
    pub before: Option<String>,
    pub after: String,
    pub changes: bool,
    /// Why it is only assumed, and how to measure it.
    pub assumed: Option<String>,
    /// The place of a different value that it beat.
    pub overrides: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub place: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RemarkKind {
    Error,
    Finding,
    Unusable,
    Observation,
}

impl Import {
    /// `base` is the scenario that the files were read on top of.
    pub fn preview(&self, base: Option<&Scenario>) -> Preview {
        let listed = self.files.iter().filter(|it| it.problem.is_some() || !it.kinds.is_empty());
        let files = listed.map(|file| PreviewedFile {
            name: file.name.clone(),
            kinds: file.kinds.iter().map(|&kind| kind.into()).collect(),
            problem: file.problem.as_ref().map(Text::marked_up),
        });
        let mut preview = Preview {
            files: files.collect(),
            diagnoses: self.diagnoses.iter().map(|found| self.diagnosis(found)).collect(),
            choices: self.choices.clone(),
            remarks: self.remarks(),
            workload: self.picture.clone(),
            ..Preview::default()
        };
        if let Some(after) = &self.scenario {
            let base = base.filter(|base| base.sheet == after.sheet);
            let before =
                &base.map_or_else(|| Scenario::new(after.sheet), Scenario::without_example);
            preview.replaces_example = base.is_some_and(|it| !it.marked(Mark::Example).is_empty());
            let read = |cell| self.values.iter().find(|value| value.cell == cell);
            let values = after.cells().into_iter().filter_map(read);
            preview.sheet = Some(after.sheet.id.into());
            preview.link = link::write(after, None);
            preview.values = values.map(|value| self.value(value, before, after)).collect();
            preview.removed = removed(before, after, &|cell| read(cell).is_some());
        }
        preview
    }

    fn diagnosis(&self, found: &Diagnosis) -> PreviewedDiagnosis {
        let (kind, finding) = (found.incident.kind, self.finding_of(found));
        let numbers = kind.carried.iter().zip(&found.incident.numbers);
        PreviewedDiagnosis {
            id: kind.id.into(),
            place: self.place(found.origin),
            times: found.times,
            cause: kind.cause,
            meaning: finding.message.marked_up(),
            numbers: numbers.map(|(carried, n)| (carried.label.into(), n.to_string())).collect(),
            settings: kind.settings.iter().map(|&setting| setting.into()).collect(),
            advice: (!kind.advice.is_empty()).then(|| kind.advice.into()),
        }
    }

    fn value(&self, read: &ValueRead, before: &Scenario, after: &Scenario) -> PreviewedValue {
        let Cell { scope, input } = read.cell;
        let old = before.item(scope).map(|_| before.value(read.cell));
        let new = after.value(read.cell);
        let with_measure = |why: &Text| (why.marked_up() + " " + input.measure).trim_end().into();
        PreviewedValue {
            key: read.cell.key(),
            label: label(read.cell),
            place: self.place(read.origin),
            spelling: read.spelling.clone(),
            before: old.as_ref().map(|old| input.show(old.as_ref())),
            after: input.show(new.as_ref()),
            changes: old != Some(new),
            assumed: read.assumed.as_ref().map(with_measure),
            overrides: read.overrides.map(|origin| self.place(origin)),
        }
    }

    fn remarks(&self) -> Vec<Remark> {
        let remark = |kind, origin: Origin, text: &Text| Remark {
            kind,
            place: self.place(origin),
            text: text.marked_up(),
        };
        let findings = self.findings.iter().map(|(origin, found)| {
            let kind =
                if found.severity.is_error() { RemarkKind::Error } else { RemarkKind::Finding };
            let sentences = [found.message.clone()].into_iter().chain(found.detail.clone());
            remark(kind, *origin, &Text::join(" ", sentences))
        });
        let unusable = self.unusable.iter().map(|u| remark(RemarkKind::Unusable, u.origin, &u.why));
        let observed =
            self.observations.iter().map(|o| remark(RemarkKind::Observation, o.origin, &o.text));
        findings.chain(unusable).chain(observed).collect()
    }
}

fn label(cell: Cell) -> String {
    match cell.scope.label() {
        item if item.is_empty() => cell.input.label.into(),
        item => format!("{} ({item})", cell.input.label),
    }
}

/// The items that are gone, or that lost a value which the files did not give anew.
fn removed(before: &Scenario, after: &Scenario, is_read: &dyn Fn(Cell) -> bool) -> Vec<String> {
    let is_lost = |&cell: &Cell| {
        after.item(cell.scope).is_none()
            || !is_read(cell) && before.value(cell) != after.value(cell)
    };
    let name = |cell: Cell| Some(cell.scope.label()).filter(|item| !item.is_empty());
    let lost = before.cells().into_iter().filter(is_lost);
    let mut names: Vec<_> = lost.map(|cell| name(cell).unwrap_or(label(cell))).collect();
    names.dedup();
    names
}
