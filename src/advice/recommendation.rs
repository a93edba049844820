//! A whole set of settings, checked by evaluating it, and its difference from a scenario's own.

use serde::{Deserialize, Serialize};

use super::draft::Purpose;
use super::{Advice, Adviser, Draft};
use crate::sheet::{
    Cell, Change, Finding, Mark, Outcome, Report, Scenario, Severity, Verdict, link,
};
use crate::text;
use crate::text::Text;

/// It leaves an error only where an input is missing, or no setting answers a pasted one.
pub struct Recommendation {
    pub advice: Vec<Advice>,
    /// With the advice applied, as is the report.
    pub scenario: Scenario,
    pub report: Report,
    /// The inputs that would let it say more.
    pub missing: Vec<Cell>,
}

/// A recommendation as plain data, for the page, the terminal and JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecommendationView {
    /// When false, the verdict says why this hardware cannot do it, and there are no settings.
    pub possible: bool,
    /// With the settings applied.
    pub verdict: Verdict,
    pub outcome: String,
    /// The keys of the inputs that would let it say more.
    pub missing: Vec<String>,
    pub link: String,
    /// Those that change come first.
    pub settings: Vec<AdviceView>,
    /// The keys that were left alone because they are locked.
    pub locked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdviceView {
    pub key: String,
    /// The key to lock so that this advice is not given. For a proposed item, it is that of the
    /// input which would refer to it.
    pub lock: String,
    pub label: String,
    /// As a link or a command takes it.
    pub setting: String,
    pub current: String,
    pub recommended: String,
    pub changes: bool,
    pub reason: String,
}

/// What is still wrong after advice. Less is better, and the fields are in order of weight.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    predicts_error: bool,
    standing_incidents: usize,
    missing_inputs: usize,
    new_warnings: usize,
}

impl Adviser {
    /// The error says why no settings will do.
    pub fn recommend(&self, scenario: &Scenario) -> Result<Recommendation, Text> {
        self.recommend_for(Purpose::Recommending, scenario)
    }

    pub(super) fn recommend_for(
        &self,
        purpose: Purpose,
        scenario: &Scenario,
    ) -> Result<Recommendation, Text> {
        let mut draft = Draft::new(scenario, purpose);
        let mut by_fixes = draft.clone();
        let before = draft.scenario().evaluate();
        let obstacle = (self.draft)(&mut draft).err();
        by_fixes.missing.clone_from(&draft.missing);

        let mut best = finish(if obstacle.is_some() { by_fixes.clone() } else { draft }, &before);
        if obstacle.is_none() && best.2 != Flaws::default() {
            let fallback = finish(by_fixes, &before);
            if fallback.2 < best.2 {
                best = fallback;
            }
        }
        let (mut draft, report, flaws) = best;
        // A setting that is not given does not matter when no value of it would do.
        let is_moot = |cell: &Cell| obstacle.is_some() && scenario.is_open_to_advice(*cell);
        let is_hopeless = flaws.predicts_error || obstacle.is_some() && !report.outcome().is_fit();
        if is_hopeless && report.missing.iter().all(is_moot) && draft.missing.is_empty() {
            return Err(obstacle.unwrap_or_else(|| nearest_miss(&report)));
        }
        // What the verdict waits for comes first.
        let further = std::mem::replace(&mut draft.missing, report.missing.clone());
        further.into_iter().for_each(|cell| draft.ask_for(cell));
        let scenario = scenario.revised(&scenario.alterations(&draft.advice))?;
        Ok(Recommendation { advice: draft.advice, scenario, report, missing: draft.missing })
    }

    pub fn recommendation_view(&self, scenario: &Scenario) -> RecommendationView {
        let keys = |cells: &[Cell]| cells.iter().map(|cell| cell.key()).collect();
        let recommended = self.recommend(scenario);
        let verdict = match &recommended {
            Ok(recommendation) => recommendation.report.verdict(),
            Err(why) => Verdict { outcome: Outcome::DoesNotFit, reason: why.clone() },
        };
        let recommended = recommended.ok();
        let mut settings = recommended.as_ref().map(|it| it.views(scenario)).unwrap_or_default();
        settings.sort_by_key(|setting| !setting.changes);
        RecommendationView {
            possible: recommended.is_some(),
            outcome: verdict.outcome.id().into(),
            verdict,
            missing: recommended.as_ref().map(|it| keys(&it.missing)).unwrap_or_default(),
            link: link::write(recommended.as_ref().map_or(scenario, |it| &it.scenario), None),
            settings,
            locked: keys(&scenario.marked(Mark::Locked)),
        }
    }
}

impl Recommendation {
    fn views(&self, before: &Scenario) -> Vec<AdviceView> {
        let view = |advice: &Advice| {
            let (mut view, scope) = (advice.view(before), advice.change.cell.scope);
            if before.item(scope).is_none()
                && let Some(referrer) = self.scenario.referrers(scope).first()
            {
                view.lock = referrer.key();
            }
            view
        };
        self.advice.iter().map(view).collect()
    }
}

/// Fixes the errors that are left, and the warnings that the advice has brought.
fn finish(mut draft: Draft, before: &Report) -> (Draft, Report, Flaws) {
    let is_new_warning =
        |finding: &Finding| finding.severity == Severity::Warning && !before.has(finding);
    let is_unwanted = |finding: &Finding| finding.severity.is_error() || is_new_warning(finding);
    let mut report = draft.scenario().evaluate();
    if report.findings.iter().any(is_unwanted) {
        draft.mend(Severity::Error);
        draft.mend_those(&is_new_warning);
        report = draft.scenario().evaluate();
    }
    let errors = || report.findings.iter().filter(|finding| finding.severity.is_error());
    let flaws = Flaws {
        predicts_error: errors().any(|error| !error.is_incident),
        standing_incidents: errors().filter(|error| error.is_incident).count(),
        missing_inputs: report.missing.len(),
        new_warnings: report.findings.iter().filter(|finding| is_new_warning(finding)).count(),
    };
    (draft, report, flaws)
}

fn nearest_miss(report: &Report) -> Text {
    let predicted = report.findings.iter().find(|finding| !finding.is_incident);
    text!(
        "No values of the unlocked settings were found with which this hardware runs this \
         workload. With the nearest: {}",
        predicted.map(|error| error.message.clone()).unwrap_or_default()
    )
}

impl Scenario {
    /// The part of the advice that differs from this scenario.
    pub fn alterations(&self, advice: &[Advice]) -> Vec<Change> {
        let changes = advice.iter().map(|advice| &advice.change);
        changes.filter(|change| self.is_altered_by(change)).cloned().collect()
    }
}

impl Advice {
    pub(super) fn view(&self, scenario: &Scenario) -> AdviceView {
        let Self { change, reason } = self;
        let input = change.cell.input;
        let (key, setting) = change.pair();
        AdviceView {
            lock: key.clone(),
            key,
            label: change.cell.label(),
            setting,
            current: input.show(scenario.value(change.cell).as_ref()),
            recommended: input.show(change.value.clone().or_else(|| input.default()).as_ref()),
            changes: scenario.is_altered_by(change),
            reason: reason.to_string(),
        }
    }
}
