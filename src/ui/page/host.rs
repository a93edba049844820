//! The page around the app (web/boot.js), and what one build hands to the next through it.

use std::rc::Rc;

use gloo::events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, Element};
use yew::html::Scope;

use super::{Extras, Message, Page, Props, Route};
use crate::sheet::{Sheet, link};
use crate::text;
use crate::ui::editor::{Action, Editor, Step};
use crate::ui::tool::Tool;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    /// An element that is not yet in the document.
    #[wasm_bindgen(method, getter)]
    fn root(this: &Host) -> Element;

    /// The address of the front page.
    #[wasm_bindgen(method, getter)]
    pub fn site(this: &Host) -> String;

    #[wasm_bindgen(method, getter)]
    fn handover(this: &Host) -> String;

    /// Puts the root in place of what is on show.
    #[wasm_bindgen(method)]
    pub fn show(this: &Host);

    #[wasm_bindgen(method, catch, js_name = loadApp)]
    pub async fn load_app(this: &Host) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = startApp)]
    fn start_app(this: &Host, handover: &str);
}

pub fn start(host: Host, sheets: &'static [&'static Sheet], extras: Option<&'static Extras>) {
    let (root, route) = (host.root(), Route::current(&host));
    yew::Renderer::<Page>::with_root_and_props(
        root,
        Props { sheets, extras, host: Some(host), route },
    )
    .render();
}

pub fn listen(link: &Scope<Page>) -> Vec<EventListener> {
    let window = gloo::utils::window();
    let (navigated, dragged) = (link.clone(), link.clone());
    vec![
        EventListener::new(&window, "popstate", move |_| {
            navigated.send_message(Message::AddressChanged)
        }),
        EventListener::new(&window, "dragenter", move |event| {
            let carried = event.unchecked_ref::<DragEvent>().data_transfer();
            if carried.is_some_and(|carried| carried.types().includes(&"Files".into(), 0)) {
                dragged.send_message(Message::Open(Some(Tool::Paste)));
            }
        }),
    ]
}

/// The state that is not in the address or the form. It travels form-encoded.
#[derive(Default)]
pub struct Handover {
    pub editors: Vec<Rc<Editor>>,
    pub tool: Option<Tool>,
}

impl Handover {
    pub fn send(&self, host: &Host) {
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        pairs.append_pair("tool", self.tool.map_or("", Tool::label));
        for editor in &self.editors {
            pairs.append_pair(editor.scenario.sheet.id, &editor.link());
            for notice in &editor.notices {
                pairs.append_pair("notice", &notice.to_string());
            }
            for step in &editor.undo {
                pairs.append_pair("before", &link::write(&step.before, None));
                pairs.append_pair("what", &step.what.to_string());
            }
        }
        host.start_app(&pairs.finish());
    }

    pub fn receive(host: &Host, sheets: &[&'static Sheet]) -> Self {
        let handover = host.handover();
        let (mut editors, mut tool) = (Vec::<Editor>::new(), None);
        for (key, value) in form_urlencoded::parse(handover.as_bytes()) {
            match (&*key, editors.last_mut()) {
                ("tool", _) => tool = Tool::ALL.into_iter().find(|tool| tool.label() == value),
                ("notice", Some(editor)) => editor.notices.push(text!("{}", value.into_owned())),
                ("before", Some(editor)) => {
                    let before = link::read(editor.scenario.sheet, &value).scenario;
                    editor.undo.push(Step { what: text!(""), before });
                }
                ("what", Some(editor)) => {
                    if let Some(step) = editor.undo.last_mut() {
                        step.what = text!("{}", value.into_owned());
                    }
                }
                (id, _) => editors.extend(
                    sheets
                        .iter()
                        .find(|sheet| sheet.id == id)
                        .map(|sheet| Editor::open(sheet, &value)),
                ),
            }
        }
        Self {
            editors: editors.iter().map(|editor| Rc::new(editor.after(Action::Settle))).collect(),
            tool,
        }
    }
}

/// The whole of a sheet's starting build: the page with that sheet alone.
#[macro_export]
macro_rules! starting_build {
    ($engine:ident) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn start(host: $crate::ui::page::Host) {
            static ONLY: [&$crate::sheet::Sheet; 1] = [&$crate::engines::$engine::SHEET];
            $crate::ui::page::start(host, &ONLY, None);
        }

        fn main() {}
    };
}
