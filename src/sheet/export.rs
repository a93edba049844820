//! All that a scenario can be saved as: the engine's own formats, then the two reports.

use super::{Assessment, Scenario, Snippet, Toolkit, json};

impl Toolkit {
    /// `page` is the address of the sheet's page, for the link in the Markdown report.
    pub fn snippets(&self, scenario: &Scenario, page: &str) -> Vec<Snippet> {
        let assessment = Assessment::new(self, scenario.clone());
        let file_name = |extension| format!("{}-sizing.{extension}", self.sheet.id);
        let mut snippets = (self.export)(scenario);
        snippets.push(Snippet {
            format: "markdown".into(),
            title: "Markdown".into(),
            file_name: file_name("md"),
            instructions: "The verdict, findings, inputs and figures, for a ticket or a review."
                .into(),
            body: assessment.markdown(page),
        });
        snippets.push(Snippet {
            format: "json".into(),
            title: "JSON".into(),
            file_name: file_name("json"),
            instructions: "The whole report for a script, with values in base units.".into(),
            body: json::pretty(&assessment.json()),
        });
        snippets
    }
}
