//! A file, and the files that it holds within it, as texts to be read one by one.

use std::borrow::Cow;

use super::File;
use crate::formats::{self, embedded};

pub(super) struct Piece<'a> {
    /// A position among the files.
    pub file: usize,
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    /// The lines of the file before it, if it lies within one.
    pub lines_before: Option<usize>,
}

/// The file less what it holds, and then each thing that it holds.
pub(super) fn unpack(position: usize, file: &File) -> Vec<Piece<'_>> {
    let text = formats::tidy(&file.text);
    let found = embedded::files(&text);
    let ranges: Vec<_> = found.iter().map(|inner| inner.range.clone()).collect();
    let inner = found.into_iter().map(|inner| Piece {
        file: position,
        name: inner.name.to_owned().into(),
        text: inner.text.into(),
        lines_before: Some(inner.line - 1),
    });
    let mut pieces: Vec<_> = inner.collect();
    let text = if ranges.is_empty() { text } else { embedded::without(&text, ranges).into() };
    pieces.insert(0, Piece { file: position, name: (&file.name).into(), text, lines_before: None });
    pieces
}
