//! What to set: a recommendation, the files to put it in, and the usual questions.

mod executors;
mod export;
mod offer;
mod questions;
mod reasons;
mod recommend;
mod trial;

use super::SHEET;
use crate::advice::Adviser;

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: recommend::recommend,
    export: export::export,
    questions: questions::QUESTIONS,
};
