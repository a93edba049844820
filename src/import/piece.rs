//! A file as the texts that are read one by one: the files that it holds as values, its deployment,
//! each XML file that stands among other text, and what is left.

use std::borrow::Cow;
use std::ops::Range;

use crate::deployment::Deployment;
use crate::formats::{LineCounter, embedded, xml};

/// Of each sort, any more stay in the text around them.
const MOST_PIECES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// The file, less the pieces that follow it.
    Main,
    Nested,
    Deployment,
    Xml,
}

pub(super) struct Piece<'a> {
    /// A position among the files.
    pub file: usize,
    pub part: Part,
    pub name: Cow<'a, str>,
    pub text: Cow<'a, str>,
    pub lines_before: usize,
    /// Empty in the other parts.
    pub deployment: Deployment,
}

impl<'a> Piece<'a> {
    /// `text` is tidy.
    pub fn whole(file: usize, name: &'a str, text: &'a str) -> Self {
        Self {
            file,
            part: Part::Main,
            name: name.into(),
            text: text.into(),
            lines_before: 0,
            deployment: Deployment::default(),
        }
    }

    /// The main piece comes first.
    pub fn unpack(mut self) -> Vec<Self> {
        let nested = self.take_nested();
        let xml = self.take_xml();
        let deployment = self.take_deployment();
        [self].into_iter().chain(deployment).chain(nested).chain(xml).collect()
    }

    fn part(&self, part: Part, text: String, lines_before: usize) -> Self {
        let (name, deployment) = (self.name.clone(), Deployment::default());
        Self { file: self.file, part, name, text: text.into(), lines_before, deployment }
    }

    fn take_deployment(&mut self) -> Option<Self> {
        let deployment = Some(Deployment::read(&self.text)).filter(|it| !it.is_empty())?;
        let own = embedded::without(&self.text, gaps(&deployment.ranges, self.text.len()));
        self.leave_out(deployment.ranges.clone());
        Some(Self { deployment, ..self.part(Part::Deployment, own, 0) })
    }

    fn take_nested(&mut self) -> Vec<Self> {
        let found: Vec<_> = embedded::files(&self.text).take(MOST_PIECES).collect();
        let ranges = found.iter().map(|inner| inner.range.clone()).collect();
        let pieces = found.into_iter().map(|inner| Self {
            name: inner.name.to_owned().into(),
            ..self.part(Part::Nested, inner.text, inner.line - 1)
        });
        let pieces = pieces.collect();
        self.leave_out(ranges);
        pieces
    }

    /// Fragments belong together, whatever words stand between them.
    fn take_xml(&mut self) -> Vec<Self> {
        let text = &*self.text;
        let regions = xml::regions(text);
        let (whole, fragments): (Vec<_>, Vec<_>) = regions.iter().partition(|it| it.is_whole);
        let ranges: Vec<_> = regions.iter().map(|region| region.range.clone()).collect();
        let is_alone = whole.len() + fragments.len().min(1) <= 1
            && gaps(&ranges, text.len()).all(|gap| text[gap].trim().is_empty());
        if is_alone || whole.len() > MOST_PIECES {
            return Vec::new();
        }
        let piece = |text, lines_before| self.part(Part::Xml, text, lines_before);
        let mut lines = LineCounter::new(text);
        let mut pieces: Vec<_> = (whole.iter())
            .map(|it| piece(text[it.range.clone()].into(), lines.at(it.range.start) - 1))
            .collect();
        if !fragments.is_empty() {
            let kept: Vec<_> = fragments.iter().map(|region| region.range.clone()).collect();
            pieces.push(piece(embedded::without(text, gaps(&kept, text.len())), 0));
        }
        self.leave_out(ranges);
        pieces
    }

    fn leave_out(&mut self, ranges: Vec<Range<usize>>) {
        if !ranges.is_empty() {
            self.text = embedded::without(&self.text, ranges).into();
        }
    }
}

/// What ascending ranges leave of `0..length`.
fn gaps(ranges: &[Range<usize>], length: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end)
}
