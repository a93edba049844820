//! The web worker: readers, recommendations, solving and exports.

use headroom::ui::{jobs, paste, tools};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Blob;

type Answer = fn(&str, &[u8], &[Blob]) -> Option<Vec<u8>>;

const JOBS: &[Answer] = &[
    jobs::answer::<paste::jobs::Read>,
    jobs::answer::<paste::jobs::ListKinds>,
    jobs::answer::<tools::jobs::Recommend>,
    jobs::answer::<tools::jobs::Questions>,
    jobs::answer::<tools::jobs::Solve>,
    jobs::answer::<tools::jobs::Explore>,
    jobs::answer::<tools::jobs::Export>,
];

#[wasm_bindgen]
pub fn answer(name: &str, request: &[u8], blobs: Vec<Blob>) -> Option<Vec<u8>> {
    JOBS.iter().find_map(|answer| answer(name, request, &blobs))
}

fn main() {}
