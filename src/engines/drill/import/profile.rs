//! A query profile: the plan that ran, its session's options, and what it used.

use super::plan::choose_class;
use super::summary::{State, Summary};
use crate::engines::drill::errors::query::QUERY_FAILED;
use crate::engines::drill::inputs::node::{CORES, NODES};
use crate::engines::drill::inputs::options::QUEUES;
use crate::engines::drill::model::Model;
use crate::formats::json::{self, Document};
use crate::import::{Match, Reading, Source};
use crate::sheet::{Scope, Severity};
use crate::text;
use crate::text::Text;

pub const MARKS: [&str; 2] = ["\"fragmentProfile\"", "\"foreman\""];

pub fn is_marked(text: &str) -> bool {
    MARKS.iter().any(|mark| text.contains(mark))
}

/// The profiles in a text, or in the rows of `sys.profiles_json`.
pub fn documents<'s>(source: &'s Source<'_>) -> Vec<Document<'s>> {
    let whole: Vec<_> = source.json().filter(|document| is_marked(document.text)).collect();
    if !whole.is_empty() || !source.text().contains("foreman") {
        return whole;
    }
    let rows = source.tables().iter().flat_map(|table| table.rows());
    let cells = rows.filter_map(|row| row.get("json")).filter(|cell| is_marked(&cell.text));
    let in_cells = cells.filter_map(|cell| {
        let mut document = json::documents(&cell.text).pop()?;
        document.line = cell.line;
        Some(document)
    });
    in_cells.collect()
}

pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(!documents(source).is_empty())
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let documents = documents(source);
    let Some(document) = documents.last() else { return };
    let summary = match Summary::read(document) {
        Ok(summary) => summary,
        Err(damage) => return reading.refuse(damage.explain("JSON")),
    };
    let class = choose_class(source, reading);
    summary.write(class, reading);
    placement(&summary, reading);
    compare_widths(&summary, class, reading);
    unfinished(&summary, document, reading);
}

fn unfinished(summary: &Summary, document: &Document<'_>, reading: &mut Reading<'_>) {
    if summary.state != State::Finished {
        reading.observe(
            summary.line,
            text!("The query did not finish, so its peak is unknown. Only its plan is judged."),
        );
    }
    // With its error in it, the profile is also read as that message.
    if summary.state == State::Failed && !document.text.contains("verboseError") {
        let message = Text::fixed(QUERY_FAILED.meaning);
        reading.finding(Severity::Error, QUERY_FAILED.id, summary.line, message);
    }
}

/// A difference means that the cores or a system option are not those that the query ran with.
fn compare_widths(summary: &Summary, class: Scope, reading: &mut Reading<'_>) {
    let model = Model::read(reading.scenario().top());
    let query = model.classes().find(|other| other.item.scope == class).map(|class| class.query);
    let stages = query.into_iter().flat_map(|query| query.running_stages());
    let buffering = stages.filter(|running| running.stage.operators.total() > 0);
    let expected = buffering.map(|running| running.threads as u64).max();
    let differing = summary.widest.zip(expected).filter(|(ran, expected)| ran != expected);
    if let Some((ran, expected)) = differing.filter(|_| model.top.is_set(&CORES)) {
        reading.observe(
            summary.line,
            text!(
                "Its widest stage ran {} wide, and these inputs give {}. A profile has no system \
                 options: paste `sys.options`.",
                ran,
                expected
            ),
        );
    }
}

/// A profile holds no system option, so all that it shows of the cluster is where it ran.
pub fn placement(summary: &Summary, reading: &mut Reading<'_>) {
    if summary.nodes > 0 {
        reading
            .suggest(Scope::TOP.change(&NODES, summary.nodes), summary.line)
            .assumed(text!("The query ran on this many; the cluster may have more."));
    }
    if let Some(queue) = summary.queue {
        reading.observe(summary.line, text!("It ran in the {} queue.", queue.name()));
        reading.suggest(QUEUES.set(true), summary.line);
    }
}
