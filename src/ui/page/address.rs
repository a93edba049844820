//! The browser's address, which names the sheet and holds its scenario.

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::Host;

#[derive(Clone, Default, PartialEq)]
pub struct Route {
    /// Empty on the front page.
    pub sheet: String,
    pub fragment: String,
}

impl Route {
    pub fn current(host: &Host) -> Self {
        let whole = whole();
        let (address, fragment) = whole.split_once('#').unwrap_or((&whole, ""));
        let path = address.strip_prefix(&host.site()).unwrap_or_default();
        Self {
            sheet: path.split_once('/').map_or("", |(sheet, _)| sheet).into(),
            fragment: fragment.into(),
        }
    }

    pub fn push(&self, host: &Host) {
        let slash = if self.sheet.is_empty() { "" } else { "/" };
        let hash = if self.fragment.is_empty() { "" } else { "#" };
        let address = [&host.site(), &self.sheet, slash, hash, &self.fragment].concat();
        // A browser that refuses keeps its address, and the page still works.
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

pub fn whole() -> String {
    window().location().href().unwrap_or_default()
}

pub fn replace_fragment(fragment: &str) {
    let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&["#", fragment].concat()));
}
