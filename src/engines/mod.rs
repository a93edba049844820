//! The engines. Each folder exports a `SHEET` and a `TOOLKIT`.

pub mod drill;
pub mod ignite;
pub mod kylin;
pub mod singlestore;

use crate::sheet::{Sheet, Toolkit};

macro_rules! list {
    ($($engine:ident),*) => {
        pub static SHEETS: &[&Sheet] = &[$(&$engine::SHEET),*];
        pub static TOOLKITS: &[&Toolkit] = &[$(&$engine::TOOLKIT),*];
    };
}

list!(drill, ignite, kylin, singlestore);

pub fn sheet(id: &str) -> Option<&'static Sheet> {
    SHEETS.iter().copied().find(|sheet| sheet.id == id)
}

pub fn toolkit(id: &str) -> Option<&'static Toolkit> {
    TOOLKITS.iter().copied().find(|toolkit| toolkit.sheet.id == id)
}
