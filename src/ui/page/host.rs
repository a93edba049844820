//! The document around the app (web/page.js), and the events that come from it.

use gloo::events::EventListener;
use wasm_bindgen::prelude::{JsCast, wasm_bindgen};
use web_sys::{DragEvent, Element};
use yew::html::Scope;

use super::{Message, Page};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// An element that is not yet in the document.
    #[wasm_bindgen(method, getter)]
    pub fn root(this: &Host) -> Element;

    /// The address of the front page.
    #[wasm_bindgen(method, getter)]
    pub fn site(this: &Host) -> String;

    /// Puts the root in place of the prerendered markup.
    #[wasm_bindgen(method)]
    pub fn show(this: &Host);

    /// Starts the downloads of the page's rest, all at once.
    #[wasm_bindgen(method, js_name = fetchRest)]
    pub fn fetch_rest(this: &Host);

    /// Says that all of the page has arrived and is on show.
    #[wasm_bindgen(method)]
    pub fn complete(this: &Host);

    /// Says that the page could not start.
    #[wasm_bindgen(method)]
    pub fn fail(this: &Host);

    /// Keeps a sheet's link for a reload. `is_ahead` says that the address lags it.
    #[wasm_bindgen(method)]
    pub fn keep(this: &Host, sheet: &str, link: &str, is_ahead: bool);

    /// A sheet's link from before a reload, or an empty one.
    #[wasm_bindgen(method)]
    pub fn kept(this: &Host, sheet: &str) -> String;
}

pub fn listen(link: &Scope<Page>, host: Host) -> Vec<EventListener> {
    let listen = |name: &'static str, message: fn(&web_sys::Event) -> Option<Message>| {
        let link = link.clone();
        EventListener::new(&gloo::utils::window(), name, move |event| {
            if let Some(message) = message(event) {
                link.send_message(message);
            }
        })
    };
    let leaving = link.clone();
    vec![
        listen("popstate", |_| Some(Message::AddressChanged)),
        // Not a message: Yew may put one off, and no later task runs.
        EventListener::new(&gloo::utils::window(), "pagehide", move |_| {
            leaving.get_component().inspect(|page| page.keep_for_reload(&host));
        }),
        listen("dragenter", |event| {
            let carried = event.unchecked_ref::<DragEvent>().data_transfer()?;
            carried.types().includes(&"Files".into(), 0).then_some(Message::FilesDragged)
        }),
    ]
}
