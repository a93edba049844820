//! The engines. Each folder exports a `SHEET`, its `BRIEF` copy, an `ADVISER` and an `IMPORTER`.

pub mod drill;
pub mod ignite;
pub mod kylin;
pub mod singlestore;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::Sheet;

/// Calls a macro with the names of the engines' folders, which are their sheets' ids.
#[macro_export]
macro_rules! with_engines {
    ($macro:ident) => {
        $macro!(drill, ignite, kylin, singlestore);
    };
}

/// What a page says of a sheet that it has not loaded, copied from it at compile time.
pub struct Title {
    pub id: &'static str,
    pub name: &'static str,
    pub full_name: &'static str,
    pub summary: &'static str,
    pub versions: &'static str,
}

impl Title {
    const fn of(&Sheet { id, name, full_name, summary, versions, .. }: &Sheet) -> Self {
        Self { id, name, full_name, summary, versions }
    }
}

macro_rules! list {
    ($($engine:ident),*) => {
        pub static SHEETS: &[&Sheet] = &[$(&$engine::SHEET),*];
        pub static BRIEFS: &[&Sheet] = &[$(&$engine::BRIEF),*];
        pub static ADVISERS: &[&Adviser] = &[$(&$engine::ADVISER),*];
        pub static IMPORTERS: &[&Importer] = &[$(&$engine::IMPORTER),*];
        /// For the readers' worker, whose scenarios the page evaluates.
        pub static IMPORTERS_WITHOUT_RULES: &[&Importer] = &[$({
            static SHEET: Sheet = $engine::SHEET.without_rules();
            static IMPORTER: Importer = $engine::IMPORTER.onto(&SHEET);
            &IMPORTER
        }),*];
        pub static TITLES: &[Title] = &[$(Title::of(&$engine::SHEET)),*];
    };
}

with_engines!(list);

pub fn title(id: &str) -> Option<&'static Title> {
    TITLES.iter().find(|title| title.id == id)
}

pub fn sheet(id: &str) -> Option<&'static Sheet> {
    SHEETS.iter().copied().find(|sheet| sheet.id == id)
}

pub fn adviser(id: &str) -> Option<&'static Adviser> {
    ADVISERS.iter().copied().find(|adviser| adviser.sheet.id == id)
}
