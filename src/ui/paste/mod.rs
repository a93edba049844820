//! The paste box: takes text and files, shows what they would change, and applies it in one step.

mod guide;
mod intake;
pub mod jobs;
mod preview;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use web_sys::Blob;
use yew::prelude::*;

use self::guide::Guide;
use self::intake::Attachment;
use self::jobs::Read;
use super::editor::Action;
use super::jobs::{FAILURE, submit};
use super::lazy;
use super::tool::ToolProps;
use crate::import::{Answer, Preview, PreviewedDiagnosis, RemarkKind};
use crate::sheet::Cause;
use crate::sheet::{Sheet, link};
use crate::text;
use crate::text::Text;

const TYPING_PAUSE_MS: u32 = 120;
const PASTED_NAME: &str = "Pasted text";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tool: ToolProps,
    /// On the front page rather than in a dialog.
    #[prop_or_default]
    pub is_inline: bool,
}

pub enum Message {
    Type(String),
    Attach(Vec<Attachment>),
    Detach(usize),
    Answer(Answer),
    Reset(bool),
    Read,
    /// The answer to the reading with this number.
    Done(u32, Result<Preview, String>),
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
    /// Counts changes, so that the answer for an earlier state is dropped.
    version: u32,
    /// Present from a change until its answer.
    pending: Option<Timeout>,
    outcome: Option<Result<Preview, String>>,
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
            Message::Read => self.read(context),
            Message::Done(version, outcome) if version == self.version => {
                (self.outcome, self.pending) = (Some(outcome), None);
            }
            Message::Done(..) => return false,
            Message::Apply => self.load_sheet(context),
            Message::Adopt(Some(sheet)) => self.apply(sheet, &context.props().tool),
            Message::Adopt(None) => self.outcome = Some(Err(lazy::FAILURE.into())),
            change => self.change(context, change),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, props) = (context.link(), context.props());
        let open = props.tool.editor.as_ref().map(|editor| editor.scenario.sheet);
        let result = match &self.outcome {
            Some(Ok(preview)) => html! {
                <>
                    {preview::view(preview, link)}
                    {preview::footer(preview, open, self.resets, self.pending.is_some(), link)}
                </>
            },
            _ => Html::default(),
        };
        html! {
            <div class="paste">
                {intake::view(&self.text, &self.attachments, props.is_inline, link)}
                <div class="paste-status" role="status">{self.status()}</div>
                {result}
                <Guide engine={open.map(|sheet| sheet.name)} starts_open={!props.is_inline} is_tucked={self.outcome.is_some()} />
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.listeners = intake::listen_for_drops(context.props().is_inline, context.link());
        }
    }
}

impl PasteBox {
    fn change(&mut self, context: &Context<Self>, change: Message) {
        let pause = if matches!(change, Message::Type(_)) { TYPING_PAUSE_MS } else { 0 };
        match change {
            Message::Type(text) => self.text = text.into(),
            Message::Attach(added) => self.attachments.extend(added),
            Message::Detach(position) => _ = self.attachments.remove(position),
            Message::Reset(resets) => self.resets = resets,
            Message::Answer(answer) => self.answer(answer),
            _ => {}
        }
        self.version += 1;
        if self.text.trim().is_empty() && self.attachments.is_empty() {
            (self.outcome, self.pending, self.answers) = (None, None, Vec::new());
        } else {
            let link = context.link().clone();
            self.pending = Some(Timeout::new(pause, move || link.send_message(Message::Read)));
        }
    }

    /// Later choices depend on earlier ones, as columns do on their table, so they start afresh.
    fn answer(&mut self, answer: Answer) {
        if let Some(Ok(preview)) = &mut self.outcome {
            let earlier: Vec<_> =
                preview.choices.iter().take_while(|c| c.id != answer.id).collect();
            self.answers.retain(|kept| earlier.iter().any(|choice| choice.id == kept.id));
            for choice in preview.choices.iter_mut().filter(|choice| choice.id == answer.id) {
                choice.chosen = choice.positions(&answer).unwrap_or_default();
            }
        }
        self.answers.push(answer);
    }

    fn read(&self, context: &Context<Self>) {
        let typed = Some(&self.text).filter(|text| !text.trim().is_empty());
        let typed = typed.and_then(|text| Attachment::of_text(PASTED_NAME.into(), text));
        let files = self.attachments.iter().cloned().chain(typed);
        let (names, blobs): (Vec<String>, Vec<Blob>) = files.map(|f| (f.name, f.blob)).unzip();
        let scenario = context.props().tool.editor.as_ref().map(|editor| &editor.scenario);
        let open = scenario.map(|open| (open.sheet.id.into(), link::write(open, None)));
        let job = Read { names, open, resets: self.resets, answers: self.answers.clone() };
        let version = self.version;
        context.link().send_future(async move {
            Message::Done(version, submit(&job, blobs).await.unwrap_or(Err(FAILURE.into())))
        });
    }

    fn status(&self) -> Html {
        match &self.outcome {
            Some(Ok(preview)) => preview::files(preview),
            Some(Err(refusal)) => preview::refusal(refusal),
            None if self.pending.is_some() => html! { <p class="hint">{"Reading…"}</p> },
            None => Html::default(),
        }
    }

    fn load_sheet(&self, context: &Context<Self>) {
        if let Some(Ok(Preview { sheet: Some(id), .. })) = &self.outcome {
            let id = id.clone();
            context.link().send_future(async move { Message::Adopt(lazy::sheet(&id).await) });
        }
    }

    /// What could not be used or explained stays on the sheet as notices, which mark its verdict incomplete.
    fn apply(&self, sheet: &'static Sheet, tool: &ToolProps) {
        let (Some(Ok(preview)), None) = (&self.outcome, &self.pending) else { return };
        let notice = |place: &String, words: &str| text!("{}: {}", place.clone(), marked(words));
        let unread =
            preview.files.iter().filter_map(|f| Some(notice(&f.name, f.problem.as_ref()?)));
        let faults = preview.remarks.iter();
        let faults = faults.filter(|r| matches!(r.kind, RemarkKind::Error | RemarkKind::Unusable));
        let mut notices: Vec<Text> =
            unread.chain(faults.map(|fault| notice(&fault.place, &fault.text))).collect();
        let scenario = link::read(sheet, &preview.link).scenario;
        if scenario.evaluate().fits() {
            let errors = preview.diagnoses.iter().filter(|found| found.cause != Cause::Harmless);
            notices.extend(errors.map(unreproduced));
        }
        let what = match preview.values.len() {
            0 => text!("Opened the sheet for what you pasted."),
            1 => text!("Read 1 value from what you pasted."),
            count => text!("Read {} values from what you pasted.", count),
        };
        tool.dispatch.emit(Action::Adopt { scenario, what, notices });
        tool.close.emit(());
    }
}

/// A plain "Fits" must not be the answer to an error message.
fn unreproduced(error: &PreviewedDiagnosis) -> Text {
    let advice = error.advice.as_deref().unwrap_or("Enter the workload that caused it.");
    text!(
        "The error is not reproduced by what you pasted. {} {}",
        marked(&error.meaning),
        marked(advice)
    )
}

/// A sentence of the worker's, whose backticks mark code.
fn marked(words: &str) -> Text {
    let span = |(position, span): (usize, &str)| match position % 2 {
        0 => text!("{}", span.to_owned()),
        _ => text!("`{}`", span.to_owned()),
    };
    Text::join("", words.split('`').enumerate().map(span))
}
