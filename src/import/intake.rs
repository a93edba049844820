//! Takes files one at a time, and holds only those that must be read together.

use std::borrow::Cow;

use super::piece::Piece;
use super::pile::{Pile, Queries};
use super::{Answer, FileRead, Import, Importer, Source, batch};
use crate::formats::{self, embedded};
use crate::quantity::Bytes;
use crate::sheet::{Scenario, Sheet};
use crate::text;
use crate::text::Text;

pub const LARGEST_FILE: Bytes = Bytes::mib(64);
pub const MOST_FILES: usize = 20_000;
/// Of the files that are held.
const MOST_TEXT: Bytes = Bytes::mib(256);

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Callers ask before they load a file.
pub fn check_size(size: u64) -> Result<(), Text> {
    if Bytes(size.into()) > LARGEST_FILE {
        return Err(text!(
            "It is larger than {}, the most that is read. Cut it down to the part that matters.",
            LARGEST_FILE
        ));
    }
    Ok(())
}

/// Callers ask before they load any file.
pub fn check_count(files: usize) -> Result<(), Text> {
    if files > MOST_FILES {
        return Err(text!("More than {} files were given. Choose the busiest days.", MOST_FILES));
    }
    Ok(())
}

struct Held {
    file: File,
    /// Whether a pile has taken its queries, so that what is left need not be of any kind.
    is_remainder: bool,
}

/// One engine's queries.
#[derive(Default)]
struct Gathering {
    /// The position of the only file with a query so far.
    lone: Option<usize>,
    pile: Option<Box<dyn Pile>>,
    files: usize,
    last_name: String,
}

pub struct Intake<'a> {
    importers: &'a [&'static Importer],
    held: Vec<Held>,
    held_bytes: usize,
    unopened: Vec<FileRead>,
    /// In the order of the importers.
    gatherings: Vec<Gathering>,
}

impl<'a> Intake<'a> {
    pub fn new(importers: &'a [&'static Importer]) -> Self {
        let gatherings = importers.iter().map(|_| Gathering::default()).collect();
        Self { importers, held: Vec::new(), held_bytes: 0, unopened: Vec::new(), gatherings }
    }

    /// The error is a refusal of the whole.
    pub fn add(&mut self, mut file: File) -> Result<(), Text> {
        if let Err(why) = check_size(file.text.len() as u64) {
            self.leave_out(&file.name, why);
            return Ok(());
        }
        file.name = printable(&file.name);
        if let Cow::Owned(tidied) = formats::tidy(&file.text) {
            file.text = tidied;
        }
        let mut held = Held { file, is_remainder: false };
        for (importer, gathering) in self.importers.iter().zip(&mut self.gatherings) {
            let Some(gatherer) = importer.gatherer else { continue };
            match (gatherer.queries_in)(&held.file.text) {
                Queries::None => {}
                Queries::One if gathering.lone.is_none() && gathering.pile.is_none() => {
                    gathering.lone = Some(self.held.len());
                }
                _ => {
                    let mut pile = gathering.pile.take().unwrap_or_else(gatherer.start);
                    if let Some(lone) = gathering.lone.take() {
                        gathering.take(&mut self.held[lone], &mut *pile);
                    }
                    gathering.take(&mut held, &mut *pile);
                    gathering.pile = Some(pile);
                }
            }
        }
        self.held_bytes += held.file.text.len();
        if Bytes(self.held_bytes as u128) > MOST_TEXT {
            return Err(text!(
                "Profiles aside, the files hold more than {}. Give fewer.",
                MOST_TEXT
            ));
        }
        self.held.push(held);
        Ok(())
    }

    /// Lists a file that could not be loaded.
    pub fn leave_out(&mut self, name: &str, why: Text) {
        self.unopened.push(FileRead::unread(printable(name), why));
    }

    /// Reads the files on top of `base`, less the example's values. If they belong to another
    /// engine, or there is no base, they are read on top of that engine's defaults. The error is a
    /// refusal of the whole.
    pub fn read(&self, base: Option<&Scenario>, answers: &[Answer]) -> Result<Import, Text> {
        self.read_onto(base.map(|base| base.sheet), base.cloned().as_slice(), answers)
    }

    /// The same for a user who has several sheets, one of which may be open.
    pub fn read_onto(
        &self,
        open: Option<&'static Sheet>,
        bases: &[Scenario],
        answers: &[Answer],
    ) -> Result<Import, Text> {
        let has_content = |held: &&Held| !held.is_remainder || !held.file.text.is_empty();
        let held: Vec<_> = self.held.iter().filter(has_content).collect();
        let mut pieces = Vec::new();
        for (position, Held { file, .. }) in held.iter().enumerate() {
            pieces.extend(Piece::whole(position, &file.name, &file.text).unpack());
        }
        let piles: Vec<_> = self.piles().collect();
        let of_piles: Vec<_> = (piles.iter().zip(held.len()..))
            .map(|((_, name, pile), position)| Piece::whole(position, name, pile.errors()))
            .collect();
        let mut sources: Vec<_> = pieces.iter().map(Source::open).collect();
        for (piece, &(importer, _, pile)) in of_piles.iter().zip(&piles) {
            sources.push(Source::of_pile(piece, importer.sheet, pile));
        }
        let mut import = batch::read(self.importers, &sources, open, bases, answers)?;
        for (read, held) in import.files.iter_mut().zip(held) {
            read.problem.take_if(|_| held.is_remainder && read.kinds.is_empty());
        }
        import.files.extend(self.unopened.iter().cloned());
        Ok(import)
    }

    /// Each with the name that stands for its files.
    fn piles(&self) -> impl Iterator<Item = (&'static Importer, String, &dyn Pile)> {
        self.importers.iter().zip(&self.gatherings).filter_map(|(&importer, gathering)| {
            let name = match gathering.files {
                0 => return None,
                1 => gathering.last_name.clone(),
                files => text!("{} files", files).to_string(),
            };
            Some((importer, name, gathering.pile.as_deref()?))
        })
    }
}

impl Gathering {
    fn take(&mut self, held: &mut Held, pile: &mut dyn Pile) {
        let piece = Piece::whole(0, &held.file.name, &held.file.text);
        let source = Source::open(&piece);
        let taken = pile.take(&source);
        if taken.is_empty() {
            return;
        }
        let left = embedded::without(source.bare_text(), taken);
        held.file.text = left.trim_end().into();
        held.is_remainder = true;
        self.files += 1;
        self.last_name.clone_from(&held.file.name);
    }
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
