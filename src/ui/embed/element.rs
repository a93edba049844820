//! What web/embed.js calls, and the event that it gets back.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, JSON, Object};
use wasm_bindgen::prelude::{JsValue, UnwrapThrowExt, wasm_bindgen};
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use super::{Attributes, Embed, Props, full_page};
use crate::engines;
use crate::quantity::Quantity;
use crate::sheet::{Figure, Sheet};
use crate::ui::editor::Editor;
use crate::ui::lazy::{self, Arriving};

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
    fn fail(this: &Host);

    #[wasm_bindgen(method)]
    fn announce(this: &Host, detail: &JsValue);
}

/// Downloads the tag's sheet, and then calls `show`, which downloads [`Mounted::show`].
pub fn start(host: Host, show: fn(Host, Option<&'static Sheet>) -> Arriving<()>) {
    wasm_bindgen_futures::spawn_local(async move {
        let id = host.sheet();
        let sheet = lazy::sheet(&id).await;
        let is_lost = sheet.is_none() && engines::title(&id).is_some();
        // A tag that has changed its sheet meanwhile has asked again.
        if id == host.sheet() && (is_lost || show(host.clone(), sheet).await.is_none()) {
            host.fail();
        }
    });
}

pub struct Mounted {
    host: Host,
    app: AppHandle<Embed>,
}

thread_local! {
    static MOUNTED: RefCell<Vec<Mounted>> = const { RefCell::new(Vec::new()) };
}

impl Mounted {
    /// Makes, updates or removes a tag's calculator.
    pub fn show(host: Host, sheet: Option<&'static Sheet>) {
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
        announce: Callback::from(move |editor: Rc<Editor>| {
            listener.announce(&detail(&editor, &listener.site()));
        }),
    }
}

/// Its fields are named as in the command line's JSON.
fn detail(editor: &Editor, site: &str) -> JsValue {
    let figures = editor.report.figures.iter().map(|figure| (figure.id(), fields(figure)));
    let fragment = editor.link();
    object([
        ("sheet", editor.scenario.sheet.id.into()),
        ("scenario", fragment.as_str().into()),
        ("link", full_page(editor, site, &fragment).into()),
        ("fits", editor.report.fits().into()),
        ("verdict", editor.report.verdict().to_string().into()),
        ("figures", object(figures)),
    ])
}

fn fields(figure: &Figure) -> JsValue {
    let value = match figure.value {
        Quantity::Word(word) => word.into(),
        other => JSON::parse(&other.exact()).unwrap_or(JsValue::NULL),
    };
    object([("value", value), ("text", figure.value.to_string().into())])
}

fn object<K: Into<JsValue>>(fields: impl IntoIterator<Item = (K, JsValue)>) -> JsValue {
    let entries: Array =
        fields.into_iter().map(|(key, value)| Array::of2(&key.into(), &value)).collect();
    Object::from_entries(&entries).unwrap_throw().into()
}
