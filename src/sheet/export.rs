//! All that a scenario can be saved as: the engine's own formats, then the two reports.

use super::{Assessment, Scenario, Snippet, Toolkit, json};

impl Toolkit {
    /// `page` is the address of the sheet's page, for the link in the Markdown report.
    pub fn snippets(&self, scenario: &Scenario, page: &str) -> Vec<Snippet> {
        let assessment = Assessment::new(self, scenario.clone());
        let file_name = |extension| format!("{}-sizing.{extension}", self.sheet.id);
        let mut snippets = (self.export)(scenario);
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
                assessment.markdown(page),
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
