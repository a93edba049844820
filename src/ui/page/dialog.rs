//! The page's dialogs, which are a download of their own.

use yew::prelude::*;

use super::Page;
use crate::ui::dialogs;

pub fn view(page: &Page, context: &Context<Page>) -> Html {
    dialogs::view(page.tool, &page.tool_props(context))
}
