//! Publishes docs/ with the site: docs/NAME.md becomes docs/NAME.html.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};

use crate::assets::Assets;
use crate::{names_in, pages};

const CONTENTS_HEADING: &str = "\n## Documentation\n";

pub fn write(site: &Path, assets: &Assets) -> Result<()> {
    let template = fs::read_to_string("web/manual.html")?
        .replace("{{ policy }}", &pages::policy(&[], &[]))
        .replace("{{ assets }}", &assets.folder);
    write_folder(Path::new("docs"), site, &template, Some(contents()?))
}

/// The README's table of the pages.
fn contents() -> Result<String> {
    let readme = fs::read_to_string("README.md")?;
    let (_, section) = readme.split_once(CONTENTS_HEADING).context("the README lists no pages")?;
    let table: Vec<_> = section.lines().filter(|line| line.starts_with('|')).collect();
    Ok(format!("# Manual\n\n{}", table.join("\n").replace("](docs/", "](")))
}

/// Without an `index`, the folder gets a list of its pages.
fn write_folder(folder: &Path, site: &Path, template: &str, index: Option<String>) -> Result<()> {
    let target = site.join(folder);
    fs::create_dir_all(&target)?;
    let own_template = template.replace("{{ site }}", &"../".repeat(folder.iter().count()));
    let mut list = String::from("# Contents\n\n");
    for name in names_in(folder)? {
        let path = folder.join(&name);
        if path.is_dir() {
            write_folder(&path, site, template, None)?;
        } else if name.ends_with(".md") {
            let markdown = fs::read_to_string(path)?;
            list += &format!("- [{}]({name})\n", title(&markdown));
            fs::write(target.join(name).with_extension("html"), page(&own_template, &markdown))?;
        } else {
            fs::copy(path, target.join(name))?;
        }
    }
    Ok(fs::write(target.join("index.html"), page(&own_template, &index.unwrap_or(list)))?)
}

fn title(markdown: &str) -> &str {
    markdown.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or("Manual")
}

fn page(template: &str, markdown: &str) -> String {
    let events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut ids = HashSet::new();
    let adapt = |position| adapted(&events, position, &mut ids);
    let mut content = String::new();
    html::push_html(&mut content, (0..events.len()).flat_map(adapt));
    // The content policy refuses style attributes.
    let content = content.replace(" style=\"text-align: ", " class=\"");
    template.replace("{{ title }}", title(markdown)).replace("{{ content }}", &content)
}

/// What to write for one of a page's events.
fn adapted<'a>(events: &[Event<'a>], position: usize, ids: &mut HashSet<String>) -> Vec<Event<'a>> {
    // The reference lists its inputs first, and one may have the name of a figure.
    let prefix = if ids.contains("figures") { "figure-" } else { "" };
    let mut first_use = |id: String| ids.insert(id.clone()).then_some(id);
    let mut event = events[position].clone();
    let is_first_cell = matches!(events[..position], [.., Event::Start(Tag::TableRow)]);
    match (&mut event, &events[position + 1..]) {
        (Event::Start(Tag::Heading { id, .. }), rest) => {
            *id = first_use(slug(rest)).map(Into::into)
        }
        (Event::Start(Tag::Link { dest_url, .. }), _) => *dest_url = published(dest_url),
        (Event::Start(Tag::TableCell), [Event::Code(key), ..]) if is_first_cell => {
            if let Some(id) = first_use([prefix, &row_id(key)].concat()) {
                return vec![event, Event::InlineHtml(format!("<a id=\"{id}\"></a>").into())];
            }
        }
        _ => {}
    }
    vec![event]
}

/// A heading's id, as GitHub makes it.
fn slug(after_start: &[Event]) -> String {
    let inside =
        after_start.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = inside.filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    words
        .collect::<String>()
        .replace(|mark: char| !mark.is_alphanumeric() && !"-_".contains(mark), "")
}

/// A key or a figure's id without its group's prefix: `rows` for `[operator.N.]rows`.
fn row_id(key: &str) -> String {
    let name = key.rsplit_once("N.").map_or(key, |(_, name)| name);
    name.replace(|mark: char| !mark.is_alphanumeric() && !"-_.".contains(mark), "")
}

fn published(address: &str) -> CowStr<'static> {
    match address.contains("://") {
        true => address.to_owned().into(),
        false => address.replacen(".md", ".html", 1).into(),
    }
}
