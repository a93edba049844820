//! A user's text stays text in the Markdown and JSON reports.

use headroom::advice::{Assessment, json};
use headroom::sheet::Scenario;
use pulldown_cmark::{Event, Options, Parser};

use crate::assert_unique;
use crate::quarry::{ADVISER, quarry};
use crate::scenarios::{Reach, TEXTS, for_any};

fn named(name: &str) -> Assessment {
    let mut scenario: Scenario = quarry("workers=16");
    scenario.assign("name", name).unwrap();
    Assessment::new(&ADVISER, scenario)
}

/// What a reader sees, and the elements that it is arranged in.
fn rendered(markdown: &str) -> (String, Vec<String>) {
    let (mut words, mut elements) = (String::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(_) => {}
            other => elements.push(format!("{other:?}")),
        }
    }
    (words, elements)
}

#[test]
fn markdown_shows_any_name_as_it_is_and_keeps_its_shape() {
    let (_, plain_elements) = rendered(&named("dig").markdown("quarry/", None));
    for name in TEXTS {
        let (words, elements) = rendered(&named(name).markdown("quarry/", None));

        assert_eq!(elements, plain_elements, "{name}");
        for place in [format!("{name} takes"), format!("for {name}"), format!("crews of {name}")] {
            assert!(words.contains(&place), "{place} is not in {words}");
        }
    }
}

#[test]
fn json_gives_any_name_back() {
    for name in TEXTS {
        let report: serde_json::Value =
            serde_json::from_str(&json::pretty(&named(name).json())).unwrap();

        assert_eq!(report["inputs"]["name"], *name);
        assert_eq!(report["findings"][0]["message"], format!("{name} takes 16 GiB of 8 GiB."));
    }
}

#[test]
fn json_has_null_for_an_unlimited_figure() {
    let report =
        serde_json::to_value(Assessment::new(&ADVISER, quarry("buffer=0")).json()).unwrap();

    assert_eq!(report["figures"]["room"].get("value"), Some(&serde_json::Value::Null));
}

#[test]
fn any_scenario_exports_in_every_format() {
    for_any(Reach::Extreme, 8, |adviser, scenario| {
        let snippets = adviser.snippets(scenario, "page/");
        assert_unique("format", snippets.iter().map(|snippet| snippet.format.clone()));
        assert!(snippets.iter().all(|snippet| !snippet.instructions.is_empty()));

        let markdown = snippets.iter().find(|snippet| snippet.format == "markdown").unwrap();
        let (_, elements) = rendered(&markdown.body);
        assert!(!elements.iter().any(|element| element.contains("Html")));
    });
}
