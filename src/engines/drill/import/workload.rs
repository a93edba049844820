//! A workload from many profiles and from the query log. Neither a query's text nor its user is
//! kept.

use std::ops::Range;

use serde::Deserialize;

use super::profile;
use super::summary::{State, Summary};
use crate::engines::drill::inputs::form::CLASS;
use crate::engines::drill::inputs::query::CONCURRENCY;
use crate::formats::json::Document;
use crate::formats::offset_in;
use crate::import::workload::{Query, Span, Workload};
use crate::import::{Gatherer, Pile, Queries, Reading, Source};
use crate::text;
use crate::text::Text;

const PROFILES: &str = "Many profiles";
const LOG: &str = "Query log";
/// The profiles' errors are kept up to this many bytes.
const MOST_ERRORS: usize = 4 << 20;
/// An error's first lines name it, and a stack trace follows.
const LINES_OF_ERROR: usize = 20;
const SHORTAGES: [&str; 5] =
    ["RESOURCE ERROR", "OutOfMemory", " memory", "heap space", "No space left"];

pub static GATHERER: Gatherer = Gatherer {
    kinds: &[
        (PROFILES, "cp -r \"$DRILL_LOG_DIR/profiles\" .   # give the whole folder"),
        (LOG, "cat \"$DRILL_LOG_DIR\"/drillbit_queries.json   # of every Drillbit"),
    ],
    queries_in,
    start: || Box::new(Gathered::default()),
};

fn queries_in(text: &str) -> Queries {
    let count = |mark: &str| memchr::memmem::find_iter(text.as_bytes(), mark).take(2).count();
    if count("\"outcome\"") > 0 && count("\"finish\"") > 0 {
        return Queries::Many;
    }
    match profile::MARKS.map(count).into_iter().max() {
        Some(2) => Queries::Many,
        Some(1) => Queries::One,
        _ => Queries::None,
    }
}

/// A line of the query log. Mirrors `LoggedQuery`.
#[derive(Deserialize)]
struct Logged {
    start: u64,
    finish: u64,
    #[serde(rename = "outcome")]
    _outcome: serde::de::IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Failure {
    error: String,
    verbose_error: String,
}

/// Why a profile or a line is not part of the workload.
#[derive(Default)]
struct LeftOut {
    damaged: u64,
    planless: u64,
    unfinished: u64,
    failed: u64,
}

#[derive(Default)]
struct Gathered {
    has_profiles: bool,
    summaries: Vec<Summary>,
    logged: Vec<Span>,
    left_out: LeftOut,
    errors: String,
}

impl Pile for Gathered {
    fn take(&mut self, source: &Source<'_>) -> Vec<Range<usize>> {
        let text = source.bare_text();
        let profiles = profile::documents(source);
        profiles.iter().for_each(|document| self.take_profile(document));
        let mut taken = Vec::new();
        for document in source.json() {
            if profile::is_marked(document.text) || self.take_logged(&document) {
                let start = offset_in(text, document.text);
                taken.push(start..start + document.text.len());
            }
        }
        if taken.is_empty() {
            taken.extend(rows_with(&profiles, text));
        }
        taken
    }

    fn kinds(&self) -> Vec<&'static str> {
        let log = (!self.logged.is_empty()).then_some(LOG);
        self.has_profiles.then_some(PROFILES).into_iter().chain(log).collect()
    }

    fn errors(&self) -> &str {
        &self.errors
    }

    fn read(&self, reading: &mut Reading<'_>) {
        if self.summaries.is_empty() && self.logged.is_empty() && self.errors.is_empty() {
            return reading.refuse(text!("No profile is whole and of a query that finished."));
        }
        // Of two alike, the later describes its class, whichever arrived first.
        let mut summaries: Vec<&Summary> = self.summaries.iter().collect();
        summaries.sort_by_key(|summary| std::cmp::Reverse((summary.start, summary.end)));
        let queries: Vec<_> = summaries.iter().map(|summary| query(summary)).collect();
        let workload = Workload {
            group: &CLASS,
            concurrency: &CONCURRENCY,
            queries: &queries,
            logged: &self.logged,
            line: 0,
        };
        workload.write(reading, &mut |position, class, reading| {
            summaries[position].write(class, reading);
        });
        if let Some(widest) = summaries.iter().max_by_key(|summary| summary.nodes) {
            profile::placement(widest, reading);
        }
        self.left_out.report(reading);
    }
}

impl Gathered {
    fn take_profile(&mut self, document: &Document<'_>) {
        self.has_profiles = true;
        let Ok(summary) = Summary::read(document) else {
            self.left_out.damaged += 1;
            return;
        };
        let ran_out = summary.state == State::Failed && self.take_error(document);
        match summary.state {
            State::Other => self.left_out.unfinished += 1,
            State::Failed if !ran_out => self.left_out.failed += 1,
            _ if summary.plan.is_none() => self.left_out.planless += 1,
            _ => self.summaries.push(summary),
        }
    }

    /// Whether something ran out. A mistake in a query says nothing about the cluster.
    fn take_error(&mut self, document: &Document<'_>) -> bool {
        let Failure { error, verbose_error } = document.parse().unwrap_or_default();
        let fullest = if verbose_error.is_empty() { error } else { verbose_error };
        let start: String = fullest.split_inclusive('\n').take(LINES_OF_ERROR).collect();
        let ran_out = SHORTAGES.iter().any(|word| start.contains(word));
        if ran_out && self.errors.len() < MOST_ERRORS {
            self.errors.extend([&start, "\n"]);
        }
        ran_out
    }

    /// Whether the document is a line of the log.
    fn take_logged(&mut self, document: &Document<'_>) -> bool {
        match document.parse::<Logged>() {
            Ok(Logged { start, finish, .. }) => self.logged.push(Span { start, end: finish }),
            Err(_) if !self.logged.is_empty() && document.text.contains("\"start\"") => {
                self.left_out.damaged += 1;
            }
            Err(_) => return false,
        }
        true
    }
}

fn query(summary: &Summary) -> Query {
    let span = summary.start.zip(summary.end).map(|(start, end)| Span { start, end });
    Query { memory: summary.query_memory, shape: summary.shape().total(), runs: 1, span }
}

/// The lines of a table from its first profile to its last.
fn rows_with(profiles: &[Document<'_>], text: &str) -> Option<Range<usize>> {
    let (first, last) = (profiles.first()?, profiles.last()?);
    let start_of = |line: usize| text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Some(start_of(first.line)..start_of(last.line + last.text.lines().count()))
}

impl LeftOut {
    fn report(&self, reading: &mut Reading<'_>) {
        if self.damaged > 0 {
            reading.unusable(0, text!("Left out as cut off or damaged: {}.", self.damaged));
        }
        let harmless = [
            ("with no plan, such as `ALTER` and `USE`", self.planless),
            ("cancelled or still running", self.unfinished),
            ("failed, though nothing ran out", self.failed),
        ];
        let counted = harmless.into_iter().filter(|&(_, count)| count > 0);
        let parts: Vec<_> =
            counted.map(|(why, count)| text!("{} {}", count, Text::fixed(why))).collect();
        if !parts.is_empty() {
            reading.observe(0, text!("Left out: {}.", Text::join("; ", parts)));
        }
    }
}
