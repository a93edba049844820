//! The site as one app: the front page, the sheets, their addresses and their dialogs.

mod address;
pub mod front;
mod header;
mod host;
mod navigation;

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
use super::calculator::Calculator;
use super::clipboard;
use super::editor::{Action, Dispatch, Editor};
use super::lazy::{self, Arriving};
use super::memo::unless_held;
use super::prose::prose;
use super::tool::{Tool, ToolProps};
use crate::sheet::{Example, Sheet};
use crate::text;
use crate::text::Text;

const TOAST_MS: u32 = 4000;
/// The dialogs are fetched this long after the page is live, to be ready when they are wanted.
const PREFETCH_MS: u32 = 1000;

pub type FrontView = fn(&Scope<Page>, &ToolProps) -> Html;
pub type DialogView = fn(Option<Tool>, &ToolProps) -> Html;

/// The views that a sheet's first screen does without.
#[derive(Clone, Copy)]
pub struct Loaders {
    pub front: fn() -> Arriving<FrontView>,
    pub dialogs: fn() -> Arriving<DialogView>,
}

pub struct Start {
    pub screen: Screen,
    pub route: Route,
    /// Absent while prerendering.
    pub browser: Option<(Host, Loaders)>,
}

#[derive(Properties)]
pub struct Props {
    pub start: Rc<Start>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.start, &other.start)
    }
}

pub fn start(host: Host, loaders: Loaders) {
    wasm_bindgen_futures::spawn_local(async move {
        let route = Route::current(&host);
        let Some(screen) = Screen::load(route.sheet, loaders).await else { return host.fail() };
        let root = host.root();
        let start = Rc::new(Start { screen, route, browser: Some((host, loaders)) });
        yew::Renderer::<Page>::with_root_and_props(root, Props { start }).render();
    });
}

#[derive(Clone)]
pub enum Message {
    Act(Action),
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
    DialogsArrived(Option<DialogView>),
    Share,
    Say(Text),
    Hush,
}

pub struct Page {
    /// Every sheet that has been opened.
    editors: Vec<Rc<Editor>>,
    screen: Screen,
    awaited: Option<Move>,
    tool: Option<Tool>,
    dialogs: Option<DialogView>,
    toast: Option<(Text, Timeout)>,
    dispatch: Dispatch,
    address: AddressBar,
    listeners: Vec<EventListener>,
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Start { screen, route, browser } = &*context.props().start;
        let mut page = Self {
            editors: Vec::new(),
            screen: *screen,
            awaited: None,
            tool: None,
            dialogs: None,
            toast: None,
            dispatch: context.link().callback(Message::Act),
            address: AddressBar::default(),
            listeners: Vec::new(),
        };
        page.follow(browser.as_ref().map(|(host, _)| host), *screen, route);
        page
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Some((host, loaders)) = &context.props().start.browser else { return false };
        let link = context.link();
        match message {
            Message::Act(action) => self.act(host, action),
            Message::Go(sheet, tool) => {
                let route = Route { sheet, fragment: String::new() };
                self.set_out(context, *loaders, Move { route, tool, is_in_address: false });
            }
            Message::AddressChanged => {
                let route = Route::current(host);
                self.set_out(context, *loaders, Move { route, tool: None, is_in_address: true });
            }
            Message::Arrived(sheet, screen) => self.arrive(link, host, sheet, screen),
            Message::OpenExample(example) => {
                self.go(host, self.screen, String::new());
                self.act(host, Action::OpenExample(example));
            }
            Message::AddressRested => self.address.wake(),
            // The front page has a box of its own.
            Message::FilesDragged if self.editor().is_none() => return false,
            Message::FilesDragged => link.send_message(Message::Open(Some(Tool::Paste))),
            Message::Open(tool) => {
                self.tool = tool;
                link.send_message(Message::LoadDialogs);
            }
            Message::LoadDialogs => {
                let dialogs = (loaders.dialogs)();
                link.send_future(async { Message::DialogsArrived(dialogs.await) });
                return false;
            }
            Message::DialogsArrived(dialogs) => {
                self.dialogs = dialogs;
                if dialogs.is_none() && self.tool.take().is_some() {
                    self.say(link, Text::fixed(lazy::FAILURE));
                }
            }
            Message::Share => self.share(link, host),
            Message::Say(words) => self.say(link, words),
            Message::Hush => self.toast = None,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, browser) = (context.link(), &context.props().start.browser);
        let tool_props = ToolProps {
            editor: self.editor().cloned(),
            dispatch: self.dispatch.clone(),
            close: link.callback(|()| Message::Open(None)),
            site: browser.as_ref().map(|(host, _)| host.site()).unwrap_or_default().into(),
            link_of: self.link_of(browser.as_ref().map(|(host, _)| host.clone())),
        };
        let main = match self.screen {
            Screen::Front(view) => view(link, &tool_props),
            Screen::Sheet(_) => self.sheet(link).unwrap_or_default(),
        };
        // Yew pairs children from the last, so one that comes and goes would rebuild the page.
        let dialog = self.dialogs.map(|view| view(self.tool, &tool_props)).unwrap_or_default();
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
        let (link, Some((host, _))) = (context.link(), &context.props().start.browser) else {
            return;
        };
        // Changing the address takes milliseconds, which a drag cannot spare.
        if self.address.is_due() && !self.is_sliding() {
            self.write_address(host);
            self.address.rest(later(link, address::REST_MS, Message::AddressRested));
        }
        if is_first {
            self.listeners = host::listen(link, host.clone());
            host.show();
            if self.editor().is_some() {
                later(link, PREFETCH_MS, Message::LoadDialogs).forget();
            }
        }
    }
}

