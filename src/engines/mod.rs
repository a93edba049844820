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

        // The rest are partial copies made at compile time, so that a build links only what it uses.

        /// Each sheet's id and name.
        pub static NAMES: &[(&str, &str)] = &[$(($engine::SHEET.id, $engine::SHEET.name)),*];
        /// Toolkits that cannot read files.
        pub static ADVISING: &[Toolkit] =
            &[$(Toolkit { readers: &[], messages: &[], ..$engine::TOOLKIT }),*];
        /// Toolkits that can only read files.
        pub static READING: &[Toolkit] = &[$(Toolkit {
            sheet: &Sheet {
                figures: &[],
                examples: &[],
                evaluate: |_, _| unreachable!(),
                ..$engine::SHEET
            },
            recommend: |_| unreachable!(),
            export: |_| unreachable!(),
            questions: &[],
            ..$engine::TOOLKIT
        }),*];
    };
}

list!(drill, ignite, kylin, singlestore);

pub fn sheet(id: &str) -> Option<&'static Sheet> {
    SHEETS.iter().copied().find(|sheet| sheet.id == id)
}

pub fn toolkit(id: &str) -> Option<&'static Toolkit> {
    TOOLKITS.iter().copied().find(|toolkit| toolkit.sheet.id == id)
}
