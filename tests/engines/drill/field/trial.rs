//! One run of real queries, and what Headroom says of it from the same evidence.

use std::collections::BTreeMap;

use headroom::sheet::{Outcome, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::{paste_on, scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Profile,
    /// The plan alone, with no size of a row.
    Plan,
}

#[derive(Serialize, Deserialize)]
pub struct Trial {
    /// Of the query alone on a roomy Drillbit with the default budget, at the trial's width.
    pub profile: String,
    pub pairs: String,
    /// From the profile and from the plan, as given before the run.
    pub verdicts: [Outcome; 2],
    pub error: Option<String>,
    pub retry: Option<Retry>,
}

/// A failed trial once more, on restarted Drillbits with the same direct memory.
#[derive(Serialize, Deserialize)]
pub struct Retry {
    /// What the advice had beside the error.
    pub evidence: Evidence,
    /// When false, Headroom said that no settings will do, and the thriftiest were tried.
    pub is_advised: bool,
    /// The settings that changed.
    pub changes: String,
    pub error: Option<String>,
}

/// The pairs come after the files, as on the command line.
pub fn judged(files: &[&str], pairs: &str) -> Scenario {
    let mut read = paste_on("", files).scenario.unwrap_or_else(|| scenario(""));
    for (key, value) in pairs.split('&').filter_map(|pair| pair.split_once('=')) {
        read.assign(key, value).unwrap();
    }
    read.anchor_incidents();
    read
}

impl Evidence {
    pub const BOTH: [Self; 2] = [Self::Profile, Self::Plan];

    pub fn text(self, profile: &Value) -> String {
        match self {
            Self::Profile => profile.to_string(),
            Self::Plan => profile["plan"].as_str().unwrap().into(),
        }
    }

    pub fn verdict(self, profile: &Value, pairs: &str) -> Outcome {
        judged(&[&self.text(profile)], pairs).evaluate().outcome()
    }
}

/// The runs that finished and those that failed, under each verdict.
#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, [u64; 2]>);

impl Tally {
    /// In the order of [`Evidence::BOTH`].
    pub fn by_evidence(trials: &[Trial], verdicts: impl Fn(&Trial) -> [Outcome; 2]) -> [Self; 2] {
        let mut tallies = [Self::default(), Self::default()];
        for trial in trials {
            for (tally, verdict) in tallies.iter_mut().zip(verdicts(trial)) {
                tally.add(verdict, trial.error.is_some());
            }
        }
        tallies
    }

    pub fn add(&mut self, verdict: Outcome, has_failed: bool) {
        assert_ne!(verdict, Outcome::Unknown, "a trial gives every essential input");
        self.0.entry(verdict.words()).or_default()[usize::from(has_failed)] += 1;
    }

    pub fn finished_under(&self, verdict: Outcome) -> u64 {
        self.0.get(verdict.words()).map_or(0, |[finished, _]| *finished)
    }

    pub fn failed_under(&self, verdict: Outcome) -> u64 {
        self.0.get(verdict.words()).map_or(0, |[_, failed]| *failed)
    }

    pub fn runs(&self) -> u64 {
        self.0.values().flatten().sum()
    }

    /// A failure under a warning is a miss.
    pub fn matches(&self) -> u64 {
        self.finished_under(Outcome::Fits)
            + self.finished_under(Outcome::FitsWithWarnings)
            + self.failed_under(Outcome::DoesNotFit)
    }

    pub fn table(&self) -> String {
        let rows = [Outcome::Fits, Outcome::FitsWithWarnings, Outcome::DoesNotFit].map(|verdict| {
            let (finished, failed) = (self.finished_under(verdict), self.failed_under(verdict));
            format!("{}: {finished} finished, {failed} failed\n", verdict.words())
        });
        format!("{}{} of {} match\n", rows.concat(), self.matches(), self.runs())
    }
}

/// Verdicts against outcomes, and what came of the advice.
pub fn summary(trials: &[Trial], [by_profile, by_plan]: &[Tally; 2]) -> String {
    let retries = |is_advised: bool, is_cured: bool| {
        let all = trials.iter().filter_map(|trial| trial.retry.as_ref());
        all.filter(|it| it.is_advised == is_advised && it.error.is_none() == is_cured).count()
    };
    format!(
        "With a profile\n{}\nWith the plan alone\n{}\nAdvice: {} cured, {} not cured\n\
         No advice: {} rightly, {} where settings would do\n",
        by_profile.table(),
        by_plan.table(),
        retries(true, true),
        retries(true, false),
        retries(false, false),
        retries(false, true)
    )
}
