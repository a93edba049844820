//! A calculator inside someone else's page. web/embed.js makes it a tag.

mod attributes;
mod checklist;
mod dialog;
mod element;
mod picks;
mod preview;
mod snippet;

use std::rc::Rc;

use yew::prelude::*;

use self::attributes::Attributes;
pub use self::dialog::EmbedDialog;
pub use self::element::{Host, start};
use super::calculator::excerpt::Excerpt;
use super::calculator::{self, Calculator, DETAILS};
use super::editor::{Action, Dispatch, Editor};
use super::memo::unless_held;
use super::prose::prose;
use crate::sheet::Sheet;
use crate::text::Text;

#[derive(PartialEq, Properties)]
struct Props {
    /// Absent when the attributes name none.
    sheet: Option<&'static Sheet>,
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
            dispatch: context.link().callback(|action| action),
            is_announced: false,
        };
        embed.follow(context.props(), &Attributes::default());
        embed
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.follow(context.props(), &old.attributes);
        true
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        let after = editor.after(action);
        self.is_announced &= after.scenario == editor.scenario;
        *editor = Rc::new(after);
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { attributes, site, .. } = context.props();
        let sheet = self.editor.as_ref().map(|editor| {
            let (shown, site) = (editor.clone(), site.clone());
            let calculator = self.calculator(editor, &site);
            html! { <>{calculator}{unless_held(editor.is_dragged(), move || footer(&shown, &site))}</> }
        });
        html! {
            <div class="embed" data-theme={attributes.fixed_theme()}>{self.mistakes()}{sheet}</div>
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
    /// The reader's values stay unless the sheet or the scenario is a new one.
    fn follow(&mut self, props: &Props, old: &Attributes) {
        let new = &props.attributes;
        let Some(sheet) = props.sheet else {
            self.editor = None;
            return self.mistakes = vec![new.wrong_sheet()];
        };
        let fragment = new.fragment();
        let kept = self.editor.take().filter(|editor| {
            editor.scenario.sheet == sheet
                && (fragment == old.fragment() || fragment == editor.link())
        });
        self.is_announced &= kept.is_some();
        let editor = kept.unwrap_or_else(|| Rc::new(Editor::embedded(sheet, fragment)));
        (self.excerpt, self.mistakes) = new.check(&editor);
        self.editor = Some(editor);
    }

    fn calculator(&self, editor: &Rc<Editor>, site: &AttrValue) -> Html {
        let excerpt = self
            .excerpt
            .clone()
            .map(|excerpt| Callback::from(move |props: calculator::Props| excerpt.view(&props)));
        html! { <Calculator {editor} dispatch={&self.dispatch} details={&DETAILS} {site} {excerpt} /> }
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
