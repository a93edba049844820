//! Work that runs in the web worker, so that the page stays responsive and does not carry its code.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use web_sys::Blob;
use yew::prelude::*;

/// A request. List each type in its worker's file in src/bin.
pub trait Job: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    const NAME: &'static str;
    /// The build that answers it.
    const WORKER: &'static str = "worker";
    type Output: Serialize + DeserializeOwned;

    /// The id of the sheet whose adviser the worker must load first; may be empty.
    fn sheet(&self) -> &str {
        ""
    }

    /// Runs in the worker. Each blob arrives as its text if it is small, and else as it is.
    fn run(self, contents: &[JsValue]) -> Self::Output;
}

#[wasm_bindgen(raw_module = "headroom/jobs.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn ask(
        worker: &str,
        name: &str,
        sheet: &str,
        request: Vec<u8>,
        blobs: Vec<Blob>,
    ) -> Result<JsValue, JsValue>;
}

pub const FAILURE: &str = "That could not be worked out. Check the connection and try again.";

/// `None` when the worker could not be loaded, or failed.
pub async fn submit<J: Job>(job: &J, blobs: Vec<Blob>) -> Option<J::Output> {
    let request = postcard::to_allocvec(job).ok()?;
    let answer = ask(J::WORKER, J::NAME, job.sheet(), request, blobs).await.ok()?;
    postcard::from_bytes(&answer.dyn_into::<Uint8Array>().ok()?.to_vec()).ok()
}

/// The worker's side of [`submit`]; `None` when the request is for another job.
pub fn answer<J: Job>(name: &str, request: &[u8], contents: &[JsValue]) -> Option<Vec<u8>> {
    let job: J = postcard::from_bytes(request).ok().filter(|_| name == J::NAME)?;
    postcard::to_allocvec(&job.run(contents)).ok()
}

/// The whole of a worker that answers these jobs.
#[macro_export]
macro_rules! worker {
    ($($job:ty),+) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn answer(name: &str, request: &[u8], contents: Vec<wasm_bindgen::JsValue>) -> Option<Vec<u8>> {
            None$(.or_else(|| $crate::ui::jobs::answer::<$job>(name, request, &contents)))+
        }

        fn main() {}
    };
}

pub enum Progress<T> {
    Waiting,
    Done(T),
    Failed,
}

/// Runs a job whenever it changes. The last answer stays until the next one arrives.
#[hook]
pub fn use_job<J: Job>(job: J) -> UseStateHandle<Progress<J::Output>> {
    let progress = use_state(|| Progress::Waiting);
    let setter = progress.setter();
    use_effect_with(job, move |job| {
        let is_wanted = Rc::new(Cell::new(true));
        let (job, is_still_wanted) = (job.clone(), is_wanted.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let output = submit(&job, Vec::new()).await;
            if is_still_wanted.get() {
                setter.set(output.map_or(Progress::Failed, Progress::Done));
            }
        });
        move || is_wanted.set(false)
    });
    progress
}
