//! The whole app: every sheet, the front page and the dialogs.

use headroom::engines::SHEETS;
use headroom::ui::page::EXTRAS;
use headroom::ui::page::{self, Host};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn start(host: Host) {
    page::start(host, SHEETS, Some(&EXTRAS));
}

fn main() {}
