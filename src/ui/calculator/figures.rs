//! One figure, as a card or as a row of the working. Each opens to what it means.

use yew::prelude::*;

use super::props::Props;
use crate::quantity::Quantity;
use crate::sheet::{Figure, Report};
use crate::text;
use crate::text::Text;
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{fixed_prose, prose, unless_prerendering};

pub const REFERENCE: &str = "docs/reference/";
/// A value with more characters is set smaller, so that it fits its card.
const LONGEST_SHORT_VALUE: usize = 9;

pub fn key_figures(props: &Props) -> Html {
    let report = &props.editor.report;
    let reference = props.manual(REFERENCE);
    let figures = report.figures.iter().filter(|figure| figure.is_key);
    let cards = figures.map(|figure| card(figure, report, &reference));
    html! { <div class="key-figures">{cards.collect::<Html>()}</div> }
}

pub fn card(figure: &Figure, report: &Report, reference: &AttrValue) -> Html {
    let label = card_label(figure, report);
    memo(FigureView { figure: figure.clone(), label, is_card: true, reference: reference.clone() })
}

pub fn row(figure: &Figure, reference: &AttrValue) -> Html {
    let label = text!("{}", figure.label());
    memo(FigureView { figure: figure.clone(), label, is_card: false, reference: reference.clone() })
}

/// The figure's formula with the user's numbers, and its result.
pub fn formula(figure: &Figure) -> Html {
    let words = match figure.applies {
        true => text!("{} = {}", figure.working.clone(), figure.value),
        false => text!("It does not apply here."),
    };
    html! { <span class="formula">{prose(&words)}</span> }
}

/// It names its item where another item has the same figure.
pub fn card_label(figure: &Figure, report: &Report) -> Text {
    let is_namesake = |other: &Figure| other.spec == figure.spec && other.scope != figure.scope;
    let items = figure.scope.steps().map(|(group, index)| text!("{} {}", group.label, index));
    match figure.scope.steps().next() {
        Some(_) if report.figures.iter().any(is_namesake) => {
            text!("{} ({})", figure.spec.label, Text::list(items))
        }
        _ => text!("{}", figure.spec.label),
    }
}

#[derive(PartialEq)]
struct FigureView {
    figure: Figure,
    label: Text,
    is_card: bool,
    /// The address of the manual's list of figures.
    reference: AttrValue,
}

impl Piece for FigureView {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let Self { figure, is_card, .. } = self;
        let details = || html! { <>{formula(figure)}{basis(figure)}{note(figure)}</> };
        let folded = || html! { <div class="popup">{is_card.then(details)}{self.meaning()}</div> };
        let mark = (figure.rests_on_placeholder && figure.applies)
            .then(|| html! { <span class="mark">{" placeholder"}</span> });
        // A key figure is shown twice, and scripts must find it once.
        let id = (*is_card || !figure.is_key).then(|| figure.id());
        let exact = id.as_ref().map(|_| figure.value.exact());
        html! {
            <details class="figure" name={is_card.then_some("popup")} data-figure={id} data-value={exact}
                data-placeholder={figure.rests_on_placeholder.then_some("")}>
                <summary>
                    <span class="label">{prose(&self.label)}{mark}</span>
                    {value(figure)}
                    {(!is_card).then(details)}
                </summary>
                {unless_prerendering(folded)}
            </details>
        }
    }
}

impl FigureView {
    fn meaning(&self) -> Html {
        let figure = &self.figure;
        let exact = match figure.value {
            Quantity::Bytes(size) => text!(" Exactly {} bytes.", size.0),
            _ => text!(""),
        };
        let caveat =
            figure.rests_on_placeholder.then_some(" It rests on an input that is not given.");
        html! {
            <p class="hint">
                {fixed_prose(figure.spec.meaning)}
                {caveat}
                {prose(&text!("{} In scripts: `{}`. ", exact, figure.id()))}
                <a href={[&self.reference, "#figure-", figure.spec.id].concat()} target="_blank">{"In the manual"}</a>
            </p>
        }
    }
}

fn value(figure: &Figure) -> Html {
    let words = figure.shown();
    let is_long = words.len() > LONGEST_SHORT_VALUE;
    html! { <span class="value" data-long={is_long.then_some("")}>{words}</span> }
}

fn basis(figure: &Figure) -> Html {
    let word = figure.basis.word();
    html! { <span class={classes!("basis", word)}>{word}</span> }
}

fn note(figure: &Figure) -> Option<Html> {
    figure.note.as_ref().map(|note| html! { <span class="note">{prose(note)}</span> })
}