impl Page {
    fn sheet(&self, link: &Scope<Self>) -> Option<Html> {
        let editor = self.editor()?.clone();
        let recommend = link.callback(|_| Message::Open(Some(Tool::Recommend)));
        let (for_title, link) = (editor.clone(), link.clone());
        Some(html! {
            <main class="sheet" key={self.screen.id()}>
                {unless_held(self.is_sliding(), move || header::title(&for_title, &link))}
                <Calculator {editor} dispatch={&self.dispatch} {recommend} />
            </main>
        })
    }

    fn status(&self) -> Html {
        let is_waiting = self.awaited.is_some() || self.tool.is_some() && self.dialogs.is_none();
        match &self.toast {
            Some((words, _)) => html! { <p class="toast">{prose(words)}</p> },
            None if is_waiting => html! { <p class="toast loading">{"Loading…"}</p> },
            None => Html::default(),
        }
    }

    fn is_sliding(&self) -> bool {
        self.editor().is_some_and(|editor| editor.is_sliding())
    }

    fn act(&mut self, host: &Host, action: Action) {
        if let Action::Adopt { scenario, .. } = &action
            && scenario.sheet.id != self.screen.id()
        {
            self.go(host, Screen::Sheet(scenario.sheet), String::new());
        }
        let Some(before) = self.editor() else { return };
        let after = before.after(action);
        self.address.is_behind |=
            after.scenario != before.scenario || after.pinned != before.pinned;
        self.keep(after);
    }

    fn share(&mut self, link: &Scope<Self>, host: &Host) {
        if let Some(draft) = self.editor().and_then(|editor| editor.refused().next()) {
            let words = text!("No link was copied: correct “{}” first.", draft.cell.label());
            return self.say(link, words);
        }
        self.address.is_behind = true;
        self.write_address(host);
        link.send_future(async {
            Message::Say(match clipboard::copy(&address::whole()).await {
                true => text!("Link copied. It holds the whole scenario."),
                false => text!("The browser refused to copy. The address bar holds the link."),
            })
        });
    }

    fn say(&mut self, link: &Scope<Self>, words: Text) {
        self.toast = Some((words, later(link, TOAST_MS, Message::Hush)));
    }
}

fn later(link: &Scope<Page>, milliseconds: u32, message: Message) -> Timeout {
    let link = link.clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}

pub fn title(sheet: Option<&Sheet>) -> String {
    match sheet {
        Some(sheet) => [sheet.full_name, " sizing calculator · Headroom"].concat(),
        None => "Headroom: will the workload fit?".into(),
    }
}
