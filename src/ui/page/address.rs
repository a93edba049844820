//! The browser's address, which names the sheet and holds its scenario.

use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

use super::Host;
use crate::engines;
use crate::ui::editor::Editor;

/// Safari refuses more than 100 changes of address in 30 seconds.
pub const REST_MS: u32 = 320;

#[derive(Clone, Default, PartialEq)]
pub struct Route {
    /// Empty on the front page.
    pub sheet: &'static str,
    pub fragment: String,
}

impl Route {
    pub fn current(host: &Host) -> Self {
        let whole = whole();
        let (address, fragment) = whole.split_once('#').unwrap_or((&whole, ""));
        let path = address.strip_prefix(&host.site()).unwrap_or_default();
        let folder = path.split_once('/').map_or("", |(folder, _)| folder);
        Self {
            sheet: engines::title(folder).map_or("", |title| title.id),
            fragment: fragment.into(),
        }
    }

    /// Without a fragment, a sheet is as it was before a reload.
    pub fn fragment_or_kept(&self, host: &Host) -> String {
        if self.fragment.is_empty() { host.kept(self.sheet) } else { self.fragment.clone() }
    }

    pub fn push(&self, host: &Host) {
        let slash = if self.sheet.is_empty() { "" } else { "/" };
        let hash = if self.fragment.is_empty() { "" } else { "#" };
        let address = [&host.site(), self.sheet, slash, hash, &self.fragment].concat();
        // A browser that refuses keeps its address, and the page still works.
        let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

pub fn whole() -> String {
    window().location().href().unwrap_or_default()
}

/// Keeps the address up with the editor on show.
#[derive(Default)]
pub struct AddressBar {
    pub is_behind: bool,
    rest: Option<Timeout>,
    /// Each sheet's latest address. It lags its editor when Back follows hard on an edit.
    latest: Vec<Route>,
}

impl AddressBar {
    pub fn is_due(&self) -> bool {
        self.is_behind && self.rest.is_none()
    }

    pub fn rest(&mut self, until: Timeout) {
        self.rest = Some(until);
    }

    pub fn wake(&mut self) {
        self.rest = None;
    }

    pub fn has_shown(&self, route: &Route) -> bool {
        self.latest.contains(route)
    }

    pub fn remember(&mut self, route: Route) {
        self.latest.retain(|other| other.sheet != route.sheet);
        self.latest.push(route);
    }

    pub fn catch_up(&mut self, host: &Host, editor: Option<&Editor>) {
        if let (true, Some(editor)) = (std::mem::take(&mut self.is_behind), editor)
            && Route::current(host).sheet == editor.scenario.sheet.id
        {
            let route = Route { sheet: editor.scenario.sheet.id, fragment: editor.link() };
            let address = ["#", &route.fragment].concat();
            let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&address));
            self.remember(route);
        }
    }
}
