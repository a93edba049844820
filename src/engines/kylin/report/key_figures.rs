//! The four figures of the first screen, which describe what the verdict describes.

use super::context::Context;
use super::figures::{
    ALL_GRANTED, ALLOCATED, BY_CORES, CONTAINER, CORES, EXECUTORS, FORMULA, GRANTED, HEAP, LARGEST,
    LARGEST_VCORES, MASTER, MASTER_LIMIT, MASTER_REQUEST, NEEDED, OUTSIDE, OVERHEAD, QUEUE,
    REQUEST, SPARDER, SPARDER_CONTAINER, SPARDER_GRANTED, SPARDER_SLOTS, STARTED, SUBMITS,
    TASK_HEAP,
};
use crate::sheet::{FigureSpec, Finding, Report, Severity};

pub(super) fn choose(context: &Context<'_>, report: &mut Report) {
    let builds = context.run.builds.applications;
    let granted = if builds > 1 { &ALL_GRANTED } else { &GRANTED };
    // A prediction is no verdict while an input is missing.
    let is_verdict = |it: &&Finding| {
        it.severity > Severity::Note && (it.is_incident || report.missing.is_empty())
    };
    let is_pasted = |it: &&Finding| it.is_incident && it.severity.is_error();
    let findings = || report.findings.iter();
    let verdict = findings().find(is_pasted).or_else(|| findings().find(is_verdict));
    let keys: [&FigureSpec; 4] = match verdict.map_or("", |finding| finding.name) {
        "executor_above_maximum" | "executor_above_usable" | "executor_refused" => {
            [granted, &REQUEST, &LARGEST, &NEEDED]
        }
        "vcores_above_maximum" => [granted, &CORES, &LARGEST_VCORES, &NEEDED],
        "sparder_vcores_above_maximum" => {
            [&SPARDER_GRANTED, &SPARDER_SLOTS, &LARGEST_VCORES, &NEEDED]
        }
        "sparder_above_maximum" => [&SPARDER_GRANTED, &SPARDER_CONTAINER, &LARGEST, &NEEDED],
        "master_above_maximum" => [&STARTED, &MASTER_REQUEST, &LARGEST, &NEEDED],
        "am_limit_reached" | "masters_at_limit" => [&STARTED, &MASTER, &MASTER_LIMIT, &QUEUE],
        "build_waits" | "queue_too_small" => [&SUBMITS, &EXECUTORS, &NEEDED, &QUEUE],
        "host_memory_exceeded" | "host_overcommitted" => [granted, &ALLOCATED, &QUEUE, &OUTSIDE],
        "cores_oversubscribed" => [granted, &CONTAINER, &ALLOCATED, &BY_CORES],
        "task_heap_short" | "java_heap_space" => [granted, &HEAP, &CORES, &TASK_HEAP],
        "overhead_thin" | "container_outgrown" | "container_killed" => {
            [granted, &CONTAINER, &HEAP, &OVERHEAD]
        }
        name if builds == 0 || name.starts_with("sparder_") || name == "query_tasks_short" => {
            [&SPARDER, &SPARDER_GRANTED, &SPARDER_SLOTS, &QUEUE]
        }
        _ if !report.missing.is_empty() => [&CONTAINER, &FORMULA, &EXECUTORS, &NEEDED],
        _ => [granted, &CONTAINER, &ALLOCATED, &FORMULA],
    };
    for figure in &mut report.figures {
        figure.is_key = keys.contains(&figure.spec);
    }
}
