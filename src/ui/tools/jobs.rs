//! What these dialogs ask of the worker.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::advice::{Adviser, Goal, Query, RecommendationView, Snippet, Solution, Survey, Sweep};
use crate::sheet::{Scenario, link};
use crate::ui::jobs::Job;

thread_local! {
    /// Those that the worker has downloaded.
    static ADVISERS: RefCell<Vec<&'static Adviser>> = const { RefCell::new(Vec::new()) };
}

pub fn add_adviser(adviser: &'static Adviser) {
    if loaded_adviser(adviser.sheet.id).is_none() {
        ADVISERS.with_borrow_mut(|all| all.push(adviser));
    }
}

fn loaded_adviser(sheet: &str) -> Option<&'static Adviser> {
    ADVISERS.with_borrow(|all| all.iter().copied().find(|adviser| adviser.sheet.id == sheet))
}

/// A scenario on its way to the worker.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub(super) sheet: String,
    link: String,
}

impl Subject {
    pub fn of(scenario: &Scenario) -> Self {
        Self { sheet: scenario.sheet.id.into(), link: link::write(scenario, None) }
    }

    pub(super) fn adviser(&self) -> &'static Adviser {
        loaded_adviser(&self.sheet).expect("the worker loads the adviser that a job names")
    }

    pub(super) fn scenario(&self) -> Scenario {
        link::read(self.adviser().sheet, &self.link).scenario
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recommend(pub Subject);

impl Job for Recommend {
    const NAME: &'static str = "recommend";
    /// With the scenario that it is for, since the page may have changed meanwhile.
    type Output = (Subject, RecommendationView);

    fn sheet(&self) -> &str {
        &self.0.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        let recommendation = self.0.adviser().recommendation_view(&self.0.scenario());
        (self.0, recommendation)
    }
}

/// The ready-made questions whose figures this scenario has.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Questions(pub Subject);

impl Job for Questions {
    const NAME: &'static str = "questions";
    type Output = Vec<(String, Query)>;

    fn sheet(&self) -> &str {
        &self.0.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        let report = self.0.scenario().evaluate();
        let questions = self.0.adviser().questions.iter().filter(|question| match question.goal {
            Goal::Fits => true,
            Goal::AtLeast(id, _) | Goal::AtMost(id, _) => report.find(id).is_some(),
        });
        questions.map(|question| (question.title.into(), question.query())).collect()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Solve {
    pub subject: Subject,
    pub query: Query,
    pub with_advice: bool,
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    /// With the request that it answers, since the next may have been made meanwhile.
    type Output = (Self, Result<Solution, String>);

    fn sheet(&self) -> &str {
        &self.subject.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        let scenario = self.subject.scenario();
        let solved = match self.with_advice {
            true => self.subject.adviser().solve_with_advice(&scenario, &self.query),
            false => scenario.solve(&self.query),
        };
        (self, solved.map_err(|refusal| refusal.to_string()))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explore(pub Subject, pub Survey);

impl Job for Explore {
    const NAME: &'static str = "explore";
    type Output = Result<Sweep, String>;

    fn sheet(&self) -> &str {
        &self.0.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        self.0.scenario().sweep(&self.1).map_err(|refusal| refusal.to_string())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Export {
    pub subject: Subject,
    /// The address of the sheet's page.
    pub page: String,
}

impl Job for Export {
    const NAME: &'static str = "export";
    type Output = (Subject, Vec<Snippet>);

    fn sheet(&self) -> &str {
        &self.subject.sheet
    }

    fn run(self, _: &[JsValue]) -> Self::Output {
        let snippets = self.subject.adviser().snippets(&self.subject.scenario(), &self.page);
        (self.subject, snippets)
    }
}
