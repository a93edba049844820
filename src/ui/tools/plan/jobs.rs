//! What the Plan dialog asks of the worker.

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::advice::plan::{Machines, Plan};
use crate::ui::jobs::Job;
use crate::ui::tools::jobs::Subject;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MakePlan {
    pub subject: Subject,
    /// The address of the sheet's page.
    pub page: String,
}

#[derive(Serialize, Deserialize)]
pub struct Planned {
    pub plan: Plan,
    /// In Markdown.
    pub report: String,
    /// The table that it chose from.
    pub machines: String,
}

impl Job for MakePlan {
    const NAME: &'static str = "plan";
    /// With the scenario that it is for, since the page may have changed meanwhile.
    type Output = (Subject, Result<Planned, String>);

    fn sheet(&self) -> &str {
        &self.subject.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        let scenario = self.subject.scenario();
        let planned = self.subject.adviser().plan(&scenario).and_then(|plan| {
            let report = plan.markdown(&scenario, &self.page);
            Ok(Planned { plan, report, machines: Machines::of(&scenario)?.spelled() })
        });
        (self.subject, planned.map_err(|why| why.to_string()))
    }
}

/// Turns a pasted price list into the table that a link keeps.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadMachines(pub String);

impl Job for ReadMachines {
    const NAME: &'static str = "machines";
    type Output = Result<String, String>;

    fn run(self, _: &[JsValue]) -> Self::Output {
        Machines::read(&self.0).map(|machines| machines.spelled()).map_err(|why| why.to_string())
    }
}
