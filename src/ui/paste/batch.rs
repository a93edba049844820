//! The files of the box on their way to the worker, a few at a time.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use yew::Callback;

use super::attachment::NamedBlob;
use super::jobs::{Add, Question, Read};
use crate::import::{self, Preview};
use crate::ui::jobs::{FAILURE, submit};

/// The progress bar moves on after each so many.
const FILES_AT_ONCE: usize = 200;

static BATCHES: AtomicU32 = AtomicU32::new(0);

/// The worker keeps what it made of the latest batch, so a new answer needs no second pass.
pub struct Batch {
    id: u32,
    files: Vec<NamedBlob>,
    /// Counts readings; only the latest goes on.
    readings: Cell<u32>,
}

impl Batch {
    pub fn new(files: Vec<NamedBlob>) -> Rc<Self> {
        Rc::new(Self { id: BATCHES.fetch_add(1, Ordering::Relaxed), files, readings: Cell::new(0) })
    }

    pub fn size(&self) -> usize {
        self.files.len()
    }

    /// `progress` gets the number of files that are through. `None` if the reading was overtaken.
    pub async fn read(
        &self,
        question: Question,
        progress: Callback<usize>,
    ) -> Option<Result<Preview, String>> {
        if let Err(refusal) = import::check_count(self.size()) {
            return Some(Err(refusal.marked_up()));
        }
        let was_sent = self.readings.get() > 0;
        self.abandon();
        let reading = self.readings.get();
        let read = Read { batch: self.id, files: self.size(), question };
        if was_sent && let Some(Some(outcome)) = submit(&read, Vec::new()).await {
            return Some(outcome);
        }
        for (files, first) in self.files.chunks(FILES_AT_ONCE).zip((0..).step_by(FILES_AT_ONCE)) {
            if self.readings.get() != reading {
                return None;
            }
            progress.emit(first);
            let (names, blobs) = files.iter().cloned().map(|it| (it.name, it.blob)).unzip();
            match submit(&Add { batch: self.id, first, names }, blobs).await {
                Some(Ok(())) => {}
                Some(Err(refusal)) => return Some(Err(refusal)),
                None => return Some(Err(FAILURE.into())),
            }
        }
        Some(submit(&read, Vec::new()).await.flatten().unwrap_or(Err(FAILURE.into())))
    }

    /// Stops a reading that is under way.
    pub fn abandon(&self) {
        self.readings.set(self.readings.get() + 1);
    }

    /// Has the worker let go of the files' text too.
    pub fn discard(&self) {
        self.abandon();
        let nothing = Add { batch: self.id, first: 0, names: Vec::new() };
        yew::platform::spawn_local(async move { _ = submit(&nothing, Vec::new()).await });
    }
}
