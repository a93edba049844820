//! An editor on a brief sheet, while the rest of the page is on its way. It only shows what is done
//! by hand: every action is then done again, in earnest, on the full sheet.

use std::rc::Rc;

use super::{Action, Draft, Editor, opened};
use crate::sheet::{Change, Place, Scenario, Sheet};

impl Editor {
    /// `None` when the link takes the full sheet.
    pub fn sketch(brief: &'static Sheet, fragment: &str) -> Option<Self> {
        let editor = Self::of(opened(brief, fragment), Scenario::evaluate_for_first_screen);
        (editor.notices.is_empty() && !editor.report.is_partial).then_some(editor)
    }

    /// `None` for an action that has to wait.
    pub fn sketched(&self, action: &Action) -> Option<Self> {
        let mut editor = Self { drag: self.drag.after(action), ..self.clone() };
        let (cell, text, value) = match action {
            Action::Type(cell, text) => (*cell, Some(text), cell.input.read(text, Place::Field)),
            Action::Slide(cell, value) | Action::Set(cell, value) => {
                (*cell, None, Ok(value.clone()))
            }
            Action::Fold(fold, is_open) => {
                editor.folds.set(*fold, *is_open);
                return Some(editor);
            }
            Action::Release | Action::Activate(_) | Action::Leave | Action::Settle => {
                return Some(editor);
            }
            _ => return None,
        };
        let error = value.and_then(|value| editor.scenario.apply(&Change { cell, value })).err();
        editor.active = Some(cell);
        editor.drop_draft(cell);
        editor.drafts.extend(text.map(|text| Draft { cell, text: text.clone(), error }));
        editor.report = Rc::new(editor.scenario.evaluate_for_first_screen());
        Some(editor)
    }
}
