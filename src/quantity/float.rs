//! Floats to and from text, and their powers. In the browser JavaScript does it, which spares the
//! first download Rust's own routines and their tables. The texts are the same: both round correctly.

#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = parseFloat)]
    pub fn parse(text: &str) -> f64;

    #[wasm_bindgen(js_name = String)]
    pub fn shortest(real: f64) -> String;

    #[wasm_bindgen(js_namespace = Math, js_name = pow)]
    pub fn power(base: f64, exponent: f64) -> f64;
}

#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn parse(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn shortest(real: f64) -> String {
    format!("{real:e}")
}

#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn power(base: f64, exponent: f64) -> f64 {
    base.powf(exponent)
}
