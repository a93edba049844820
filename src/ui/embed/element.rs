//! What web/embed.js calls, and the event that it gets back.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use super::{Attributes, Embed, Props};
use crate::engines;
use crate::quantity::Quantity;
use crate::sheet::Sheet;
use crate::ui::editor::Editor;
use crate::ui::lazy;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// Absent once the tag has left the document.
    #[wasm_bindgen(method, getter)]
    fn root(this: &Host) -> Option<Element>;

    /// The address of the front page.
    #[wasm_bindgen(method, getter)]
    fn site(this: &Host) -> String;

    /// The `sheet` attribute as it is now.
    #[wasm_bindgen(method, getter)]
    fn sheet(this: &Host) -> String;

    /// The tag's attributes as they are now, form-encoded.
    #[wasm_bindgen(method)]
    fn attributes(this: &Host) -> String;

    /// Puts the calculator in place of the fallback content.
    #[wasm_bindgen(method)]
    fn show(this: &Host);

    #[wasm_bindgen(method)]
    pub fn fail(this: &Host);

    /// `figures` has a line for each: its id, its value in JSON and its text, between tabs.
    #[wasm_bindgen(method)]
    fn announce(
        this: &Host,
        sheet: &str,
        scenario: &str,
        outcome: &str,
        verdict: &str,
        missing: &str,
        figures: &str,
    );
}

/// Downloads the tag's sheet, and shows it.
pub fn start(host: Host) {
    wasm_bindgen_futures::spawn_local(async move {
        let id = host.sheet();
        let sheet = lazy::sheet(&id).await;
        match sheet {
            // A tag that has changed its sheet meanwhile has asked again.
            _ if id != host.sheet() => {}
            None if engines::title(&id).is_some() => host.fail(),
            _ => Mounted::show(host, sheet),
        }
    });
}

struct Mounted {
    host: Host,
    app: AppHandle<Embed>,
}

thread_local! {
    static MOUNTED: RefCell<Vec<Mounted>> = const { RefCell::new(Vec::new()) };
}

impl Mounted {
    /// Makes, updates or removes a tag's calculator.
    fn show(host: Host, sheet: Option<&'static Sheet>) {
        MOUNTED.with_borrow_mut(|all| {
            match (all.iter().position(|mounted| mounted.host == host), host.root()) {
                (Some(position), Some(_)) => all[position].app.update(props(&host, sheet)),
                (Some(position), None) => all.swap_remove(position).app.destroy(),
                (None, Some(root)) => {
                    let app = Renderer::with_root_and_props(root, props(&host, sheet)).render();
                    all.push(Self { host: host.clone(), app });
                }
                (None, None) => {}
            }
        });
        host.show();
    }
}

fn props(host: &Host, sheet: Option<&'static Sheet>) -> Props {
    let attributes = form_urlencoded::parse(host.attributes().as_bytes()).into_owned().collect();
    let listener = host.clone();
    Props {
        sheet,
        attributes: Attributes(attributes),
        site: host.site().into(),
        announce: Callback::from(move |editor: Rc<Editor>| announce(&listener, &editor)),
    }
}

/// A few long strings cross to JavaScript far sooner than an object for each figure.
fn announce(host: &Host, editor: &Editor) {
    let report = &editor.report;
    let mut figures = String::new();
    for figure in &report.figures {
        let quote = if matches!(figure.value, Quantity::Word(_)) { "\"" } else { "" };
        let (exact, shown) = (figure.value.exact(), figure.value.to_string());
        figures += &[&figure.id(), "\t", quote, &exact, quote, "\t", &shown, "\n"].concat();
    }
    let missing: Vec<String> = report.missing.iter().map(|cell| cell.key()).collect();
    let verdict = report.verdict();
    host.announce(
        editor.scenario.sheet.id,
        &editor.link(),
        verdict.outcome.id(),
        &verdict.to_string(),
        &missing.join(" "),
        &figures,
    );
}
