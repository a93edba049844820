//! How a page starts. A sheet goes live on its brief copy, and keeps what the user does until the
//! rest of the page has arrived.

use std::rc::Rc;

use yew::prelude::*;

use super::{Host, Message, Page, Props, Rest, Route, Screen};
use crate::ui::editor::{Action, Editor};
use crate::ui::lazy::{Arriving, LoadSheet};

pub const FAILURE: &str =
    "Part of the page could not be loaded. Check the connection; your next step tries again.";

pub struct Browser {
    pub host: Host,
    pub brief: LoadSheet,
    /// With the screen that has this id.
    pub rest: fn(&'static str) -> Arriving<Rest>,
}

impl Browser {
    fn rest_with(&self, screen: &'static str) -> Arriving<Rest> {
        self.host.fetch_rest();
        (self.rest)(screen)
    }
}

pub struct Start {
    pub screen: Screen,
    pub route: Route,
    pub sketch: Option<Rc<Editor>>,
    /// For a page that could not start without it.
    pub rest: Option<Rest>,
    /// Absent while prerendering.
    pub browser: Option<Browser>,
}

impl Start {
    pub fn prerendered(screen: Screen) -> Self {
        let sketch = screen.sheet().and_then(|brief| Editor::sketch(brief, "")).map(Rc::new);
        let route = Route { sheet: screen.id(), fragment: String::new() };
        Self { screen, route, sketch, rest: None, browser: None }
    }
}

pub fn start(browser: Browser) {
    wasm_bindgen_futures::spawn_local(async move {
        let host = &browser.host;
        let route = Route::current(host);
        let mut sketch = None;
        if let Some(download) = (browser.brief)(route.sheet) {
            let Some(brief) = download.await else { return host.fail() };
            sketch = Editor::sketch(brief, &route.fragment_or_kept(host));
        }
        let (screen, rest) = match &sketch {
            Some(editor) => (Screen::Sheet(editor.scenario.sheet), None),
            None => match browser.rest_with(route.sheet).await {
                Some(rest) => (rest.screen, Some(rest)),
                None => return host.fail(),
            },
        };
        let (root, sketch) = (host.root(), sketch.map(Rc::new));
        let start = Rc::new(Start { screen, route, sketch, rest, browser: Some(browser) });
        yew::Renderer::<Page>::with_root_and_props(root, Props { start }).render();
    });
}

/// What the user has done before the rest arrived.
#[derive(Default)]
pub struct Backlog {
    /// Each with whether the sketch shows it.
    pub messages: Vec<(Message, bool)>,
    pub has_failed: bool,
}

impl Backlog {
    /// Whether something that was asked for has not happened yet.
    pub fn is_felt(&self) -> bool {
        self.messages.iter().any(|(_, is_shown)| !is_shown)
    }
}

impl Page {
    pub(super) fn fetch_rest(&self, context: &Context<Self>) {
        if let Some(browser) = &context.props().start.browser {
            let rest = browser.rest_with(self.screen.id());
            context.link().send_future(async { Message::RestArrived(rest.await) });
        }
    }

    pub(super) fn update_sketch(&mut self, context: &Context<Self>, message: Message) {
        let backlog = &mut self.backlog;
        let sketched = match &message {
            Message::RestArrived(Some(rest)) => return (rest.take_over)(*rest, self, context),
            Message::RestArrived(None) => {
                // A button that acts minutes after it was pressed would be a surprise.
                backlog.messages.retain(|(_, is_shown)| *is_shown);
                backlog.has_failed = true;
                return;
            }
            Message::Act(action) => self.editors[0].sketched(action),
            _ => None,
        };
        let is_shown = sketched.map(|editor| self.editors[0] = Rc::new(editor)).is_some();
        if !matches!(message, Message::Act(Action::Settle)) {
            backlog.messages.push((message, is_shown));
            if std::mem::take(&mut backlog.has_failed) {
                self.fetch_rest(context);
            }
        }
    }
}
