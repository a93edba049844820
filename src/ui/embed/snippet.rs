//! The HTML that an author pastes.

use super::attributes::Attributes;
use crate::sheet::{Cell, Figure, NOT_GIVEN};
use crate::ui::calculator::excerpt::Excerpt;
use crate::ui::editor::Editor;

/// The folder that an author's words name, with its last slash, or what is wrong with them.
pub fn folder(address: &str) -> Result<String, &'static str> {
    let address = address.trim();
    let address = address.strip_suffix("embed.js").unwrap_or(address);
    let host = address.strip_prefix("https://").or_else(|| address.strip_prefix("http://"));
    let is_path = ["/", "./", "../"].iter().any(|start| address.starts_with(start));
    if address.contains(|mark: char| mark.is_whitespace() || "?#\"<>\\".contains(mark)) {
        Err("Give only the folder’s address, without spaces, quotes, ? or #.")
    } else if is_path
        || host.is_some_and(|host| host.starts_with(|mark| mark != '/' && mark != ':'))
    {
        Ok(format!("{}/", address.trim_end_matches('/')))
    } else {
        Err("Start with https://, or with / for a folder of your own site.")
    }
}

/// Markdown leaves a `div` alone as long as it holds no blank line.
pub fn tag(site: &str, attributes: &Attributes, editor: &Editor) -> String {
    let pair = |(name, value): &(String, String)| format!("\n  {name}=\"{}\"", escape(value));
    format!(
        "<script type=\"module\" src=\"{}embed.js\"></script>\n\
         <div><headroom-calculator{}>\n{}</headroom-calculator></div>",
        escape(site),
        attributes.0.iter().map(pair).collect::<String>(),
        fallback(site, attributes, editor),
    )
}

/// The author's values and figures as plain HTML, for wherever the calculator does not run.
fn fallback(site: &str, attributes: &Attributes, editor: &Editor) -> String {
    let Editor { scenario, report, .. } = editor;
    let excerpt = attributes.check(editor).0.unwrap_or_default();
    let Excerpt { inputs, figures, working, verdict, .. } = &*excerpt;
    let given = || scenario.cells().into_iter().filter(|&cell| scenario.set_value(cell).is_some());
    let inputs = inputs.clone().unwrap_or_else(|| given().collect());
    let value = |cell: Cell| {
        let is_guessed = report.missing.contains(&cell) || report.placeholders.contains(&cell);
        let shown = cell.input.show(scenario.value(cell).as_ref());
        format!("{}: {}", cell.label(), if is_guessed { NOT_GIVEN } else { &shown })
    };
    let values: Vec<String> = inputs.into_iter().map(value).collect();
    let figures: Vec<&Figure> = match figures {
        Some(ids) => ids.iter().filter_map(|id| report.find(id)).collect(),
        None => report.figures.iter().filter(|figure| figure.is_key).collect(),
    };
    let item = |figure: &Figure| {
        let formula = if *working && figure.applies {
            format!("{} = ", figure.working)
        } else {
            String::new()
        };
        let words = escape(&format!("{}: {formula}", figure.label()));
        let mark =
            if figure.rests_on_placeholder && figure.applies { " (with placeholders)" } else { "" };
        format!("    <li>{words}<b>{}</b>{mark}</li>\n", escape(&figure.shown()))
    };

    let mut html = String::new();
    if !values.is_empty() {
        html += &format!("  <p>{}.</p>\n", escape(&values.join("; ")));
    }
    if !figures.is_empty() {
        html += &format!("  <ul>\n{}  </ul>\n", figures.into_iter().map(item).collect::<String>());
    }
    if *verdict {
        html += &format!("  <p>{}</p>\n", escape(&report.verdict().to_string()));
    }
    let link = escape(&format!("{site}{}/#{}", scenario.sheet.id, attributes.fragment()));
    html + &format!("  <p><a href=\"{link}\">Try your own values in Headroom</a></p>\n")
}

/// The scenario is the fragment, which browsers never send to a server.
pub fn iframe(site: &str, attributes: &Attributes, title: &str, height: i32) -> String {
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(attributes.0.iter().filter(|(name, _)| name != "scenario"))
        .finish();
    let address = escape(&format!("{site}embed/?{query}#{}", attributes.fragment()));
    format!(
        "<iframe src=\"{address}\"\n  title=\"{title}\" width=\"100%\" height=\"{height}\" \
         frameborder=\"0\" loading=\"lazy\"></iframe>"
    )
}

fn escape(value: &str) -> String {
    value.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}
