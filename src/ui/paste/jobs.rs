//! What the paste box asks of the worker, where the readers are.

use serde::{Deserialize, Serialize};
use web_sys::{Blob, FileReaderSync};

use crate::engines::IMPORTERS;
use crate::import::Importer;
use crate::import::{self, Answer, File, Preview};
use crate::sheet::{Scenario, link};
use crate::text;
use crate::text::Text;
use crate::ui::jobs::Job;

/// The files travel beside it, as blobs.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub names: Vec<String>,
    /// The id and the link of the sheet on show.
    pub open: Option<(String, String)>,
    /// Whether what the files do not give returns to its default.
    pub resets: bool,
    pub answers: Vec<Answer>,
}

impl Job for Read {
    const NAME: &'static str = "read";
    const WORKER: &'static str = "reader";
    type Output = Result<Preview, String>;

    fn run(self, blobs: &[Blob]) -> Self::Output {
        self.preview(blobs).map_err(|refusal| refusal.marked_up())
    }
}

impl Read {
    fn preview(&self, blobs: &[Blob]) -> Result<Preview, Text> {
        let files = self.names.iter().zip(blobs).map(|(name, blob)| load(name, blob));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let open = self.open.as_ref().and_then(|(id, link)| {
            let importer = IMPORTERS.iter().find(|importer| importer.sheet.id == id)?;
            Some(link::read(importer.sheet, link).scenario)
        });
        let defaults = open.as_ref().filter(|_| self.resets).map(|open| Scenario::new(open.sheet));
        let base = defaults.as_ref().or(open.as_ref());
        Ok(import::read(IMPORTERS, &files, base, &self.answers)?.preview(open.as_ref()))
    }
}

fn load(name: &str, blob: &Blob) -> Result<File, Text> {
    import::check_size(blob.size() as u64).map_err(|why| text!("{}: {}", name.to_owned(), why))?;
    let text = FileReaderSync::new().and_then(|reader| reader.read_as_text(blob));
    let failure =
        || text!("{} could not be opened. Is it a folder, or has it changed?", name.to_owned());
    Ok(File::new(name, text.map_err(|_| failure())?))
}

/// Asks for the kinds of file that each engine has.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListKinds;

#[derive(Serialize, Deserialize)]
pub struct Kinds {
    pub engine: String,
    /// Each kind, and the command that produces it.
    pub commands: Vec<(String, String)>,
}

impl Job for ListKinds {
    const NAME: &'static str = "kinds";
    const WORKER: &'static str = "reader";
    type Output = Vec<Kinds>;

    fn run(self, _: &[Blob]) -> Self::Output {
        let kinds = |importer: &&Importer| Kinds {
            engine: importer.sheet.name.into(),
            commands: importer
                .kinds()
                .map(|(kind, command)| (kind.into(), command.into()))
                .collect(),
        };
        IMPORTERS.iter().map(kinds).collect()
    }
}
