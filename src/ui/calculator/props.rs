//! What every part of a calculator is given.

use std::rc::Rc;

use yew::prelude::*;

use crate::ui::editor::{Dispatch, Editor};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub editor: Rc<Editor>,
    pub dispatch: Dispatch,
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

impl Props {
    /// The address of the sheet's page in a folder of the manual.
    pub fn manual(&self, folder: &str) -> AttrValue {
        [&self.site, folder, self.editor.scenario.sheet.id, ".html"].concat().into()
    }
}
