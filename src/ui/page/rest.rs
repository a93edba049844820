//! What the page does once all of it has been downloaded.

use std::mem;

use gloo::timers::callback::Timeout;
use yew::html::Scope;
use yew::prelude::*;

use super::navigation::Move;
use super::{Browser, Host, Message, Page, Route, Screen, View, address, host};
use crate::text;
use crate::text::Text;
use crate::ui::calculator::{DETAILS, Details};
use crate::ui::clipboard;
use crate::ui::editor::Action;
use crate::ui::lazy::{self, Arriving};
use crate::ui::tool::{Tool, ToolProps};

const TOAST_MS: u32 = 4000;
/// The dialogs are fetched this long after the rest, to be ready when they are wanted.
const PREFETCH_MS: u32 = 1000;

/// The views that wait until they are wanted.
#[derive(Clone, Copy)]
pub struct Loaders {
    pub front: fn() -> Arriving<View>,
    pub dialogs: fn() -> Arriving<View>,
}

/// The way from the first download into the second.
#[derive(Clone, Copy)]
pub struct Rest {
    pub(super) screen: Screen,
    pub(super) details: &'static Details,
    pub(super) take_over: fn(Self, &mut Page, &Context<Page>),
    pub(super) update: fn(&mut Page, &Context<Page>, Message) -> bool,
    pub(super) rendered: fn(&mut Page, &Scope<Page>, &Host),
    loaders: Loaders,
}

impl Rest {
    /// Downloads the screen with this id.
    pub async fn with_screen(id: &str, loaders: Loaders) -> Option<Self> {
        Some(Self {
            screen: Screen::load(id, loaders).await?,
            details: &DETAILS,
            take_over: Self::take_over,
            update: Page::handle,
            rendered: Page::catch_up,
            loaders,
        })
    }

    fn take_over(self, page: &mut Page, context: &Context<Page>) {
        let start = &context.props().start;
        let Some(Browser { host, .. }) = &start.browser else { return };
        page.rest = Some(self);
        page.editors.clear();
        page.follow(host, self.screen, &start.route);
        let has_moved = Route::current(host) != start.route;
        for (message, _) in mem::take(&mut page.backlog).messages {
            page.handle(context, message);
        }
        if has_moved {
            page.handle(context, Message::AddressChanged);
        }
    }
}

impl Page {
    fn handle(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (Some(Browser { host, .. }), Some(Rest { loaders, .. })) =
            (&context.props().start.browser, self.rest)
        else {
            return false;
        };
        let link = context.link();
        match message {
            Message::Act(action) => self.act(host, action),
            Message::RestArrived(_) => return false,
            Message::Go(sheet, tool) => {
                let route = Route { sheet, fragment: String::new() };
                self.set_out(context, loaders, Move { route, tool, is_in_address: false });
            }
            Message::AddressChanged => {
                let route = Route::current(host);
                self.set_out(context, loaders, Move { route, tool: None, is_in_address: true });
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
            Message::Say(words) => self.say(link, Text::fixed(words)),
            Message::Hush => self.toast = None,
        }
        true
    }

    /// Brings the browser up to date with what has just been drawn.
    fn catch_up(&mut self, link: &Scope<Self>, host: &Host) {
        // Changing the address takes milliseconds, which a drag cannot spare.
        if self.address.is_due() && !self.is_sliding() {
            self.write_address(host);
            self.address.rest(later(link, address::REST_MS, Message::AddressRested));
        }
        if self.listeners.is_empty() {
            self.listeners = host::listen(link, host.clone());
            host.complete();
            if self.editor().is_some() {
                later(link, PREFETCH_MS, Message::LoadDialogs).forget();
            }
        }
    }

    pub(super) fn tool_props(&self, context: &Context<Self>) -> ToolProps {
        let host = context.props().start.browser.as_ref().map(|browser| &browser.host);
        ToolProps {
            editor: self.editor().cloned(),
            dispatch: self.dispatch.clone(),
            close: context.link().callback(|()| Message::Open(None)),
            site: host.map(Host::site).unwrap_or_default().into(),
            link_of: self.link_of(host.cloned()),
        }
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
                true => "Link copied. It holds the whole scenario.",
                false => "The browser refused to copy. The address bar holds the link.",
            })
        });
    }

    pub(super) fn say(&mut self, link: &Scope<Self>, words: Text) {
        self.toast = Some((words, later(link, TOAST_MS, Message::Hush)));
    }
}

fn later(link: &Scope<Page>, milliseconds: u32, message: Message) -> Timeout {
    let link = link.clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}
