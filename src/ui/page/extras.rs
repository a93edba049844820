//! What only the whole app has. It is reached through these pointers alone, so a sheet's starting
//! build links none of it.

use yew::html::Scope;
use yew::prelude::*;

use super::{Handover, Host, Page, front};
use crate::sheet::Sheet;
use crate::ui::dialogs;
use crate::ui::tool::{Tool, ToolProps};

pub struct Extras {
    pub front: fn(&'static [&'static Sheet], &Scope<Page>, &ToolProps) -> Html,
    pub receive: fn(&Host, &[&'static Sheet]) -> Handover,
    pub dialog: fn(Tool, &ToolProps) -> Html,
}

pub static EXTRAS: Extras =
    Extras { front: front::view, receive: Handover::receive, dialog: dialogs::view };
