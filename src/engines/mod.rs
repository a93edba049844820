//! The engines. Each folder exports a `SHEET` and a `TOOLKIT`.

pub mod drill;
pub mod ignite;
pub mod kylin;
pub mod singlestore;

use crate::sheet::{Sheet, Toolkit};

pub static TOOLKITS: &[&Toolkit] =
    &[&drill::TOOLKIT, &ignite::TOOLKIT, &kylin::TOOLKIT, &singlestore::TOOLKIT];

pub static SHEETS: &[&Sheet] = &[&drill::SHEET, &ignite::SHEET, &kylin::SHEET, &singlestore::SHEET];

pub fn sheet(id: &str) -> Option<&'static Sheet> {
    SHEETS.iter().copied().find(|sheet| sheet.id == id)
}

pub fn toolkit(id: &str) -> Option<&'static Toolkit> {
    TOOLKITS.iter().copied().find(|toolkit| toolkit.sheet.id == id)
}
