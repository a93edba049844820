//! Builds an embed's snippet from the current scenario.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::attributes::{Attributes, THEMES};
use super::picks::Picks;
use super::preview::Preview;
use super::{checklist, snippet};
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

/// One of several options, by its position.
type Choice = UseStateHandle<usize>;

#[component]
pub fn EmbedDialog(Props { editor, site }: &Props) -> Html {
    let (shown, adopt) = use_previewed(editor);
    let picks = use_state(|| Picks::suggested(editor));
    let search = use_state(String::new);
    let has_verdict = use_state(|| true);
    let has_working = use_state(|| false);
    let extent = use_state(|| 0);
    let theme = use_state(|| 0);
    let format = use_state(|| 0);
    let width = use_state(|| 0);
    let served_from = use_state(|| site.to_string());
    let height = use_state_eq(|| 0);

    let is_excerpt = *extent == 0;
    let is_iframe = *format == 1;
    let mut pairs = vec![("sheet", shown.scenario.sheet.id.into()), ("scenario", shown.link())];
    if is_excerpt {
        pairs.extend(picks.attributes());
        pairs.extend(has_working.then(|| ("working", "true".into())));
        pairs.extend((!*has_verdict).then(|| ("verdict", "false".into())));
    }
    pairs.extend((*theme != 0).then(|| ("theme", THEMES[*theme].into())));
    let attributes =
        Attributes(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect());

    let folder = snippet::folder(&served_from);
    let code = folder.as_ref().ok().map(|folder| {
        let title = format!("{} sizing calculator", shown.scenario.sheet.full_name);
        let text = match is_iframe {
            true => snippet::iframe(folder, &attributes, &title, *height + SPARE_HEIGHT),
            false => snippet::tag(folder, &attributes, &shown),
        };
        html! { <CodeBlock {text} name="HTML for your page" primary=true /> }
    });
    html! {
        <div class="embed-dialog">
            <div class="embed-choices">
                {options("Show", &["What I pick", "The whole sheet"], &extent)}
                if is_excerpt {
                    <fieldset class="embed-options">
                        <legend class="unseen">{"Also show"}</legend>
                        {switch("The verdict", &has_verdict)}
                        {switch("Each figure’s formula", &has_working)}
                    </fieldset>
                    {checklist::view(&shown, &picks, &search)}
                }
            </div>
            <div class="embed-outcome">
                <div class="embed-settings">
                    {options("Snippet", &["Tag", "Iframe, with no script"], &format)}
                    {options("Theme", &["Follow the page", "Light", "Dark"], &theme)}
                    {address(&served_from, folder.err())}
                </div>
                {code.unwrap_or_default()}
                if is_iframe {
                    <p class="hint">{"A frame cannot follow its content, so its height suits a phone’s 320 px column."}</p>
                } else {
                    {options("Preview", &["Wide", "320 px column"], &width)}
                }
                <Preview sheet={shown.scenario.sheet} {attributes} {site} is_narrow={is_iframe || *width == 1}
                    changed={adopt} measured={move |pixels| height.set(pixels)} />
            </div>
        </div>
    }
}

/// The values in the preview, which start anew as the page's whenever those change, and the
/// callback by which the preview changes them.
#[hook]
fn use_previewed(page: &Rc<Editor>) -> (Rc<Editor>, Callback<Rc<Editor>>) {
    let start = use_memo(page.scenario.clone(), |scenario| {
        let mut scenario = scenario.clone();
        scenario.keep_example();
        Editor::open(scenario.sheet, &link::write(&scenario, None))
    });
    let changed = use_state(|| None::<(Rc<Editor>, Rc<Editor>)>);
    let since_start = changed.as_ref().filter(|(from, _)| Rc::ptr_eq(from, &start));
    let shown = since_start.map_or(&start, |(_, to)| to).clone();
    (shown, Callback::from(move |to| changed.set(Some((start.clone(), to)))))
}

fn options(legend: &'static str, labels: &[&'static str], chosen: &Choice) -> Html {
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

fn switch(label: &'static str, state: &UseStateHandle<bool>) -> Html {
    let (checked, setter) = (**state, state.setter());
    html! { <label><input type="checkbox" {checked} onchange={move |_| setter.set(!checked)} />{label}</label> }
}

fn address(served_from: &UseStateHandle<String>, fault: Option<&'static str>) -> Html {
    let setter = served_from.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let is_local = ["//localhost", "//127.0.0.1"].iter().any(|host| served_from.contains(host));
    let help = match is_local {
        true => {
            "Only this computer can load that. Give the address that your readers will use, such as /headroom/."
        }
        false => {
            "Where your readers load Headroom from. Another site than theirs must send Access-Control-Allow-Origin."
        }
    };
    html! {
        <div class="embed-address">
            <label for="embed-address">{"Headroom’s address"}</label>
            <input type="text" id="embed-address" value={(**served_from).clone()} spellcheck="false"
                aria-invalid={fault.map(|_| "true")} aria-describedby="embed-address-help" {oninput} />
            <p id="embed-address-help" class="hint" aria-live="polite">{fault.unwrap_or(help)}</p>
        </div>
    }
}
