//! Copies text.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // Declared here because web-sys cannot catch the clipboard's absence on a plain-http host.
    #[wasm_bindgen(js_namespace = ["navigator", "clipboard"], js_name = writeText, catch)]
    async fn write_text(text: &str) -> Result<JsValue, JsValue>;
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    write_text(text).await.is_ok()
}
