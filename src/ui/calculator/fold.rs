//! A part that folds, and whose state the editor keeps.

use web_sys::Element;
use yew::prelude::*;

use crate::ui::editor::{Action, Dispatch, Fold};

pub struct Folding<'a> {
    pub fold: Fold,
    pub is_open: bool,
    pub dispatch: &'a Dispatch,
}

impl Folding<'_> {
    pub fn view(&self, class: &'static str, id: Option<String>, summary: Html, body: Html) -> Html {
        let Self { fold, is_open, .. } = *self;
        // The browser also reports the state that it was given.
        let ontoggle = self.dispatch.filter_reform(move |event: Event| {
            let is_open_now = event.target_unchecked_into::<Element>().has_attribute("open");
            (is_open_now != is_open).then_some(Action::Fold(fold, is_open_now))
        });
        html! {
            <details {class} {id} open={is_open} ontoggle={move |event| { ontoggle.emit(event); }}>
                <summary>{summary}</summary>
                {body}
            </details>
        }
    }
}
