//! What an embed does once all of it has been downloaded.

use std::rc::Rc;

use super::{Attributes, Embed};
use crate::sheet::Sheet;
use crate::ui::calculator::{DETAILS, Details};
use crate::ui::editor::{Action, Editor};

/// The way from the first download into the second.
pub struct Rest {
    pub(super) details: &'static Details,
    pub(super) after: fn(&Editor, Action) -> Editor,
    pub(super) follow: fn(&mut Embed, Option<&'static Sheet>, &Attributes, &Attributes),
}

pub static REST: Rest = Rest { details: &DETAILS, after: Editor::after, follow: Embed::follow };

impl PartialEq for Rest {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Embed {
    /// The reader's values stay unless the sheet or the scenario is a new one.
    fn follow(&mut self, sheet: Option<&'static Sheet>, new: &Attributes, old: &Attributes) {
        let (shown, backlog) = (self.editor.take(), self.backlog.take());
        let Some(sheet) = sheet else { return self.mistakes = vec![new.wrong_sheet()] };
        let fragment = new.fragment();
        let kept = shown.filter(|editor| {
            editor.scenario.sheet.id == sheet.id
                && (fragment == old.fragment() || fragment == editor.link())
        });
        let open = |fragment| Editor::open(sheet, fragment).embedded();
        let editor = match (&kept, backlog) {
            (Some(editor), None) => editor.clone(),
            (Some(_), Some(actions)) => {
                Rc::new(actions.into_iter().fold(open(old.fragment()), |it, next| it.after(next)))
            }
            (None, _) => Rc::new(open(fragment)),
        };
        self.is_announced &= kept.is_some_and(|kept| kept.link() == editor.link());
        (self.excerpt, self.mistakes) = new.check(&editor);
        self.editor = Some(editor);
    }
}
