//! The order of work: every reader by its precedence, then what is wrong with each file, then its
//! messages.

use super::{MOST_REMARKS, Reading};
use crate::import::detect::{Claim, MESSAGES_KIND};
use crate::import::{Import, Sighting};
use crate::sheet::{Change, Scope};
use crate::text;

impl<'a> Reading<'a> {
    /// `claims` has one for each source that is this engine's.
    pub(in crate::import) fn run(mut self, claims: &[Option<&Claim>]) -> Import {
        let claims = claims.iter().enumerate().filter_map(|(at, claim)| Some((at, (*claim)?)));
        let mut turns = Vec::new();
        for (source, claim) in claims.clone() {
            self.turn = (source, "");
            if self.source().is_nested() && !claim.is_named() && !claim.readers.is_empty() {
                let why = text!("This file could be any container's. Paste it alone to use it.");
                self.observe(1, why);
            } else {
                turns.extend(claim.readers.iter().map(|&reader| (source, reader)));
            }
        }
        turns.sort_by_key(|(_, reader)| reader.precedence);
        for (source, reader) in turns {
            self.turn = (source, reader.kind);
            (reader.read)(self.source(), &mut self);
        }
        for (source, claim) in claims {
            self.turn = (source, "");
            if let Some((_, pile)) = self.source().pile() {
                pile.read(&mut self);
            }
            self.report_damage(claim);
            self.report_missing_inclusions();
            self.as_hints(|reading| claim.sightings.iter().for_each(|it| reading.diagnose(it)));
        }
        match self.import.files.iter().any(|file| file.is_other_product) {
            true => Import { files: self.import.files, ..Import::default() },
            false => Import { scenario: Some(self.scenario), ..self.import },
        }
    }

    /// The line of a message, and the stack trace that follows it.
    pub fn trace(&self, sighting: &Sighting) -> &'a str {
        let text = self.source().text();
        let start = text[..sighting.offset].rfind('\n').map_or(0, |end| end + 1);
        let mut lines = text[start..].split_inclusive('\n');
        let first = lines.next().map_or(0, str::len);
        &text[start..]
            [..first + lines.take_while(|it| is_in_trace(it)).map(str::len).sum::<usize>()]
    }

    fn report_damage(&mut self, claim: &Claim) {
        let source = self.source();
        let file = &self.import.files[source.origin(0).file];
        let has_settings = file.kinds.iter().any(|&kind| kind != MESSAGES_KIND);
        if file.problem.is_some() || !has_settings && !source.is_nested() {
            return;
        }
        if let Some(damage) = source.damage() {
            self.unusable(0, damage);
        }
        if let Some(line) = source.overflow().filter(|_| !claim.readers.is_empty()) {
            let why = text!("The text is too long to be read for settings past this line.");
            self.unusable(line, why);
        }
    }

    fn report_missing_inclusions(&mut self) {
        let paths = self.source().xml().into_iter().flat_map(|xml| xml.inclusions());
        for path in paths.take(MOST_REMARKS) {
            let name = path.text.rsplit(['/', ':']).next().unwrap_or_default();
            if !self.sources.iter().any(|source| source.name.ends_with(name)) {
                let why =
                    text!("This takes in another file, which is not fetched. Add that file too.");
                self.unusable(path.line, why);
            }
        }
    }

    fn diagnose(&mut self, sighting: &Sighting) {
        let incident = &sighting.incident;
        for (carried, number) in incident.kind.carried.iter().zip(&incident.numbers) {
            if let Some((input, number)) = carried.input.zip(number.number())
                && !self.is_given(Scope::TOP.cell(input))
            {
                let value = Some(input.value_at(number));
                self.put(Change { cell: Scope::TOP.cell(input), value }, sighting.line);
            }
        }
        let mut sighting = sighting.clone();
        if let Some(refine) = sighting.message.refine {
            refine(&mut sighting, self);
        }
        self.import.diagnoses.push(sighting.diagnosis(self.source()));
    }
}

fn is_in_trace(line: &str) -> bool {
    line.starts_with([' ', '\t']) || line.starts_with("at ") || line.starts_with("Caused by")
}
