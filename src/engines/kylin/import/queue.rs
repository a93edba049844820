//! What both schedulers' files need: which queue is Kylin's, and its share of the cluster.

use super::values::{cell, put};
use crate::engines::kylin::inputs::{self, QUEUE, SCHEDULER};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::Field;
use crate::import::Reading;
use crate::sheet::Input;
use crate::text;

/// A part of the cluster, and where the file says so.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub fraction: f64,
    pub line: usize,
    /// It was given in MiB, so it depends on the number and size of the nodes.
    pub is_absolute: bool,
}

impl Share {
    pub fn relative(fraction: f64, field: &Field) -> Self {
        Self { fraction, line: field.line, is_absolute: false }
    }

    pub fn absolute(mib: f64, field: &Field, reading: &Reading<'_>) -> Self {
        let total = inputs::setup(reading.scenario().top()).yarn.total().mib;
        Self { fraction: (mib / total as f64).min(1.0), line: field.line, is_absolute: true }
    }

    /// This share of `parent`'s.
    pub fn within(self, parent: Option<Self>) -> Self {
        match parent.filter(|_| !self.is_absolute) {
            Some(parent) => Self {
                fraction: self.fraction * parent.fraction,
                is_absolute: parent.is_absolute,
                ..self
            },
            None => self,
        }
    }

    pub fn put(self, input: &'static Input<f64>, reading: &mut Reading<'_>) {
        let taken = put(reading, input, (self.fraction * 1e9).round() / 1e9, self.line);
        if self.is_absolute {
            taken.assumed(text!(
                "The file gives an amount, so the share is right only if the nodes and their YARN \
                 memory are."
            ));
        }
    }
}

/// Whether another file has named the other scheduler, which leaves this one unread by YARN.
pub(super) fn is_overruled(is_fair: bool, reading: &mut Reading<'_>) -> bool {
    let runs_fair = reading.scenario().top().get(&SCHEDULER) == Scheduler::Fair;
    let is_overruled = reading.is_given(cell(&SCHEDULER)) && runs_fair != is_fair;
    if is_overruled {
        reading.observe(
            0,
            text!("YARN is set to the other scheduler, so it does not read these queues."),
        );
    }
    is_overruled
}

/// The position of Kylin's queue among the leaves' full paths. When none has its name, the user is asked.
pub(super) fn choose(leaves: &[String], reading: &mut Reading<'_>) -> Option<usize> {
    let name = reading.scenario().top().get(&QUEUE);
    let named =
        leaves.iter().position(|path| **path == *name || path.ends_with(&format!(".{name}")));
    if leaves.len() < 2 && named.is_some() || leaves.is_empty() {
        return named;
    }
    let chosen = reading.choose(
        "queue",
        "Which queue does Kylin run in?",
        leaves.to_vec(),
        named.unwrap_or(0),
    );
    if Some(chosen) != named {
        let taken = put(reading, &QUEUE, leaves[chosen].as_str().into(), 0);
        if named.is_none() && chosen == 0 {
            taken.assumed(text!("No queue has the name that Kylin submits to."));
        }
    }
    Some(chosen)
}
