//! The build behind `<headroom-calculator>`: every sheet, without the page or its dialogs.

use headroom::ui::embed::{Host, Mounted};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Calculator(Mounted);

#[wasm_bindgen]
impl Calculator {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Self {
        Self(Mounted::new(host))
    }

    pub fn update(&mut self) {
        self.0.reread_attributes();
    }

    pub fn destroy(self) {
        self.0.destroy();
    }
}

fn main() {}
