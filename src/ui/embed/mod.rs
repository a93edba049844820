//! A calculator inside someone else's page. web/embed.js makes it a tag.

mod attributes;
mod checklist;
mod dialog;
mod element;
mod picks;
mod preview;
mod rest;
mod snippet;

use std::rc::Rc;

use yew::prelude::*;

use self::attributes::Attributes;
pub use self::dialog::EmbedDialog;
pub use self::element::{Host, Loaders, start};
pub use self::rest::{REST, Rest};
use super::calculator::excerpt::Excerpt;
use super::calculator::{self, Calculator};
use super::editor::{Action, Dispatch, Editor};
use super::memo::unless_held;
use super::prose::prose;
use crate::sheet::Sheet;
use crate::text::Text;

/// How much of an embed has been downloaded.
#[derive(PartialEq)]
enum Stage {
    Sketch(Rc<Editor>),
    /// The sheet is absent when the attributes name none.
    Full(&'static Rest, Option<&'static Sheet>),
}

impl Stage {
    /// `None` when the tag takes the full sheet.
    fn sketch(brief: &'static Sheet, attributes: &Attributes) -> Option<Self> {
        let editor = Editor::sketch(brief, attributes.fragment())?.embedded();
        let (excerpt, mistakes) = attributes.check(&editor);
        let has_working = excerpt.is_some_and(|excerpt| excerpt.working);
        (mistakes.is_empty() && !has_working).then(|| Self::Sketch(Rc::new(editor)))
    }

    fn rest(&self) -> Option<&'static Rest> {
        match self {
            Self::Sketch(_) => None,
            Self::Full(rest, _) => Some(rest),
        }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    stage: Stage,
    attributes: Attributes,
    /// The address of the front page.
    site: AttrValue,
    /// Called with each new report, once it is on show.
    #[prop_or_default]
    announce: Callback<Rc<Editor>>,
}

struct Embed {
    /// Absent while the attributes name no sheet.
    editor: Option<Rc<Editor>>,
    excerpt: Option<Rc<Excerpt>>,
    mistakes: Vec<Text>,
    /// What the reader has done, for as long as the editor is a sketch.
    backlog: Option<Vec<Action>>,
    dispatch: Dispatch,
    is_announced: bool,
}

impl Component for Embed {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut embed = Self {
            editor: None,
            excerpt: None,
            mistakes: Vec::new(),
            backlog: None,
            dispatch: context.link().callback(|action| action),
            is_announced: false,
        };
        embed.take(context.props(), &Attributes::default());
        embed
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.take(context.props(), &old.attributes);
        true
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let after = match (&mut self.backlog, context.props().stage.rest()) {
            (None, Some(rest)) => Some((rest.after)(editor, action)),
            (backlog, _) => {
                let sketched = editor.sketched(&action);
                backlog.get_or_insert_default().push(action);
                sketched
            }
        };
        let Some(after) = after else { return false };
        self.is_announced &= after.scenario == editor.scenario;
        *editor = Rc::new(after);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { stage, attributes, site, .. } = context.props();
        let sheet = self.editor.as_ref().map(|editor| {
            let (shown, site) = (editor.clone(), site.clone());
            let calculator = self.calculator(editor, stage, &site);
            html! { <>{calculator}{unless_held(editor.is_dragged(), move || footer(&shown, &site))}</> }
        });
        html! {
            <div class="embed" data-theme={attributes.fixed_theme()} data-complete={stage.rest().map(|_| "")}>
                {self.mistakes()}{sheet}
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let (false, Some(editor)) = (self.is_announced, &self.editor) {
            self.is_announced = true;
            context.props().announce.emit(editor.clone());
        }
    }
}

impl Embed {
    fn take(&mut self, Props { stage, attributes, .. }: &Props, old: &Attributes) {
        match stage {
            Stage::Sketch(editor) => {
                (self.excerpt, self.mistakes) = attributes.check(editor);
                self.editor = Some(editor.clone());
                self.backlog = Some(Vec::new());
            }
            Stage::Full(rest, sheet) => (rest.follow)(self, *sheet, attributes, old),
        }
    }

    fn calculator(&self, editor: &Rc<Editor>, stage: &Stage, site: &AttrValue) -> Html {
        let excerpt = self
            .excerpt
            .clone()
            .map(|excerpt| Callback::from(move |props: calculator::Props| excerpt.view(&props)));
        let details = stage.rest().map(|rest| rest.details);
        html! { <Calculator {editor} dispatch={&self.dispatch} {details} {site} {excerpt} /> }
    }

    fn mistakes(&self) -> Html {
        if self.mistakes.is_empty() {
            return Html::default();
        }
        let lines = self.mistakes.iter().map(|mistake| html! { <li>{prose(mistake)}</li> });
        html! {
            <div class="mistakes" role="alert">
                <strong>{"This Headroom calculator is set up wrongly."}</strong>
                <ul>{lines.collect::<Html>()}</ul>
            </div>
        }
    }
}

fn footer(editor: &Editor, site: &str) -> Html {
    let sheet = editor.scenario.sheet;
    html! {
        <p class="source">
            <span>{sheet.versions}</span>
            <a href={[site, sheet.id, "/#", &editor.link()].concat()} target="_blank">{"Open in Headroom"}</a>
        </p>
    }
}
