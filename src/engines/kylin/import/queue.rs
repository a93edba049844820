//! What both schedulers' files need: which queue is Kylin's, and what the file says of each.

use super::values::{cell, put, set};
use crate::engines::kylin::inputs::{
    KylinsQueue, LISTED_PATH, QUEUE, QUEUE_LIMITS, QUEUE_PATH, QUEUES, SCHEDULER, is_named,
};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::Field;
use crate::import::{Reading, Taken};
use crate::quantity::Decimal;
use crate::sheet::{Change, Group, Input, InputSpec, Mark, Place, Scope};
use crate::text;
use crate::text::Text;

/// What a file says of one queue, each value spelled as a link has it.
#[derive(Default)]
pub(super) struct Limits {
    values: Vec<(&'static InputSpec, Field)>,
    /// Told only if the queue is Kylin's.
    remarks: Vec<(usize, Text)>,
}

impl Limits {
    pub fn add<T>(&mut self, input: &'static Input<T>, field: Option<Field>) {
        self.values.extend(field.map(|field| (&input.spec, field)));
    }

    pub fn remark(&mut self, field: &Field, why: Text) {
        self.remarks.push((field.line, why));
    }
}

pub(super) fn share(fraction: f64, field: &Field) -> Field {
    field.with_text(Decimal::shortest((fraction * 1e9).round() / 1e9).plain())
}

pub(super) fn memory(mib: f64, field: &Field) -> Field {
    field.with_text(format!("{}M", mib as u64))
}

/// Makes this the scheduler. What was read from the other one's file goes.
pub(super) fn adopt<'r>(
    scheduler: Scheduler,
    line: usize,
    reading: &'r mut Reading<'_>,
) -> Taken<'r> {
    let top = reading.scenario().top();
    let is_other = (top.get(&SCHEDULER) == Scheduler::Fair) != (scheduler == Scheduler::Fair);
    if is_other && top.is_set(&QUEUE_PATH) {
        forget(reading);
    }
    put(reading, &SCHEDULER, scheduler, line)
}

/// Whether YARN is known to run the other scheduler, which leaves this one's file unread.
pub(super) fn is_overruled(is_fair: bool, reading: &mut Reading<'_>) -> bool {
    let (scenario, top) = (reading.scenario(), reading.scenario().top());
    let is_known = top.is_set(&SCHEDULER) && !scenario.has_mark(cell(&SCHEDULER), Mark::Assumed);
    let is_overruled = is_known && (top.get(&SCHEDULER) == Scheduler::Fair) != is_fair;
    if is_overruled {
        let remark = text!("YARN runs the other scheduler, so it does not read these queues.");
        reading.observe(0, remark);
    }
    is_overruled
}

fn forget(reading: &mut Reading<'_>) {
    let limits = QUEUE_LIMITS.iter().map(|&(limit, _)| Scope::TOP.cell(limit));
    reading.replaces(limits.chain([cell(&QUEUE_PATH)]));
    reading.clear(Scope::TOP, &QUEUES);
}

/// Gives the limits of Kylin's queue. A whole file also replaces what an older one gave, and lists
/// its queues, so that Kylin's may be named later. `limits_of` takes a position among `leaves`.
pub(super) fn record(
    leaves: &[String],
    limits_of: &dyn Fn(Option<usize>) -> Limits,
    is_whole: bool,
    reading: &mut Reading<'_>,
) {
    if is_whole {
        forget(reading);
    }
    let chosen = choose(leaves, reading);
    let Limits { values, remarks } = limits_of(chosen);
    values.iter().for_each(|(input, field)| set(reading, Scope::TOP.cell(input), field));
    remarks.into_iter().for_each(|(line, why)| reading.unusable(line, why));
    let is_news = is_whole || !values.is_empty() && !reading.scenario().top().is_set(&QUEUE_PATH);
    if let Some(path) = chosen.map(|at| &leaves[at]).filter(|_| is_news) {
        put(reading, &QUEUE_PATH, Some(path.as_str().into()), 0);
    }
    if is_whole && (2..=Group::MOST_ITEMS.into()).contains(&leaves.len()) {
        for (position, path) in leaves.iter().enumerate() {
            list(path, &limits_of(Some(position)), reading);
        }
    }
}

fn list(path: &str, limits: &Limits, reading: &mut Reading<'_>) {
    let is_legal = |input: &InputSpec, text: &str| input.read(text, Place::Link).is_ok();
    if !is_legal(&LISTED_PATH.spec, path) {
        return;
    }
    let Some(item) = reading.add_item(Scope::TOP, &QUEUES, 0) else { return };
    reading.put(item.change(&LISTED_PATH, path.into()), 0);
    for (limit, copy) in QUEUE_LIMITS {
        let stated = limits.values.iter().find(|(input, _)| input == limit);
        if let Some((_, field)) = stated.filter(|(_, field)| is_legal(copy, &field.text)) {
            reading.set(item.cell(copy), field);
        }
    }
}

/// Takes over the limits of the listed queue that has just been named.
pub(super) fn follow_name(reading: &mut Reading<'_>) {
    let top = reading.scenario().top();
    let queue = KylinsQueue::of(top);
    let Some(path) = queue.path().filter(|path| Some(path) != top.get(&QUEUE_PATH).as_ref()) else {
        return;
    };
    let limits = QUEUE_LIMITS.iter().map(|&(limit, _)| limit);
    let changes: Vec<Change> = limits
        .filter(|limit| queue.set_value(limit) != top.set_value(limit))
        .map(|limit| Change {
            cell: Scope::TOP.cell(limit),
            value: queue.set_value(limit).cloned(),
        })
        .collect();
    for change in changes {
        reading.put(change, 0);
    }
    put(reading, &QUEUE_PATH, Some(path), 0);
}

/// The position of Kylin's queue among the leaves' full paths. When none has its name, the user is asked.
fn choose(leaves: &[String], reading: &mut Reading<'_>) -> Option<usize> {
    let name = reading.scenario().top().get(&QUEUE);
    let named = leaves.iter().position(|path| is_named(path, &name));
    if leaves.len() < 2 && named.is_some() || leaves.is_empty() {
        return named;
    }
    let usual = named.unwrap_or(0);
    let chosen = reading.choose("queue", "Which queue does Kylin run in?", leaves.to_vec(), usual);
    let change = Scope::TOP.change(&QUEUE, leaves[chosen].as_str().into());
    if chosen != usual {
        reading.put(change, 0);
    } else if named.is_none() {
        reading.suggest(change, 0).assumed(text!("No queue has the name that Kylin submits to."));
    }
    Some(chosen)
}
