//! Shows a [`Text`]. Users' words only ever become text nodes.

use yew::prelude::*;
use yew::virtual_dom::{AttributeOrProperty, Attributes, VTag};

use crate::sheet::Text;

static CLASS: &[&str] = &["class"];

pub fn prose(text: &Text) -> Html {
    let spans = text.spans().into_iter().filter(|span| !span.text.is_empty());
    spans
        .map(|span| if span.code { tag("code", "", span.text.into()) } else { span.text.into() })
        .collect()
}

/// Fixed words whose backticks mark code.
pub fn fixed_prose(words: &'static str) -> Html {
    prose(&Text::fixed(words))
}

/// An element with a class and content. A call is much less code than an `html!` element, which
/// counts in the first download.
pub fn tag(name: &'static str, class: &'static str, content: Html) -> Html {
    let mut element = VTag::new(name);
    let class = (!class.is_empty()).then(|| AttributeOrProperty::Attribute(class.into()));
    element.attributes = Attributes::Dynamic { keys: CLASS, values: Box::new([class]) };
    if let Some(children) = element.children_mut() {
        *children = content;
    }
    element.into()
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
