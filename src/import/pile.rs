//! Files that come by the thousand, such as profiles. Each is summed up as it arrives, and its
//! text is let go.

use std::ops::Range;

use super::{Reading, Source};

/// How an engine's queries are gathered.
pub struct Gatherer {
    /// What admins call each kind of text that it takes, and how to get it.
    pub kinds: &'static [(&'static str, &'static str)],
    /// A quick look at any text. One query in all is left to the ordinary readers.
    pub queries_in: fn(&str) -> Queries,
    pub start: fn() -> Box<dyn Pile>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queries {
    None,
    One,
    Many,
}

pub trait Pile {
    /// Returns the parts of [`Source::bare_text`] that it took, in order.
    fn take(&mut self, source: &Source<'_>) -> Vec<Range<usize>>;

    /// The kinds that it has taken.
    fn kinds(&self) -> Vec<&'static str>;

    /// The errors of the queries that failed, which are looked through like a log.
    fn errors(&self) -> &str;

    /// Runs after all readers.
    fn read(&self, reading: &mut Reading<'_>);
}
