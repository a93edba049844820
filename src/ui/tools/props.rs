//! What each of these dialogs is given, and how it acts on the page.

use std::rc::Rc;

use yew::prelude::*;

use super::jobs::Subject;
use crate::sheet::{Scenario, link};
use crate::text::Text;
use crate::ui::editor::{Action, Dispatch, Editor};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub editor: Rc<Editor>,
    pub dispatch: Dispatch,
    pub close: Callback<()>,
    pub site: AttrValue,
}

impl Props {
    pub fn subject(&self) -> Subject {
        Subject::of(&self.editor.scenario)
    }

    /// One step that can be undone.
    pub fn adopt(&self, scenario: Scenario, what: Text) {
        self.dispatch.emit(Action::Adopt { scenario, what, notices: self.editor.notices.clone() });
    }

    /// A listener that takes over an answer's scenario and returns to the page.
    pub fn apply(&self, fragment: &str, what: Text) -> Callback<MouseEvent> {
        let (props, fragment) = (self.clone(), fragment.to_owned());
        Callback::from(move |_| {
            props.adopt(link::read(props.editor.scenario.sheet, &fragment).scenario, what.clone());
            props.close.emit(());
        })
    }

    /// Returns to the page, and acts there.
    pub fn on_page(&self) -> Dispatch {
        let close = self.close.clone();
        self.dispatch.reform(move |action| {
            close.emit(());
            action
        })
    }
}
