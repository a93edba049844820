//! What web/embed.js calls, and the event that it gets back.

use std::rc::Rc;

use js_sys::{Array, JSON, Object};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::{AppHandle, Callback, Renderer};

use super::{Attributes, Embed, Props, full_page};
use crate::quantity::Quantity;
use crate::sheet::Figure;
use crate::ui::editor::Editor;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    fn root(this: &Host) -> Element;

    /// The address of the front page.
    #[wasm_bindgen(method, getter)]
    fn site(this: &Host) -> String;

    /// The tag's attributes as they are now, form-encoded.
    #[wasm_bindgen(method)]
    fn attributes(this: &Host) -> String;

    #[wasm_bindgen(method)]
    fn announce(this: &Host, detail: &JsValue);
}

pub struct Mounted {
    host: Host,
    app: AppHandle<Embed>,
}

impl Mounted {
    pub fn new(host: Host) -> Self {
        let app = Renderer::with_root_and_props(host.root(), props(&host)).render();
        Self { host, app }
    }

    pub fn reread_attributes(&mut self) {
        self.app.update(props(&self.host));
    }

    pub fn destroy(self) {
        self.app.destroy();
    }
}

fn props(host: &Host) -> Props {
    let attributes = form_urlencoded::parse(host.attributes().as_bytes()).into_owned().collect();
    let listener = host.clone();
    Props {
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
