//! The site as one app: the front page, the sheets, their addresses and their dialogs.
//!
//! This file and `opening` are all that a sheet's first download holds of it. They reach the others
//! only through [`Rest`].

mod address;
pub mod dialog;
pub mod front;
mod header;
mod host;
mod navigation;
mod opening;
mod rest;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use yew::html::Scope;
use yew::prelude::*;

use self::address::AddressBar;
pub use self::address::Route;
pub use self::host::Host;
use self::navigation::Move;
pub use self::navigation::Screen;
use self::opening::Backlog;
pub use self::opening::{Browser, Start, start};
pub use self::rest::{Loaders, Rest};
use super::calculator::Calculator;
use super::editor::{Action, Dispatch, Editor};
use super::memo::unless_held;
use super::prose::prose;
use super::tool::Tool;
use crate::sheet::{Example, Sheet};
use crate::text::Text;

/// A part of the page that is downloaded on its own.
pub type View = fn(&Page, &Context<Page>) -> Html;

#[derive(Properties)]
pub struct Props {
    pub start: Rc<Start>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.start, &other.start)
    }
}

#[derive(Clone)]
pub enum Message {
    Act(Action),
    /// The rest of the page has been downloaded, or could not be.
    RestArrived(Option<Rest>),
    /// To a sheet by its id, or with an empty one to the front page, and into a tool.
    Go(&'static str, Option<Tool>),
    /// The screen with this id has been downloaded, or could not be.
    Arrived(&'static str, Option<Screen>),
    OpenExample(&'static Example),
    AddressChanged,
    AddressRested,
    FilesDragged,
    Open(Option<Tool>),
    LoadDialogs,
    DialogsArrived(Option<View>),
    Share,
    Say(&'static str),
    Hush,
}

pub struct Page {
    /// Every sheet that has been opened.
    editors: Vec<Rc<Editor>>,
    screen: Screen,
    rest: Option<Rest>,
    backlog: Backlog,
    awaited: Option<Move>,
    tool: Option<Tool>,
    dialogs: Option<View>,
    toast: Option<(Text, Timeout)>,
    dispatch: Dispatch,
    address: AddressBar,
    listeners: Vec<EventListener>,
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Start { screen, sketch, rest, .. } = &*context.props().start;
        let mut page = Self {
            editors: sketch.iter().cloned().collect(),
            screen: *screen,
            rest: None,
            backlog: Backlog::default(),
            awaited: None,
            tool: None,
            dialogs: None,
            toast: None,
            dispatch: context.link().callback(Message::Act),
            address: AddressBar::default(),
            listeners: Vec::new(),
        };
        if let Some(rest) = *rest {
            (rest.take_over)(rest, &mut page, context);
        }
        page
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match self.rest {
            Some(rest) => return (rest.update)(self, context, message),
            None => self.update_sketch(context, message),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let main = match self.screen {
            Screen::Front(view) => view(self, context),
            Screen::Sheet(_) => self.sheet(link).unwrap_or_default(),
        };
        // Yew pairs children from the last, so one that comes and goes would rebuild the page.
        let dialog = self.dialogs.map(|view| view(self, context)).unwrap_or_default();
        let (sheet, for_header) = (self.screen.sheet(), link.clone());
        html! {
            <>
                {unless_held(self.is_sliding(), move || header::view(sheet, &for_header))}
                {main}
                <div role="status">{self.status()}</div>
                {dialog}
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let Some(Browser { host, .. }) = &context.props().start.browser else { return };
        match self.rest {
            Some(rest) => (rest.rendered)(self, context.link(), host),
            None if is_first => self.fetch_rest(context),
            None => {}
        }
        if is_first {
            host.show();
        }
    }
}

impl Page {
    fn sheet(&self, link: &Scope<Self>) -> Option<Html> {
        let editor = self.editor()?.clone();
        let recommend = link.callback(|_| Message::Open(Some(Tool::Recommend)));
        let details = self.rest.map(|rest| rest.details);
        let (for_title, link) = (editor.clone(), link.clone());
        Some(html! {
            <main class="sheet" key={self.screen.id()}>
                {unless_held(self.is_sliding(), move || header::title(&for_title, &link))}
                <Calculator {editor} dispatch={&self.dispatch} {details} {recommend} />
            </main>
        })
    }

    fn status(&self) -> Html {
        let is_waiting = self.backlog.is_felt()
            || self.awaited.is_some()
            || self.tool.is_some() && self.dialogs.is_none();
        let (class, words) = match &self.toast {
            Some((words, _)) => ("toast", prose(words)),
            None if self.backlog.has_failed => ("toast", opening::FAILURE.into()),
            None if is_waiting => ("toast loading", "Loading…".into()),
            None => return Html::default(),
        };
        html! { <p {class}>{words}</p> }
    }

    fn editor(&self) -> Option<&Rc<Editor>> {
        self.editors.iter().find(|editor| editor.scenario.sheet.id == self.screen.id())
    }

    fn is_sliding(&self) -> bool {
        self.editor().is_some_and(|editor| editor.is_sliding())
    }
}

pub fn title(sheet: Option<&Sheet>) -> String {
    match sheet {
        Some(sheet) => [sheet.full_name, " sizing calculator · Headroom"].concat(),
        None => "Headroom: will the workload fit?".into(),
    }
}
