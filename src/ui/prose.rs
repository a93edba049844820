//! Shows a [`Text`]. Users' words only ever become text nodes.

use yew::prelude::*;

use crate::text::{Span, Text};

pub fn prose(text: &Text) -> Html {
    let view = |span: Span| {
        let words = Html::from(span.text);
        if span.code {
            html! { <code>{words}</code> }
        } else {
            words
        }
    };
    text.spans().into_iter().filter(|span| !span.text.is_empty()).map(view).collect()
}

/// Fixed words whose backticks mark code.
pub fn fixed_prose(words: &'static str) -> Html {
    prose(&Text::fixed(words))
}

/// `name` is what assistive technology calls a button whose words are not enough.
pub fn button(
    class: &'static str,
    words: impl Into<AttrValue>,
    name: Option<String>,
    onclick: Callback<MouseEvent>,
) -> Html {
    let words: AttrValue = words.into();
    let name = name.map(AttrValue::from);
    html! { <button type="button" {class} aria-label={name.clone()} title={name} {onclick}>{words}</button> }
}
