//! What an engine declares that it can read.

use super::{Gatherer, Message, Reading, Source};
use crate::sheet::Sheet;

/// It is kept apart from the sheet, so that a page's first download holds none of it.
pub struct Importer {
    pub sheet: &'static Sheet,
    pub readers: &'static [Reader],
    /// The error messages that it knows.
    pub messages: &'static [Message],
    pub(super) marks: &'static [&'static str],
    pub(super) gatherer: Option<&'static Gatherer>,
}

impl Importer {
    pub const fn new(
        sheet: &'static Sheet,
        readers: &'static [Reader],
        messages: &'static [Message],
    ) -> Self {
        Self { sheet, readers, messages, marks: &[], gatherer: None }
    }

    /// Patterns that show whose a text is: the engine's packages, images and variables.
    pub const fn named_by(self, marks: &'static [&'static str]) -> Self {
        Self { marks, ..self }
    }

    pub const fn gathering(self, gatherer: &'static Gatherer) -> Self {
        Self { gatherer: Some(gatherer), ..self }
    }

    /// The same readers, for a copy of their sheet.
    pub const fn onto(&self, sheet: &'static Sheet) -> Self {
        Self { sheet, ..*self }
    }

    /// Each kind of text that it reads, and the command that produces it.
    pub fn kinds(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let gathered = self.gatherer.into_iter().flat_map(|gatherer| gatherer.kinds).copied();
        self.readers.iter().map(|reader| (reader.kind, reader.command)).chain(gathered)
    }
}

/// One kind of file that an engine can read.
pub struct Reader {
    /// What admins call it: `sys.options`, `yarn-site.xml`, `Query profile`.
    pub kind: &'static str,
    /// The command or query that produces it, ready to copy.
    pub command: &'static str,
    /// Readers run from the lowest to the highest, and later values win. Equals run in the order
    /// of the files.
    pub precedence: u8,
    /// Runs on every file of every engine. Every reader that recognises a file reads it.
    pub recognise: fn(&Source<'_>) -> Match,
    pub read: fn(&Source<'_>, &mut Reading<'_>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    No,
    /// Readable, but nothing in it names the engine: JVM flags, `top`, plain DDL. It is read once
    /// other evidence, the open sheet or the user has named it.
    Possible,
    Sure,
}

impl Match {
    pub fn sure_if(condition: bool) -> Self {
        if condition { Self::Sure } else { Self::No }
    }

    pub fn possible_if(condition: bool) -> Self {
        if condition { Self::Possible } else { Self::No }
    }
}
