//! Builds an embed's snippet from the current scenario.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::attributes::{Attributes, THEMES};
use super::picks::{Part, Picks};
use super::preview::Preview;
use super::snippet;
use crate::sheet::link;
use crate::ui::code_block::CodeBlock;
use crate::ui::editor::Editor;

/// An iframe cannot follow its content, so it gets room for a verdict that grows.
const SPARE_HEIGHT: i32 = 60;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: Rc<Editor>,
    /// The address of the front page.
    pub site: AttrValue,
}

#[component]
pub fn EmbedDialog(Props { editor, site }: &Props) -> Html {
    let picks = use_state(|| Picks::suggested(editor));
    let (extent, theme, format, width) = (use_option(), use_option(), use_option(), use_option());
    let served_from = use_state(|| site.to_string());
    let height = use_state_eq(|| 0);

    let is_excerpt = *extent == 0;
    let attributes = attributes(editor, is_excerpt.then_some(&*picks), THEMES[*theme]);
    let folder = format!("{}/", served_from.trim().trim_end_matches('/'));
    let text = match *format {
        0 => snippet::tag(&folder, &attributes),
        _ => {
            let title = format!("{} sizing calculator", editor.scenario.sheet.full_name);
            snippet::iframe(&folder, &attributes, &title, *height + SPARE_HEIGHT)
        }
    };
    let checklists = Part::ALL.into_iter().map(|part| checklist(part, editor, &picks));
    html! {
        <div class="embed-dialog">
            <div class="embed-choices">
                {options("Show", &["What I pick", "The whole sheet"], &extent)}
                if is_excerpt { {checklists.collect::<Html>()} }
                {options("Theme", &["Follow the page", "Light", "Dark"], &theme)}
                {options("Snippet", &["Tag", "Iframe, with no script"], &format)}
                {address(&served_from)}
            </div>
            <div class="embed-outcome">
                <CodeBlock {text} name="HTML for your page" primary=true />
                {options("Preview", &["Wide", "320 px column"], &width)}
                <Preview sheet={editor.scenario.sheet} {attributes} {site} is_narrow={*width == 1}
                    measured={move |pixels| height.set(pixels)} />
            </div>
        </div>
    }
}

/// The position of the chosen one among some options.
#[hook]
fn use_option() -> UseStateHandle<usize> {
    use_state(|| 0)
}

fn attributes(editor: &Editor, picks: Option<&Picks>, theme: &str) -> Attributes {
    let scenario = &editor.scenario;
    let mut pairs = vec![("sheet", scenario.sheet.id.into())];
    pairs.push(("scenario", link::write(scenario, None)));
    pairs.extend(picks.iter().flat_map(|picks| picks.attributes()));
    pairs.extend((theme != THEMES[0]).then(|| ("theme", theme.into())));
    Attributes(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

fn options(legend: &'static str, labels: &[&'static str], chosen: &UseStateHandle<usize>) -> Html {
    let option = |(position, label): (usize, &&'static str)| {
        let setter = chosen.setter();
        html! {
            <label>
                <input type="radio" name={format!("embed-{legend}")} checked={position == **chosen}
                    onchange={move |_| setter.set(position)} />
                {*label}
            </label>
        }
    };
    html! {
        <fieldset class="embed-options">
            <legend>{legend}</legend>
            {for labels.iter().enumerate().map(option)}
        </fieldset>
    }
}

fn checklist(part: Part, editor: &Editor, picks: &UseStateHandle<Picks>) -> Html {
    let line = |(id, label): (String, String)| {
        let (checked, title, picks) = (picks.has(part, &id), id.clone(), picks.clone());
        let onchange = move |_| picks.set(picks.toggled(part, &id));
        html! { <label {title}><input type="checkbox" {checked} {onchange} />{label}</label> }
    };
    html! {
        <fieldset>
            <legend>{part.title()}<span class="count">{picks.count(part)}{" picked"}</span></legend>
            <div class="embed-list">{for part.offers(editor).into_iter().map(line)}</div>
        </fieldset>
    }
}

fn address(served_from: &UseStateHandle<String>) -> Html {
    let setter = served_from.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    html! {
        <div class="embed-address">
            <label for="embed-address">{"Headroom’s address"}</label>
            <input type="text" id="embed-address" value={(**served_from).clone()} spellcheck="false"
                aria-describedby="embed-address-help" {oninput} />
            <p id="embed-address-help" class="hint">
                {"Where your readers load Headroom from, such as /headroom/. For a tag on another \
                  site, this one must send Access-Control-Allow-Origin."}
            </p>
        </div>
    }
}
