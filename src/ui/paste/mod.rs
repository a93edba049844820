//! The paste box: takes text and files, shows what they would change, and applies it in one step.

mod attachment;
mod batch;
mod change;
mod charts;
mod choices;
mod guide;
mod intake;
pub mod jobs;
mod preview;
mod values;
mod words;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use self::attachment::{Attachment, NamedBlob};
use self::batch::Batch;
use self::change::Change;
use self::guide::Guide;
use self::jobs::Question;
use super::editor::Action;
use super::lazy;
use super::tool::ToolProps;
use crate::engines::TITLES;
use crate::import::{Answer, Preview};
use crate::sheet::{Sheet, link};
use crate::text;

const TYPING_PAUSE_MS: u32 = 120;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tool: ToolProps,
    /// On the front page rather than in a dialog.
    #[prop_or_default]
    pub is_inline: bool,
}

pub enum Message {
    Change(Change),
    Read,
    /// How many files the reading with this number has been through.
    Progress(u32, usize),
    Done(u32, Box<Result<Preview, String>>),
    Apply,
    /// The sheet to apply it to has been downloaded, or could not be.
    Adopt(Option<&'static Sheet>),
}

#[derive(Default)]
pub struct PasteBox {
    text: AttrValue,
    attachments: Vec<Attachment>,
    answers: Vec<Answer>,
    resets: bool,
    /// The text and the files, once they have been sent.
    batch: Option<Rc<Batch>>,
    /// What the outcome answers.
    asked: Option<Question>,
    /// Counts changes, so that the answer for an earlier state is dropped.
    version: u32,
    /// Present from a change until its answer.
    pending: Option<Timeout>,
    files_read: usize,
    outcome: Option<Result<Preview, String>>,
    /// Whether an outcome has just appeared, perhaps below the window.
    is_fresh: bool,
    frame: NodeRef,
    listeners: Vec<EventListener>,
}

impl Component for PasteBox {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Change(change) => self.change(context, change),
            Message::Read => self.read(context),
            Message::Progress(version, _) | Message::Done(version, _)
                if version != self.version =>
            {
                return false;
            }
            Message::Progress(_, files) => self.files_read = files,
            Message::Done(_, outcome) => {
                self.is_fresh = self.outcome.replace(*outcome).is_none();
                self.pending = None;
                self.files_read = 0;
            }
            Message::Apply => self.load_sheet(context),
            Message::Adopt(Some(sheet)) => self.apply(sheet, &context.props().tool),
            Message::Adopt(None) => self.outcome = Some(Err(lazy::FAILURE.into())),
        }
        true
    }

    /// The sheet may have changed while the dialog was closed.
    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        if self.asked.as_ref().is_some_and(|asked| *asked != self.question(&context.props().tool)) {
            self.read_after(0, context);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, props) = (context.link(), context.props());
        let open = props.tool.editor.as_ref().map(|editor| editor.scenario.sheet);
        let change = link.callback(Message::Change);
        let result = self.preview().map(|preview| {
            let footer = preview::Footer {
                open,
                resets: self.resets,
                is_stale: self.pending.is_some(),
                apply: link.callback(|_| Message::Apply),
            };
            html! { <>{preview::view(preview, &change)}{footer.view(preview, &change).unwrap_or_default()}</> }
        });
        html! {
            <div class="paste" ref={&self.frame}>
                {intake::view(&self.text, &self.attachments, props.is_inline, &change)}
                {self.progress().unwrap_or_default()}
                <div class="paste-status" role="status">{self.status()}</div>
                {result.unwrap_or_default()}
                <Guide engine={open.map(|sheet| sheet.name)} starts_open={!props.is_inline} is_tucked={self.outcome.is_some()} />
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let is_inline = context.props().is_inline;
        if is_first {
            let change = context.link().callback(Message::Change);
            self.listeners = intake::listen_for_drops(is_inline, &change);
        }
        if std::mem::take(&mut self.is_fresh) && is_inline {
            self.frame.cast::<Element>().inspect(|frame| frame.scroll_into_view());
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.batch.take().inspect(|batch| batch.discard());
    }
}

