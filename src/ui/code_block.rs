//! Text to take away: shown as it is, with buttons that copy and download it.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::clipboard;

const CONFIRMATION_MS: u32 = 2500;

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub text: AttrValue,
    /// What is copied, for assistive technology: `drill-env.sh`.
    pub name: AttrValue,
    #[prop_or_default]
    pub primary: bool,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let outcome = use_state(|| None::<(AttrValue, bool)>);
    let setter = outcome.setter();
    use_effect_with((*outcome).clone(), move |outcome| {
        let timer =
            outcome.as_ref().map(|_| Timeout::new(CONFIRMATION_MS, move || setter.set(None)));
        move || drop(timer)
    });
    let (text, setter) = (props.text.clone(), outcome.setter());
    let onclick = move |_| {
        let (text, setter) = (text.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = clipboard::copy(&text).await;
            setter.set(Some((text, is_copied)));
        });
    };
    let of_this_text = outcome.as_ref().filter(|(text, _)| *text == props.text);
    let said = of_this_text.map(|(_, is_copied)| match is_copied {
        true => "Copied",
        false => "The browser refused. Select the text to copy it.",
    });
    html! {
        <span class="copy">
            <span class="hint" role="status">{said}</span>
            <button type="button" class={props.primary.then_some("primary")}
                aria-label={format!("Copy {}", props.name)} {onclick}>{"Copy"}</button>
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub text: AttrValue,
    /// The caption.
    pub name: AttrValue,
    /// With a file name, the text can be downloaded too.
    #[prop_or_default]
    pub file_name: Option<AttrValue>,
    /// Whether copying is the dialog's main action.
    #[prop_or_default]
    pub primary: bool,
}

#[component]
pub fn CodeBlock(CodeProps { text, name, file_name, primary }: &CodeProps) -> Html {
    let download = file_name.as_ref().map(|file_name| html! { <Download {text} {file_name} /> });
    html! {
        <div class="code-block">
            <div class="code-head">
                <span class="code-name">{name}</span>
                <CopyButton {text} {name} {primary} />
                {download}
            </div>
            <pre tabindex="0" role="group" aria-label={name}>{text}</pre>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct DownloadProps {
    text: AttrValue,
    file_name: AttrValue,
}

#[component]
fn Download(props: &DownloadProps) -> Html {
    let address = use_memo(props.text.clone(), |text| ObjectUrl::from(Blob::new(text.as_str())));
    html! { <a class="download" href={address.to_string()} download={&props.file_name}>{"Download"}</a> }
}
