//! What a reader writes to. Values apply at once, so a later reader sees what earlier ones gave.

mod choices;
mod items;
mod run;

use super::{Answer, Import, Observation, Origin, Picture, Source, Unusable, ValueRead};
use crate::formats::table::{Row, Table};
use crate::formats::{Field, Flaw};
use crate::sheet::{Cell, Change, Finding, Group, Mark, Place, Scenario, Scope, Severity, Value};
use crate::text;
use crate::text::Text;

/// Of each sort of remark, no more are kept: a damaged file could have one on every line.
const MOST_REMARKS: usize = 100;

pub struct Reading<'a> {
    import: Import,
    scenario: Scenario,
    sources: &'a [Source<'a>],
    answers: &'a [Answer],
    /// The position of the source that is being read, and the kind that it is read as.
    turn: (usize, &'static str),
    /// The groups whose earlier items the files have replaced.
    replaced: Vec<(Scope, &'static Group)>,
    is_hinting: bool,
}

/// A value that was just read, or nothing if it could not be used.
pub struct Taken<'r>(Option<(&'r mut ValueRead, &'r mut Scenario)>);

impl Taken<'_> {
    pub fn is_used(&self) -> bool {
        self.0.is_some()
    }

    /// The file only suggests the value. The input's `measure` says how to find the real one.
    pub fn assumed(mut self, why: Text) -> Self {
        if let Some((value, scenario)) = &mut self.0 {
            scenario.set_mark(value.cell, Mark::Assumed, true);
            scenario.set_mark(value.cell, Mark::Hinted, false);
            value.assumed = Some(why);
        }
        self
    }
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        import: Import,
        scenario: Scenario,
        sources: &'a [Source<'a>],
        answers: &'a [Answer],
    ) -> Self {
        Self {
            import,
            scenario,
            sources,
            answers,
            turn: (0, ""),
            replaced: Vec::new(),
            is_hinting: false,
        }
    }

    /// The scenario with all that has been read so far.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// All the files, for a reader that must look into the others.
    pub fn sources(&self) -> &'a [Source<'a>] {
        self.sources
    }

    /// The one that is being read.
    pub fn source(&self) -> &'a Source<'a> {
        &self.sources[self.turn.0]
    }

    /// Whether a file, and not the scenario before it, gave this value.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.import.values.iter().any(|value| value.cell == cell)
    }

    /// Reads a field as a link's value would be read: a bare number has the engine's unit.
    pub fn set(&mut self, cell: Cell, field: &Field) -> Taken<'_> {
        self.set_with(cell, field, |text| cell.input.read(text, Place::Link))
    }

    /// The same with the engine's own parser, whose error is a sentence on what it accepts.
    pub fn set_with(
        &mut self,
        cell: Cell,
        field: &Field,
        parse: impl FnOnce(&str) -> Result<Option<Value>, Text>,
    ) -> Taken<'_> {
        let parsed = match field.flaw.and_then(why_unusable) {
            Some(why) => Err(why),
            None => {
                parse(&field.text).map_err(|why| text!("It cannot be {}. {}", field.quoted(), why))
            }
        };
        let taken = self.take(cell, parsed, field.line, field.harmless_text(), self.is_hinting);
        match field.flaw {
            Some(Flaw::Conditional) => {
                taken.assumed(text!("The script sets it only in some cases."))
            }
            _ => taken,
        }
    }

    /// A value that the reader worked out, such as a count of rows.
    pub fn put(&mut self, change: Change, line: usize) -> Taken<'_> {
        self.take(change.cell, Ok(change.value), line, None, self.is_hinting)
    }

    /// As `put`, for a value that a file only hints at. It yields to any that the user or a file
    /// has stated.
    pub fn suggest(&mut self, change: Change, line: usize) -> Taken<'_> {
        self.take(change.cell, Ok(change.value), line, None, true)
    }

    /// Takes all that `read` gives as `suggest` would.
    pub fn as_hints(&mut self, read: impl FnOnce(&mut Self)) {
        self.is_hinting = true;
        read(self);
        self.is_hinting = false;
    }

    /// Of two hints the newer wins, unless they came together in files of different kinds.
    fn is_stated(&self, cell: Cell) -> bool {
        let given = self.import.values.iter().find(|value| value.cell == cell);
        let is_open_hint = self.scenario.has_mark(cell, Mark::Hinted)
            && given.is_none_or(|given| given.kind == self.turn.1);
        (self.scenario.set_value(cell).is_some() || given.is_some())
            && !self.scenario.has_mark(cell, Mark::Assumed)
            && !is_open_hint
    }

    /// A file of this kind is the whole truth about these inputs, so whatever an older one set
    /// goes. Call it before giving any. Hints stay, and what a file of another kind has just given.
    pub fn replaces(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            let (source, kind) = (self.source().origin(0).file, self.turn.1);
            let is_older = |read: &ValueRead| read.kind == kind && read.origin.file != source;
            self.import.values.retain(|read| read.cell != cell || !is_older(read));
            let stays = self.is_given(cell) || self.scenario.has_mark(cell, Mark::Hinted);
            if !stays && self.scenario.item(cell.scope).is_some() {
                self.scenario.reset(cell);
                self.scenario.forget_revision(cell);
            }
        }
    }

    fn take(
        &mut self,
        cell: Cell,
        parsed: Result<Option<Value>, Text>,
        line: usize,
        spelling: Option<&str>,
        is_hint: bool,
    ) -> Taken<'_> {
        if is_hint && self.is_stated(cell) {
            return Taken(None);
        }
        let change = parsed.map(|value| Change { cell, value });
        let value = match change.and_then(|c| self.scenario.apply(&c).map(|()| c.value)) {
            Ok(value) => value,
            Err(why) => {
                self.skip(line, Some(cell), text!("`{}` was not read. {}", cell.key(), why));
                return Taken(None);
            }
        };
        self.scenario.forget_revision(cell);
        self.scenario.set_mark(cell, Mark::Hinted, is_hint && value.is_some());
        self.import.unusable.retain(|unusable| unusable.cell != Some(cell));
        let (origin, spelling) = (self.origin(line), spelling.map(str::to_owned));
        let values = &mut self.import.values;
        let earlier = values.iter().position(|read| read.cell == cell).map(|at| values.remove(at));
        let overrides = earlier.filter(|earlier| earlier.value != value).map(|e| e.origin);
        values.push(ValueRead {
            cell,
            value,
            origin,
            kind: self.turn.1,
            spelling,
            assumed: None,
            overrides,
        });
        Taken(values.last_mut().map(|value| (value, &mut self.scenario)))
    }

    /// The rows of every table that has these columns. Missing parts are reported.
    pub fn rows<'s>(&mut self, source: &'s Source<'_>, columns: &[&str]) -> Vec<Row<'s>> {
        let tables = source.tables().iter().filter(|table| table.has(columns));
        tables.flat_map(|table| self.rows_of(table)).collect()
    }

    pub fn rows_of<'s>(&mut self, table: &'s Table) -> Vec<Row<'s>> {
        if let Some((line, gap)) = table.gap {
            self.unusable(line, gap.explain());
        }
        table.rows().collect()
    }

    /// Something recognised that cannot be used, in a whole sentence.
    pub fn unusable(&mut self, line: usize, why: Text) {
        self.skip(line, None, why);
    }

    fn skip(&mut self, line: usize, cell: Option<Cell>, why: Text) {
        let unusable = Unusable { origin: self.origin(line), cell, why };
        if self.import.unusable.len() < MOST_REMARKS && !self.import.unusable.contains(&unusable) {
            self.import.unusable.push(unusable);
        }
    }

    /// The whole file cannot be read.
    pub fn refuse(&mut self, why: Text) {
        if !self.source().is_main() {
            return self.unusable(0, why);
        }
        let file = self.origin(0).file;
        self.import.files[file].problem = Some(why);
    }

    /// The file shows that the user runs a product which the sheet does not describe, so none of
    /// the files gives a scenario. `why` names the product, and what showed it, in whole sentences.
    pub fn not_covered(&mut self, why: Text) {
        let file = self.origin(0).file;
        self.import.files[file].problem = Some(why);
        self.import.files[file].is_other_product = true;
    }

    /// A fault of the file that the scenario cannot hold, such as a value the engine would refuse.
    pub fn finding(
        &mut self,
        severity: Severity,
        name: &'static str,
        line: usize,
        message: Text,
    ) -> &mut Finding {
        let origin = self.origin(line);
        let findings = &mut self.import.findings;
        findings.truncate(MOST_REMARKS - 1);
        let position = findings.partition_point(|(_, found)| found.severity >= severity);
        findings.insert(position, (origin, Finding::new(severity, name, message)));
        &mut findings[position].1
    }

    /// A value that the engine would refuse. The scenario does not fit until the input is given
    /// anew, so call this after any `put` of it.
    pub fn refused_value(
        &mut self,
        cell: Cell,
        name: &'static str,
        line: usize,
        message: Text,
    ) -> &mut Finding {
        self.scenario.set_mark(cell, Mark::Refused, true);
        self.finding(Severity::Refusal, name, line, message)
    }

    /// A fact worth showing that sets no input, in a whole sentence.
    pub fn observe(&mut self, line: usize, text: Text) {
        if self.import.observations.len() < MOST_REMARKS {
            self.import.observations.push(Observation { origin: self.origin(line), text });
        }
    }

    pub(super) fn picture(&mut self, picture: Picture) {
        self.import.picture = Some(picture);
    }

    fn origin(&self, line: usize) -> Origin {
        self.source().origin(line)
    }
}

fn why_unusable(flaw: Flaw) -> Option<Text> {
    Some(match flaw {
        Flaw::CutOff => text!("Its value is cut off."),
        Flaw::Unresolved => {
            text!(
                "Its value depends on a variable, a command or a sum that the file does not give."
            )
        }
        Flaw::Rounded => text!("A spreadsheet has rounded its value. Export the column as text."),
        Flaw::Ambiguous => text!("Its comma could mark decimals or thousands. Write it without."),
        Flaw::Conditional => return None,
    })
}
