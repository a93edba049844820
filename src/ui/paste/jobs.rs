//! What the paste box asks of the worker, where the readers are.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

use crate::engines::IMPORTERS_WITHOUT_RULES as IMPORTERS;
use crate::import::{self, Answer, File, Importer, Intake, Preview};
use crate::sheet::{Scenario, link};
use crate::text;
use crate::text::Text;
use crate::ui::jobs::Job;

/// The latest batch.
struct Held {
    batch: u32,
    files: usize,
    intake: Intake<'static>,
}

thread_local! {
    static HELD: RefCell<Option<Held>> = const { RefCell::new(None) };
}

/// More files of a batch, which travel beside it as blobs. The first ones replace the last batch.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Add {
    pub batch: u32,
    /// The position of the first of them in the batch.
    pub first: usize,
    pub names: Vec<String>,
}

impl Job for Add {
    const NAME: &'static str = "add";
    const WORKER: &'static str = "reader";
    type Output = Result<(), String>;

    fn run(self, contents: &[JsValue]) -> Self::Output {
        HELD.with_borrow_mut(|held| {
            if self.first == 0 {
                *held = Some(Held { batch: self.batch, files: 0, intake: Intake::new(IMPORTERS) });
            }
            let Some(held) = held.as_mut().filter(|it| it.has(self.batch, self.first)) else {
                return Ok(());
            };
            for (name, content) in self.names.into_iter().zip(contents) {
                match load(content) {
                    Ok(text) => {
                        held.intake.add(File::new(name, text)).map_err(|why| why.marked_up())?
                    }
                    Err(why) => held.intake.leave_out(&name, why),
                }
                held.files += 1;
            }
            Ok(())
        })
    }
}

impl Held {
    fn has(&self, batch: u32, files: usize) -> bool {
        self.batch == batch && self.files == files
    }
}

fn load(content: &JsValue) -> Result<String, Text> {
    if let Some(text) = content.as_string() {
        return Ok(text);
    }
    let blob: &Blob = content.unchecked_ref();
    import::check_size(blob.size() as u64)?;
    let text = FileReaderSync::new().and_then(|reader| reader.read_as_text(blob));
    text.map_err(|_| text!("It could not be opened. Has it changed since it was chosen?"))
}

/// What a batch would do to the user's sheets.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub batch: u32,
    pub files: usize,
    pub question: Question,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The id of the sheet on show.
    pub open: Option<String>,
    /// Each sheet's id, and its link as the user left it.
    pub links: Vec<(String, String)>,
    /// Whether what the files do not give returns to its default.
    pub resets: bool,
    pub answers: Vec<Answer>,
}

impl Job for Read {
    const NAME: &'static str = "read";
    const WORKER: &'static str = "reader";
    /// `None` when the worker does not hold all of the batch.
    type Output = Option<Result<Preview, String>>;

    fn run(self, _: &[JsValue]) -> Self::Output {
        HELD.with_borrow(|held| {
            let held = held.as_ref().filter(|held| held.has(self.batch, self.files))?;
            Some(self.question.preview(&held.intake).map_err(|refusal| refusal.marked_up()))
        })
    }
}

impl Question {
    fn preview(&self, intake: &Intake<'_>) -> Result<Preview, Text> {
        let sheet = |id: &String| IMPORTERS.iter().map(|it| it.sheet).find(|it| it.id == id);
        let opened = |(id, link): &(String, String)| Some(link::read(sheet(id)?, link).scenario);
        let scenarios: Vec<Scenario> = self.links.iter().filter_map(opened).collect();
        let bases = if self.resets { &[] } else { &scenarios[..] };
        let import = intake.read_onto(self.open.as_ref().and_then(sheet), bases, &self.answers)?;
        let target = import.scenario.as_ref().map(|scenario| scenario.sheet);
        Ok(import.preview(scenarios.iter().find(|scenario| Some(scenario.sheet) == target)))
    }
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

    fn run(self, _: &[JsValue]) -> Self::Output {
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
