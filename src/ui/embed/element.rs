//! What web/embed.js calls, and the event that it gets back.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use super::{Attributes, Embed, Props, Rest, Stage};
use crate::engines;
use crate::quantity::Quantity;
use crate::ui::editor::Editor;
use crate::ui::lazy::{self, Arriving, LoadSheet};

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

pub struct Loaders {
    pub brief: LoadSheet,
    /// Also makes the full sheets available.
    pub rest: fn() -> Arriving<&'static Rest>,
}

/// Shows a new tag's sheet in brief where that will do, and then in full.
pub fn start(host: Host, loaders: Loaders) {
    wasm_bindgen_futures::spawn_local(async move {
        let id = host.sheet();
        // A tag that has changed its sheet meanwhile has asked again.
        let is_wanted = || id == host.sheet();
        if let Some(download) = (loaders.brief)(&id)
            && let Some(brief) = download.await.filter(|_| is_wanted())
            && !Mounted::has(&host)
            && let Some(stage) = Stage::sketch(brief, &attributes(&host))
        {
            Mounted::show(&host, stage);
        }
        let (rest, sheet) = ((loaders.rest)().await, lazy::sheet(&id).await);
        match rest.filter(|_| sheet.is_some() || engines::title(&id).is_none()) {
            _ if !is_wanted() => {}
            Some(rest) => Mounted::show(&host, Stage::Full(rest, sheet)),
            None => host.fail(),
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
    fn has(host: &Host) -> bool {
        MOUNTED.with_borrow(|all| all.iter().any(|mounted| mounted.host == *host))
    }

    /// Makes, updates or removes a tag's calculator.
    fn show(host: &Host, stage: Stage) {
        MOUNTED.with_borrow_mut(|all| {
            match (all.iter().position(|mounted| mounted.host == *host), host.root()) {
                (Some(position), Some(_)) => all[position].app.update(props(host, stage)),
                (Some(position), None) => all.swap_remove(position).app.destroy(),
                (None, Some(root)) => {
                    let app = Renderer::with_root_and_props(root, props(host, stage)).render();
                    all.push(Self { host: host.clone(), app });
                }
                (None, None) => {}
            }
        });
        host.show();
    }
}

fn attributes(host: &Host) -> Attributes {
    Attributes(form_urlencoded::parse(host.attributes().as_bytes()).into_owned().collect())
}

fn props(host: &Host, stage: Stage) -> Props {
    let listener = host.clone();
    Props {
        stage,
        attributes: attributes(host),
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
