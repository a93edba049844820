//! A file, and the files that it holds within it, as texts to be read one by one.

use std::borrow::Cow;
use std::ops::Range;

use super::File;
use crate::deployment::Deployment;
use crate::formats::{self, embedded};

pub(super) struct Piece<'a> {
    /// A position among the files.
    pub file: usize,
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    /// The lines of the file before it, if it lies within one.
    pub lines_before: Option<usize>,
    /// Empty, unless this is the part of its file that describes a deployment.
    pub deployment: Deployment,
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
        deployment: Deployment::default(),
    });
    let mut pieces: Vec<_> = inner.collect();
    let text = if ranges.is_empty() { text } else { embedded::without(&text, ranges).into() };
    let piece = |text, lines_before, deployment| Piece {
        file: position,
        name: (&file.name).into(),
        text,
        lines_before,
        deployment,
    };
    let deployment = Deployment::read(&text);
    if deployment.is_empty() {
        pieces.insert(0, piece(text, None, deployment));
        return pieces;
    }
    let rest = embedded::without(&text, deployment.ranges.iter().cloned());
    let own = embedded::without(&text, gaps(&deployment.ranges, text.len()));
    let whole =
        [piece(rest.into(), None, Deployment::default()), piece(own.into(), Some(0), deployment)];
    whole.into_iter().chain(pieces).collect()
}

fn gaps(ranges: &[Range<usize>], length: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end)
}
