//! The engines. Each folder exports a `SHEET`, an `ADVISER` and an `IMPORTER`.

pub mod drill;
pub mod ignite;
pub mod kylin;
pub mod singlestore;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::Sheet;

macro_rules! list {
    ($($engine:ident),*) => {
        pub static SHEETS: &[&Sheet] = &[$(&$engine::SHEET),*];
        pub static ADVISERS: &[&Adviser] = &[$(&$engine::ADVISER),*];
        pub static IMPORTERS: &[&Importer] = &[$(&$engine::IMPORTER),*];
        /// Each sheet's id and name, copied at compile time so that a build need not link the rest.
        pub static NAMES: &[(&str, &str)] = &[$(($engine::SHEET.id, $engine::SHEET.name)),*];
    };
}

list!(drill, ignite, kylin, singlestore);

pub fn sheet(id: &str) -> Option<&'static Sheet> {
    SHEETS.iter().copied().find(|sheet| sheet.id == id)
}

pub fn adviser(id: &str) -> Option<&'static Adviser> {
    ADVISERS.iter().copied().find(|adviser| adviser.sheet.id == id)
}
