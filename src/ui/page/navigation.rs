//! Moving between the front page and the sheets, each of which is downloaded when first shown.

use std::rc::Rc;

use gloo::utils::document;
use yew::html::Scope;
use yew::prelude::*;

use super::{Host, Loaders, Message, Page, Route, View, title};
use crate::sheet::Sheet;
use crate::text::Text;
use crate::ui::editor::{Action, Editor};
use crate::ui::lazy;
use crate::ui::tool::Tool;

/// What a route shows, with its code loaded.
#[derive(Clone, Copy)]
pub enum Screen {
    Front(View),
    Sheet(&'static Sheet),
}

impl Screen {
    pub async fn load(sheet: &str, loaders: Loaders) -> Option<Self> {
        match sheet {
            "" => (loaders.front)().await.map(Self::Front),
            id => lazy::sheet(id).await.map(Self::Sheet),
        }
    }

    pub fn sheet(self) -> Option<&'static Sheet> {
        match self {
            Self::Front(_) => None,
            Self::Sheet(sheet) => Some(sheet),
        }
    }

    /// Empty on the front page.
    pub fn id(self) -> &'static str {
        self.sheet().map_or("", |sheet| sheet.id)
    }
}

/// A move that waits for its screen.
#[derive(Clone, PartialEq)]
pub struct Move {
    pub route: Route,
    pub tool: Option<Tool>,
    /// Whether the browser has changed the address already, as Back does.
    pub is_in_address: bool,
}

impl Page {
    pub(super) fn set_out(&mut self, context: &Context<Self>, loaders: Loaders, to: Move) {
        let sheet = to.route.sheet;
        self.awaited = Some(to);
        let arrival = async move { Message::Arrived(sheet, Screen::load(sheet, loaders).await) };
        context.link().send_future(arrival);
    }

    /// Only the latest move counts. One that fails leaves the address with the screen on show.
    pub(super) fn arrive(
        &mut self,
        link: &Scope<Self>,
        host: &Host,
        sheet: &str,
        screen: Option<Screen>,
    ) {
        let Some(to) = self.awaited.take_if(|to| to.route.sheet == sheet) else { return };
        match (screen, to.is_in_address) {
            (Some(screen), true) => self.follow(host, screen, &to.route),
            (Some(screen), false) => self.go(host, screen, to.route.fragment),
            (None, true) => self.go(host, self.screen, String::new()),
            (None, false) => {}
        }
        match screen {
            Some(_) => link.send_message(Message::Open(to.tool)),
            None => self.say(link, Text::fixed(lazy::FAILURE)),
        }
    }

    pub(super) fn go(&mut self, host: &Host, screen: Screen, fragment: String) {
        self.write_address(host);
        let route = Route { sheet: screen.id(), fragment };
        route.push(host);
        if screen.id() != self.screen.id() {
            gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.follow(host, screen, &route);
    }

    /// Shows what the address names. Without a fragment, a sheet is as it was left.
    pub(super) fn follow(&mut self, host: &Host, screen: Screen, route: &Route) {
        self.screen = screen;
        let is_kept = self.editor().is_some_and(|editor| {
            route.fragment.is_empty()
                || self.address.has_shown(route)
                || editor.notices.is_empty() && editor.link() == route.fragment
        });
        self.address.remember(route.clone());
        if let (Some(sheet), false) = (screen.sheet(), is_kept) {
            let fragment = route.fragment_or_kept(host);
            let editor = match self.editor() {
                Some(editor) => editor.after(Action::OpenLink(fragment.into())),
                None => Editor::open(sheet, &fragment),
            };
            self.keep(editor);
        }
        // A link with a fault stays as it came until the user changes something.
        self.address.is_behind = self.editor().is_some_and(|editor| editor.notices.is_empty());
        document().set_title(&title(screen.sheet()));
    }

    pub(super) fn link_of(&self, host: Option<Host>) -> Callback<&'static str, String> {
        let editors = self.editors.clone();
        Callback::from(move |id| {
            match editors.iter().find(|editor| editor.scenario.sheet.id == id) {
                Some(editor) => editor.link(),
                None => host.as_ref().map(|host| host.kept(id)).unwrap_or_default(),
            }
        })
    }

    pub(super) fn keep(&mut self, editor: Editor) {
        self.editors.retain(|other| other.scenario.sheet != editor.scenario.sheet);
        self.editors.push(Rc::new(editor));
    }

    pub(super) fn write_address(&mut self, host: &Host) {
        let editor = self.editor().cloned();
        self.address.catch_up(host, editor.as_deref());
    }

    pub(super) fn keep_for_reload(&self, host: &Host) {
        for editor in &self.editors {
            let id = editor.scenario.sheet.id;
            host.keep(id, &editor.link(), self.address.is_behind && id == self.screen.id());
        }
    }
}
