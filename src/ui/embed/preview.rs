//! An embed inside the dialog, in a shadow root of its own as on an author's page.

use std::rc::Rc;

use wasm_bindgen::prelude::{JsCast, wasm_bindgen};
use web_sys::{Element, ShadowRootInit, ShadowRootMode};
use yew::prelude::*;

use super::{Attributes, Embed, REST, Stage};
use crate::sheet::Sheet;
use crate::ui::editor::Editor;

#[wasm_bindgen]
extern "C" {
    /// This build's script, which lies beside the stylesheets.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static SCRIPT: String;
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: &'static Sheet,
    pub attributes: Attributes,
    pub site: AttrValue,
    pub is_narrow: bool,
    pub changed: Callback<Rc<Editor>>,
    /// Receives the height in pixels.
    pub measured: Callback<i32>,
}

#[component]
pub fn Preview(Props { sheet, attributes, site, is_narrow, changed, measured }: &Props) -> Html {
    let (host, shadow) = (use_node_ref(), use_state(|| None::<Element>));
    let is_styled = use_state(|| false);
    let setter = shadow.setter();
    use_effect_with(host.clone(), move |host| {
        let open = ShadowRootInit::new(ShadowRootMode::Open);
        let root = host.cast::<Element>().and_then(|host| host.attach_shadow(&open).ok());
        setter.set(root.map(JsCast::unchecked_into));
    });
    let (outer, measured) = (host.clone(), measured.clone());
    use_effect(move || {
        outer.cast::<Element>().iter().for_each(|host| measured.emit(host.scroll_height()));
    });

    let stage = Stage::Full(&REST, Some(sheet));
    let embed = is_styled.then(
        || html! { <Embed {stage} attributes={attributes.clone()} {site} announce={changed} /> },
    );
    let content = html! {
        <>
            <link rel="stylesheet" href={stylesheet()} onload={move |_| is_styled.set(true)} />
            <div class="root">{embed}</div>
        </>
    };
    html! {
        <div class={classes!("embed-preview", is_narrow.then_some("narrow"))} ref={host}>
            {(*shadow).clone().map(|shadow| create_portal(content, shadow))}
        </div>
    }
}

fn stylesheet() -> String {
    SCRIPT.with(|script| format!("{}/embed.css", script.rsplit_once('/').unwrap_or_default().0))
}
