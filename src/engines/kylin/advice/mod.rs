//! What to set: a recommendation, the files to put it in, and the usual questions.

mod export;
mod questions;
mod reasons;
mod recommend;

use super::SHEET;
use crate::advice::Adviser;

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: recommend::recommend,
    export: export::export,
    questions: questions::QUESTIONS,
};
