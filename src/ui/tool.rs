//! The tools that open in a dialog, and what each is given.

use std::rc::Rc;

use yew::prelude::*;

use super::editor::{Dispatch, Editor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Recommend,
    Plan,
    Solve,
    Explore,
    Compare,
    Export,
    Embed,
    Paste,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Recommend,
        Self::Plan,
        Self::Solve,
        Self::Explore,
        Self::Compare,
        Self::Export,
        Self::Embed,
        Self::Paste,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Recommend => "Recommend",
            Self::Plan => "Plan",
            Self::Solve => "Solve",
            Self::Explore => "Explore",
            Self::Compare => "Compare",
            Self::Export => "Export",
            Self::Embed => "Embed",
            Self::Paste => "Paste",
        }
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct ToolProps {
    /// Absent on the front page.
    pub editor: Option<Rc<Editor>>,
    pub dispatch: Dispatch,
    pub close: Callback<()>,
    /// The address of the front page.
    pub site: AttrValue,
    /// The link of the sheet with this id as the user left it, or an empty one.
    pub link_of: Callback<&'static str, String>,
}
