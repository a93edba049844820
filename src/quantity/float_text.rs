//! Floats to and from text. In the browser JavaScript does it, which spares the first download
//! Rust's own conversions and their tables. Both round correctly, so the results are the same.

#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = parseFloat)]
    pub fn parse(text: &str) -> f64;

    #[wasm_bindgen(js_name = String)]
    pub fn shortest(real: f64) -> String;
}

#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn parse(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn shortest(real: f64) -> String {
    format!("{real:e}")
}
