//! Shows a [`Text`]. Users' words only ever become text nodes.

use yew::prelude::*;

use crate::sheet::Text;

pub fn prose(text: &Text) -> Html {
    let spans = text.spans().into_iter().filter(|span| !span.text.is_empty());
    spans
        .map(|span| {
            if span.code {
                html! { <code>{span.text}</code> }
            } else {
                span.text.into()
            }
        })
        .collect()
}

/// Fixed words whose backticks mark code.
pub fn fixed_prose(words: &'static str) -> Html {
    prose(&Text::fixed(words))
}

/// An element with a class and content. Each `html!` element costs the first download about ten
/// times what a call to this does.
pub fn tag(name: &'static str, class: &'static str, content: Html) -> Html {
    html! { <@{name} class={(!class.is_empty()).then_some(class)}>{content}</@> }
}

pub fn all<const N: usize>(parts: [Html; N]) -> Html {
    parts.into_iter().collect()
}

/// `name` is what assistive technology calls a button whose words are not enough.
pub fn button(
    class: &'static str,
    words: &'static str,
    name: Option<String>,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button type="button" {class} aria-label={name.clone()} title={name} {onclick}>{words}</button> }
}

/// What only shows once it is unfolded is left out of prerendered pages, to keep them small.
pub fn unless_prerendering(folded: impl FnOnce() -> Html) -> Html {
    if cfg!(target_arch = "wasm32") { folded() } else { Html::default() }
}
