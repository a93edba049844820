//! All that a scenario can be saved as: the engine's own formats, then the two reports.

use super::{Adviser, Assessment, json};
use crate::sheet::Scenario;
use crate::sheet::outlook::{FULL_SPEED, MONTHS};

/// Settings in a form that the engine takes.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Snippet {
    /// Its name on the command line: `sql`, `drill-env`.
    pub format: String,
    pub title: String,
    /// The name that a download gets.
    pub file_name: String,
    /// Where it goes, and whether a restart is needed.
    pub instructions: String,
    pub body: String,
    /// What restores the settings that advice changed. Empty when it changed none of this format's.
    pub way_back: String,
}

impl Snippet {
    /// A `body` that holds anything ends in one line break, as a file does.
    pub fn new(
        format: &str,
        title: &str,
        file_name: &str,
        instructions: &str,
        body: String,
    ) -> Self {
        Self {
            format: format.into(),
            title: title.into(),
            file_name: file_name.into(),
            instructions: instructions.into(),
            body: if body.is_empty() { body } else { body.trim_end().to_owned() + "\n" },
            way_back: String::new(),
        }
    }
}

impl Adviser {
    /// The engine's own formats.
    pub fn settings(&self, scenario: &Scenario) -> Vec<Snippet> {
        let mut snippets = (self.export)(scenario);
        for reverse in scenario.reverted().iter().flat_map(self.export) {
            let is_undone =
                |it: &&mut Snippet| it.format == reverse.format && it.body != reverse.body;
            if let Some(snippet) = snippets.iter_mut().find(is_undone) {
                snippet.way_back = reverse.body;
            }
        }
        snippets
    }

    /// `page` is the address of the sheet's page, for the link in the Markdown report.
    pub fn snippets(&self, scenario: &Scenario, page: &str) -> Vec<Snippet> {
        let assessment = Assessment::new(self, scenario.clone());
        let top = scenario.top();
        let is_planned =
            scenario.machines().is_some() || top.is_set(&FULL_SPEED) || top.is_set(&MONTHS);
        let plan = is_planned.then(|| self.plan(scenario).ok()).flatten();
        let file_name = |extension| format!("{}-sizing.{extension}", self.sheet.id);
        let mut snippets = self.settings(scenario);
        let (ticket, script) = (
            "The verdict, findings, inputs and figures, for a ticket or a review.",
            "The whole report for a script, with values in base units.",
        );
        snippets.extend([
            Snippet::new(
                "markdown",
                "Markdown",
                &file_name("md"),
                ticket,
                assessment.markdown(page, plan.as_ref()),
            ),
            Snippet::new(
                "json",
                "JSON",
                &file_name("json"),
                script,
                json::pretty(&assessment.json()),
            ),
        ]);
        snippets
    }
}
