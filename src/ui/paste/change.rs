//! What the user can do in the paste box before applying it.

use super::attachment::Attachment;
use crate::import::Answer;

pub enum Change {
    Type(String),
    Attach(Vec<Attachment>),
    Detach(usize),
    Answer(Answer),
    /// Whether what the files do not give returns to its default.
    Reset(bool),
}
