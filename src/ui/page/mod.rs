//! The site as one app: the front page, the sheets, their addresses and their dialogs.
//!
//! A sheet's page starts with a small build that holds only that sheet. It hands over to the whole
//! app when the user asks for anything else.

mod address;
mod extras;
mod front;
mod header;
mod host;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use self::address::AddressBar;
pub use self::address::Route;
pub use self::extras::{EXTRAS, Extras};
pub use self::front::SLOGAN;
pub use self::host::{Handover, Host, start};
use super::calculator::Calculator;
use super::clipboard;
use super::editor::{Action, Dispatch, Editor};
use super::memo::unless_held;
use super::prose::{all, tag};
use super::tool::{Tool, ToolProps};
use crate::sheet::{Example, Sheet};

const TOAST_MS: u32 = 3000;

#[derive(Properties)]
pub struct Props {
    pub sheets: &'static [&'static Sheet],
    /// Absent in a sheet's starting build.
    pub extras: Option<&'static Extras>,
    /// Absent while prerendering.
    pub host: Option<Host>,
    pub route: Route,
}

/// The root's properties never change.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone)]
pub enum Message {
    Act(Action),
    /// To a sheet by its id, or with an empty one to the front page.
    Go(&'static str),
    OpenExample(&'static Example),
    AddressChanged,
    AddressRested,
    Open(Option<Tool>),
    Share,
    Say(Option<&'static str>),
    AppLoaded,
}

pub struct Page {
    /// Every sheet that has been opened.
    editors: Vec<Rc<Editor>>,
    /// The id of the sheet on show, or empty.
    shown: &'static str,
    tool: Option<Tool>,
    toast: Option<(&'static str, Timeout)>,
    dispatch: Dispatch,
    address: AddressBar,
    listeners: Vec<EventListener>,
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let props = context.props();
        let Handover { editors, tool } = props
            .extras
            .zip(props.host.as_ref())
            .map(|(extras, host)| (extras.receive)(host, props.sheets))
            .unwrap_or_default();
        let mut page = Self {
            editors,
            shown: "",
            tool,
            toast: None,
            dispatch: context.link().callback(Message::Act),
            address: AddressBar::default(),
            listeners: Vec::new(),
        };
        page.follow(context, &props.route);
        page
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Some(host) = &context.props().host else { return false };
        match message {
            Message::Act(action) => self.act(context, host, action),
            Message::Go(id) => self.go(context, host, id, ""),
            Message::OpenExample(example) => self.go(context, host, self.shown, example.link),
            Message::AddressChanged => self.follow(context, &Route::current(host)),
            Message::AddressRested => self.address.wake(),
            Message::Open(tool) => {
                self.tool = tool;
                self.load_app(context);
            }
            Message::Share => self.share(context, host),
            Message::Say(words) => {
                let link = context.link().clone();
                let hide = move || link.send_message(Message::Say(None));
                self.toast = words.map(|words| (words, Timeout::new(TOAST_MS, hide)));
            }
            Message::AppLoaded => {
                self.write_address(host);
                self.listeners.clear();
                Handover { editors: self.editors.clone(), tool: self.tool }.send(host);
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, extras) = (context.link(), context.props().extras);
        let tool_props = ToolProps {
            editor: self.editor().cloned(),
            dispatch: self.dispatch.clone(),
            close: link.callback(|()| Message::Open(None)),
            site: context.props().host.as_ref().map(Host::site).unwrap_or_default().into(),
        };
        let (is_sliding, for_header) = (self.is_sliding(), link.clone());
        let sheet = self.editor().map(|editor| editor.scenario.sheet);
        let main = match self.editor() {
            Some(editor) => {
                let recommend = link.callback(|_| Message::Open(Some(Tool::Recommend)));
                let calculator = html! {
                    <Calculator key={self.shown} editor={editor} dispatch={&self.dispatch} {recommend} />
                };
                let (editor, link) = (editor.clone(), link.clone());
                all([unless_held(is_sliding, move || header::title(&editor, &link)), calculator])
            }
            None => extras
                .map(|extras| (extras.front)(context.props().sheets, link, &tool_props))
                .unwrap_or_default(),
        };
        let dialog = extras.zip(self.tool).map(|(extras, tool)| (extras.dialog)(tool, &tool_props));
        let toast = self.toast.as_ref().map(|(words, _)| tag("p", "toast", (*words).into()));
        all([
            unless_held(is_sliding, move || header::view(sheet, &for_header)),
            tag("main", if self.shown.is_empty() { "front" } else { "sheet" }, main),
            html! { <div role="status">{toast}</div> },
            dialog.unwrap_or_default(),
        ])
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (link, Some(host)) = (context.link(), &context.props().host) else { return };
        // Changing the address takes milliseconds, which a drag cannot spare.
        if self.address.is_due() && !self.is_sliding() {
            self.write_address(host);
            self.address.rest(link.callback(|()| Message::AddressRested));
        }
        if is_first {
            self.listeners = host::listen(link);
            host.show();
        }
    }
}

impl Page {
    fn editor(&self) -> Option<&Rc<Editor>> {
        self.editors.iter().find(|editor| editor.scenario.sheet.id == self.shown)
    }

    fn is_sliding(&self) -> bool {
        self.editor().is_some_and(|editor| editor.is_sliding())
    }

    fn keep(&mut self, editor: Editor) {
        self.editors.retain(|other| other.scenario.sheet != editor.scenario.sheet);
        self.editors.push(Rc::new(editor));
    }

    fn act(&mut self, context: &Context<Self>, host: &Host, action: Action) {
        if let Action::Adopt { scenario, .. } = &action
            && scenario.sheet.id != self.shown
        {
            self.go(context, host, scenario.sheet.id, "");
        }
        let Some(before) = self.editor() else { return };
        let after = before.after(action);
        self.address.is_behind |=
            after.scenario != before.scenario || after.pinned != before.pinned;
        self.keep(after);
    }

    fn go(&mut self, context: &Context<Self>, host: &Host, id: &str, fragment: &str) {
        self.write_address(host);
        let route = Route { sheet: id.into(), fragment: fragment.into() };
        route.push(host);
        self.follow(context, &route);
    }

    /// Shows what the address names. Without a fragment, a sheet is as it was left.
    fn follow(&mut self, context: &Context<Self>, route: &Route) {
        let props = context.props();
        let sheet = props.sheets.iter().find(|sheet| sheet.id == route.sheet);
        if sheet.is_none() && props.extras.is_none() {
            return self.load_app(context);
        }
        self.shown = sheet.map_or("", |sheet| sheet.id);
        let is_kept = self.editor().is_some_and(|editor| {
            route.fragment.is_empty()
                || self.address.has_shown(route)
                || editor.link() == route.fragment
        });
        self.address.remember(route.clone());
        if let (Some(sheet), false) = (sheet, is_kept) {
            self.keep(Editor::open(sheet, &route.fragment));
        }
        // A link with a fault stays as it came until the user changes something.
        self.address.is_behind = self.editor().is_some_and(|editor| editor.notices.is_empty());
        if props.host.is_some() {
            gloo::utils::document().set_title(&title(sheet.copied()));
        }
    }

    fn write_address(&mut self, host: &Host) {
        let editor = self.editor().cloned();
        self.address.catch_up(host, editor.as_deref());
    }

    fn share(&mut self, context: &Context<Self>, host: &Host) {
        self.address.is_behind = true;
        self.write_address(host);
        context.link().send_future(async {
            Message::Say(Some(match clipboard::copy(&address::whole()).await {
                true => "Link copied. It holds the whole scenario.",
                false => "The browser refused to copy. The address bar holds the link.",
            }))
        });
    }

    fn load_app(&self, context: &Context<Self>) {
        if let Props { extras: None, host: Some(host), .. } = context.props() {
            let host = host.clone();
            context.link().send_future(async move {
                match host.load_app().await {
                    Ok(_) => Message::AppLoaded,
                    Err(_) => Message::Say(Some(
                        "That could not be loaded. Check the connection and reload.",
                    )),
                }
            });
        }
    }
}

pub fn title(sheet: Option<&Sheet>) -> String {
    match sheet {
        Some(sheet) => [sheet.full_name, " sizing calculator · Headroom"].concat(),
        None => "Headroom: will the workload fit?".into(),
    }
}
