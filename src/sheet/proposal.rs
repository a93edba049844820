//! The recommended settings as a difference from a scenario's own.

use serde::{Deserialize, Serialize};

use super::{Advice, Change, Mark, Recommendation, Scenario, Slot, Text, Toolkit, link};
use crate::text;

/// Advice that an evaluation has shown to leave no error.
pub struct Advised {
    pub advice: Vec<Advice>,
    /// With the advice applied.
    pub scenario: Scenario,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// When false, the verdict says why this hardware cannot do it, and there are no settings.
    pub possible: bool,
    /// With the settings applied.
    pub verdict: String,
    pub link: String,
    /// Those that change come first.
    pub settings: Vec<Proposed>,
    /// The keys that were left alone because they are locked.
    pub locked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposed {
    pub key: String,
    pub label: String,
    /// As a link or a command takes it.
    pub setting: String,
    pub current: String,
    pub recommended: String,
    pub changes: bool,
    pub reason: String,
}

impl Toolkit {
    /// The error says why no settings will do.
    pub fn advise(&self, scenario: &Scenario) -> Result<Advised, Text> {
        let mut advice = match (self.recommend)(scenario) {
            Recommendation::Settings(advice) => advice,
            Recommendation::Impossible(why) => return Err(why),
        };
        advice.retain(|advice| scenario.is_open_to_advice(advice.change.slot));
        let scenario = scenario.with(&scenario.alterations(&advice))?;
        let report = scenario.evaluate();
        if !report.fits() {
            return Err(text!(
                "No values of the unlocked settings were found with which this hardware runs this \
                 workload. With the nearest, {}",
                report.verdict().reason
            ));
        }
        Ok(Advised { advice, scenario })
    }

    pub fn propose(&self, scenario: &Scenario) -> Proposal {
        let locked = scenario.marked(Mark::Locked).into_iter().map(Slot::key).collect();
        let (possible, verdict, advised) = match self.advise(scenario) {
            Ok(advised) => (true, advised.scenario.evaluate().verdict().to_string(), advised),
            Err(why) => {
                (false, why.to_string(), Advised { advice: Vec::new(), scenario: scenario.clone() })
            }
        };
        let mut settings: Vec<_> =
            advised.advice.iter().map(|advice| proposed(scenario, advice)).collect();
        settings.sort_by_key(|setting| !setting.changes);
        Proposal { possible, verdict, link: link::write(&advised.scenario, None), settings, locked }
    }
}

impl Scenario {
    /// The part of the advice that differs from this scenario.
    pub fn alterations(&self, advice: &[Advice]) -> Vec<Change> {
        let changes = advice.iter().map(|advice| &advice.change);
        changes.filter(|change| self.is_altered_by(change)).cloned().collect()
    }
}

fn proposed(scenario: &Scenario, Advice { change, reason }: &Advice) -> Proposed {
    let (input, (key, setting)) = (change.slot.input, change.pair());
    Proposed {
        key,
        label: change.slot.label(),
        setting,
        current: input.show(scenario.value(change.slot).as_ref()),
        recommended: input.show(change.value.clone().or_else(|| input.default()).as_ref()),
        changes: scenario.is_altered_by(change),
        reason: reason.to_string(),
    }
}
