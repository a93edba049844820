//! What an author wrote on the tag, and what is wrong with it.

use std::rc::Rc;

use crate::engines::TITLES;
use crate::sheet::{Cell, link, unknown};
use crate::text;
use crate::text::Text;
use crate::ui::calculator::excerpt::Excerpt;
use crate::ui::editor::Editor;

const NAMES: [&str; 8] =
    ["sheet", "scenario", "inputs", "figures", "chart", "theme", "working", "verdict"];
pub const THEMES: [&str; 3] = ["auto", "light", "dark"];

/// Names and values, in the author's order.
#[derive(Clone, Default, PartialEq)]
pub struct Attributes(pub Vec<(String, String)>);

impl Attributes {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.trim())
    }

    pub fn wrong_sheet(&self) -> Text {
        let choice = choice(TITLES.iter().map(|title| title.id));
        match self.get("sheet").unwrap_or_default() {
            "" => text!("The `sheet` attribute is missing. {}", choice),
            id => mistake("sheet", text!("`{}` is not a sheet. {}", link::quote(id), choice)),
        }
    }

    /// A whole link does as well as its fragment.
    pub fn fragment(&self) -> &str {
        let scenario = self.get("scenario").unwrap_or_default();
        match scenario.split_once('#') {
            Some((address, fragment)) if !address.contains('=') => fragment,
            _ => scenario,
        }
    }

    /// `None` follows the page.
    pub fn fixed_theme(&self) -> Option<&'static str> {
        THEMES[1..].iter().copied().find(|&theme| self.get("theme") == Some(theme))
    }

    /// The parts to show, if not the whole sheet, and every mistake. A mistake costs only itself.
    pub fn check(&self, editor: &Editor) -> (Option<Rc<Excerpt>>, Vec<Text>) {
        let mut mistakes: Vec<Text> = self.misspelt_names().chain(self.wrong_theme()).collect();
        let inputs = self.list("inputs", &mut mistakes, |key| input(editor, key));
        let figures = self.list("figures", &mut mistakes, |id| figure(editor, id));
        let charts = self.list("chart", &mut mistakes, |id| chart(editor, id));
        let working = self.switch("working", &mut mistakes).unwrap_or(false);
        let verdict = self.switch("verdict", &mut mistakes).unwrap_or(true);
        let is_excerpt = inputs.is_some() || figures.is_some() || charts.is_some() || !verdict;
        let excerpt =
            Excerpt { inputs, figures, charts: charts.unwrap_or_default(), working, verdict };
        (is_excerpt.then(|| Rc::new(excerpt)), mistakes)
    }

    /// As in HTML, the bare name means yes.
    fn switch(&self, name: &'static str, mistakes: &mut Vec<Text>) -> Option<bool> {
        match self.get(name)? {
            "" | "true" | "show" | "on" | "yes" => Some(true),
            "false" | "none" | "hide" | "hidden" | "off" | "no" => Some(false),
            word if word == name => Some(true),
            word => {
                let why = text!("`{}` is neither `true` nor `false`.", link::quote(word));
                mistakes.push(mistake(name, why));
                None
            }
        }
    }

    fn list<T: PartialEq>(
        &self,
        name: &'static str,
        mistakes: &mut Vec<Text>,
        find: impl Fn(&str) -> Result<T, Text>,
    ) -> Option<Vec<T>> {
        let words = self.get(name)?.split(|mark: char| mark == ',' || mark.is_whitespace());
        let mut found = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            match find(word) {
                Ok(part) if found.contains(&part) => {}
                Ok(part) => found.push(part),
                Err(why) => mistakes.push(mistake(name, why)),
            }
        }
        Some(found)
    }

    /// Other attributes, such as `id` or `class`, are the page's own business.
    fn misspelt_names(&self) -> impl Iterator<Item = Text> {
        self.0.iter().filter_map(|(given, _)| {
            let meant = NAMES.into_iter().find(|name| strsim::osa_distance(given, name) == 1)?;
            Some(text!("`{}` is not an attribute. Did you mean `{}`?", given.clone(), meant))
        })
    }

    fn wrong_theme(&self) -> Option<Text> {
        let theme = self.get("theme").filter(|theme| !THEMES.contains(theme))?;
        let why = text!("`{}` is not a theme. {}", link::quote(theme), choice(THEMES));
        Some(mistake("theme", why))
    }
}

fn input(editor: &Editor, key: &str) -> Result<Cell, Text> {
    let cell = editor.scenario.sheet.named_cell(key)?;
    match editor.scenario.item(cell.scope) {
        Some(_) => Ok(cell),
        None => Err(text!("`{}` needs {} in the scenario.", cell.key(), cell.scope.label())),
    }
}

/// A figure that the scenario lacks may come with other values, so the sheet's list counts too.
fn figure(editor: &Editor, id: &str) -> Result<String, Text> {
    if editor.scenario.sheet.figure(id).is_none() {
        editor.report.named_figure(id)?;
    }
    Ok(id.into())
}

fn chart(editor: &Editor, id: &str) -> Result<String, Text> {
    let ids = || editor.report.charts.iter().map(|chart| chart.id);
    if ids().any(|chart| chart == id) {
        return Ok(id.into());
    }
    let refusal = unknown(id, text!("a chart of this scenario"), []);
    Err(text!("{} {}", refusal, choice(ids())))
}

fn mistake(attribute: &'static str, why: Text) -> Text {
    text!("In the `{}` attribute, {}", attribute, why)
}

fn choice(words: impl IntoIterator<Item = &'static str>) -> Text {
    text!("Use one of {}.", Text::join(", ", words.into_iter().map(|word| text!("`{}`", word))))
}
