//! What every part of a calculator is given.

use std::rc::Rc;

use yew::prelude::*;

use crate::sheet::{Figure, Outcome, Scenario, Sheet};
use crate::ui::editor::{Dispatch, Editor};

#[derive(Clone, Properties)]
pub struct Props {
    pub editor: Rc<Editor>,
    pub dispatch: Dispatch,
    /// Absent until they have been downloaded.
    pub details: Option<&'static Details>,
    /// The address of the front page.
    #[prop_or(AttrValue::Static("../"))]
    pub site: AttrValue,
    /// Opens the recommendation, where there is one to open.
    #[prop_or_default]
    pub recommend: Option<Callback<MouseEvent>>,
    /// Shows some parts in place of the whole sheet.
    #[prop_or_default]
    pub excerpt: Option<Callback<Props, Html>>,
}

/// Every action makes a new editor, so its address tells it from the last.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.editor, &other.editor)
            && (&self.dispatch, self.details, &self.site)
                == (&other.dispatch, other.details, &other.site)
            && (&self.recommend, &self.excerpt) == (&other.recommend, &other.excerpt)
    }
}

impl Props {
    pub fn manual(&self) -> Manual {
        Manual { sheet: self.editor.scenario.sheet, site: self.site.clone() }
    }
}

/// What the manual says of one sheet.
#[derive(Clone, PartialEq)]
pub struct Manual {
    pub sheet: &'static Sheet,
    site: AttrValue,
}

impl Manual {
    /// The address of the sheet's page in one of its folders.
    pub fn page(&self, folder: &str) -> String {
        [&self.site, folder, self.sheet.id, ".html"].concat()
    }
}

/// The views that the first screen does without.
pub struct Details {
    pub notices: fn(&Props) -> Html,
    pub verdict_actions: fn(&Props) -> Html,
    pub example_values: fn(&Scenario) -> Html,
    pub card_popup: fn(&Figure, &Manual) -> Html,
    pub track: fn(&[Outcome], usize) -> Html,
    pub findings: fn(&Props) -> Html,
    pub working: fn(&Props) -> Html,
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