impl PasteBox {
    fn preview(&self) -> Option<&Preview> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    fn change(&mut self, context: &Context<Self>, change: Change) {
        let pause = if matches!(change, Change::Type(_)) { TYPING_PAUSE_MS } else { 0 };
        let keeps_files = matches!(change, Change::Answer(_) | Change::Reset(_));
        match change {
            Change::Type(text) => self.text = text.into(),
            Change::Attach(added) => self.attachments.extend(added),
            Change::Detach(position) => _ = self.attachments.remove(position),
            Change::Reset(resets) => self.resets = resets,
            Change::Answer(answer) => self.answer(answer),
        }
        self.batch.take_if(|_| !keeps_files).inspect(|batch| batch.discard());
        self.read_after(pause, context);
        if self.text.trim().is_empty() && self.attachments.is_empty() {
            self.answers.clear();
            self.asked = None;
            self.pending = None;
            self.outcome = None;
        }
    }

    fn read_after(&mut self, pause: u32, context: &Context<Self>) {
        let link = context.link().clone();
        self.version += 1;
        self.files_read = 0;
        self.pending = Some(Timeout::new(pause, move || link.send_message(Message::Read)));
    }

    /// Later choices depend on earlier ones, as columns do on their table, so they start afresh.
    fn answer(&mut self, answer: Answer) {
        if let Some(Ok(preview)) = &mut self.outcome {
            let earlier: Vec<_> =
                preview.choices.iter().take_while(|choice| choice.id != answer.id).collect();
            self.answers.retain(|kept| earlier.iter().any(|choice| choice.id == kept.id));
            for choice in preview.choices.iter_mut().filter(|choice| choice.id == answer.id) {
                choice.chosen = choice.positions(&answer).unwrap_or_default();
            }
        }
        self.answers.push(answer);
    }

    fn question(&self, tool: &ToolProps) -> Question {
        let links = TITLES.iter().map(|sheet| (sheet.id.into(), tool.link_of.emit(sheet.id)));
        Question {
            open: tool.editor.as_ref().map(|editor| editor.scenario.sheet.id.into()),
            links: links.collect(),
            resets: self.resets,
            answers: self.answers.clone(),
        }
    }

    fn files(&self) -> Vec<NamedBlob> {
        let typed = Some(&self.text).filter(|text| !text.trim().is_empty());
        let typed = typed.and_then(|text| NamedBlob::of_text(intake::PASTED_NAME.into(), text));
        let attached = self.attachments.iter().flat_map(|attached| attached.files.iter().cloned());
        attached.chain(typed).collect()
    }

    fn read(&mut self, context: &Context<Self>) {
        let batch = self.batch.clone().unwrap_or_else(|| Batch::new(self.files()));
        let question = self.question(&context.props().tool);
        self.batch = Some(batch.clone());
        self.asked = Some(question.clone());
        let version = self.version;
        let progress = context.link().callback(move |files| Message::Progress(version, files));
        context.link().send_future_batch(async move {
            batch
                .read(question, progress)
                .await
                .map(|outcome| Message::Done(version, Box::new(outcome)))
        });
    }

    fn progress(&self) -> Option<Html> {
        let total = self.batch.as_ref().filter(|_| self.files_read > 0)?.size();
        Some(html! {
            <label class="paste-progress">
                <progress value={self.files_read.to_string()} max={total.to_string()} />
                {text!("{} of {} files read", self.files_read, total).to_string()}
            </label>
        })
    }

    fn status(&self) -> Html {
        match &self.outcome {
            Some(Ok(preview)) => preview::status(preview),
            Some(Err(refusal)) => preview::refusal(refusal),
            None if self.pending.is_some() => html! { <p class="hint">{"Reading…"}</p> },
            None => Html::default(),
        }
    }

    fn load_sheet(&self, context: &Context<Self>) {
        if let Some(id) = self.preview().and_then(|preview| preview.sheet.clone()) {
            context.link().send_future(async move { Message::Adopt(lazy::sheet(&id).await) });
        }
    }

    fn apply(&self, sheet: &'static Sheet, tool: &ToolProps) {
        let Some(preview) = self.preview().filter(|_| self.pending.is_none()) else { return };
        let scenario = link::read(sheet, &preview.link).scenario;
        let what = match preview.values.len() {
            0 => text!("Read what you pasted."),
            count => text!("Read {} from what you pasted.", words::counted(count, "value")),
        };
        tool.dispatch.emit(Action::Adopt { scenario, what, notices: preview::notices(preview) });
        tool.close.emit(());
    }
}
