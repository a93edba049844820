//! Figures as the first screen shows them: cards for a few, and the values of the others for scripts.

use yew::prelude::*;

use super::props::{Details, Manual, Props};
use crate::quantity::Quantity;
use crate::sheet::{Figure, Report, Scope};
use crate::text;
use crate::text::Text;
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::prose;

/// A value with more characters is set smaller, so that it fits its card.
const LONGEST_SHORT_VALUE: usize = 9;

pub fn key_figures(props: &Props) -> Html {
    let figures = props.editor.report.figures.iter().filter(|figure| figure.is_key);
    html! { <div class="key-figures">{figures.map(|figure| card(figure, props)).collect::<Html>()}</div> }
}

pub fn card(figure: &Figure, props: &Props) -> Html {
    memo(Card {
        figure: figure.clone(),
        label: card_label(figure, &props.editor.report),
        manual: props.manual(),
        // A drag has closed every popup.
        details: props.details.filter(|_| !props.editor.is_dragged()),
    })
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
struct Card {
    figure: Figure,
    label: Text,
    manual: Manual,
    details: Option<&'static Details>,
}

impl Piece for Card {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let popup = self.details.map(|details| (details.card_popup)(&self.figure, &self.manual));
        frame(&self.figure, &self.label, None, popup.unwrap_or_default())
    }
}

/// A card or, with more in its `line`, a row of the working. It opens to its `popup`.
pub fn frame(figure: &Figure, label: &Text, line: Option<Html>, popup: Html) -> Html {
    let is_card = line.is_none();
    let mark = (figure.rests_on_placeholder && figure.applies)
        .then(|| html! { <span class="mark">{" placeholder"}</span> });
    // A key figure is shown twice, and scripts must find it once.
    let id = (is_card || !figure.is_key).then(|| figure.id());
    let exact = id.as_ref().map(|_| figure.value.exact());
    let words = figure.shown();
    let is_long = words.len() > LONGEST_SHORT_VALUE;
    html! {
        <details class="figure" name={is_card.then_some("popup")} data-figure={id} data-value={exact}
            data-placeholder={figure.rests_on_placeholder.then_some("")}>
            <summary>
                <span class="label">{prose(label)}{mark}</span>
                <span class="value" data-long={is_long.then_some("")}>{words}</span>
                {line}
            </summary>
            {popup}
        </details>
    }
}

/// As little as scripts need to find in the document the figures that are not on show.
pub fn values(figures: &[Figure]) -> Html {
    let figures = figures.iter().filter(|figure| !figure.is_key);
    memo(Values(figures.map(|figure| (figure.scope, figure.spec.id, figure.value)).collect()))
}

#[derive(PartialEq)]
struct Values(Vec<(Scope, &'static str, Quantity)>);

impl Piece for Values {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let element = |(scope, id, value): &(Scope, &str, Quantity)| {
            html! { <span data-figure={scope.key(id)} data-value={value.exact()} /> }
        };
        self.0.iter().map(element).collect()
    }
}
