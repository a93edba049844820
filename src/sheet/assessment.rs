//! A scenario's report with what to do about each finding: all that a written report holds.

use std::cell::LazyCell;

use super::{Advice, Change, Finding, Recommendation, Report, Scenario, Text, Toolkit, link};
use crate::text;

/// Each fix takes dozens of evaluations, so only the worst findings get one.
const MOST_FIXES: usize = 64;

pub struct Assessment {
    pub scenario: Scenario,
    pub report: Report,
    cures: Vec<Option<Cure>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cure {
    /// The least change that clears the finding.
    Fix(Vec<Change>),
    /// No small change clears the error, but the recommended settings clear them all.
    Recommended(Vec<Change>),
    /// Why no setting can clear the error.
    Impossible(Text),
}

impl Assessment {
    pub fn new(toolkit: &Toolkit, scenario: Scenario) -> Self {
        let report = scenario.evaluate();
        let last_resort = LazyCell::new(|| match toolkit.checked_advice(&scenario) {
            Ok(advice) => Cure::Recommended(scenario.alterations(&advice)),
            Err(why) => Cure::Impossible(why),
        });
        let cure = |(position, finding): (usize, &Finding)| {
            let fix = (position < MOST_FIXES).then(|| scenario.fix(&report, finding)).flatten();
            let is_stuck = position < MOST_FIXES && finding.severity.is_error();
            fix.map(Cure::Fix).or_else(|| is_stuck.then(|| last_resort.clone()))
        };
        let cures = report.findings.iter().enumerate().map(cure).collect();
        Self { scenario, report, cures }
    }

    /// Worst first.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, Option<&Cure>)> {
        self.report.findings.iter().zip(self.cures.iter().map(Option::as_ref))
    }

    pub fn link(&self) -> String {
        link::write(&self.scenario, None)
    }
}

impl Cure {
    pub fn changes(&self) -> Option<&[Change]> {
        match self {
            Self::Fix(changes) | Self::Recommended(changes) => Some(changes),
            Self::Impossible(_) => None,
        }
    }

    pub fn heading(&self) -> &'static str {
        match self {
            Self::Fix(_) => "Fix",
            Self::Recommended(_) => "Fix, with the recommended settings",
            Self::Impossible(_) => "No fix",
        }
    }
}

impl Toolkit {
    /// The recommendation, once an evaluation has shown that it leaves no error. Otherwise, why
    /// there is none.
    pub fn checked_advice(&self, scenario: &Scenario) -> Result<Vec<Advice>, Text> {
        let mut advice = match (self.recommend)(scenario) {
            Recommendation::Settings(advice) => advice,
            Recommendation::Impossible(why) => return Err(why),
        };
        advice.retain(|advice| scenario.is_open_to_advice(advice.change.slot));
        let report = scenario.with(&scenario.alterations(&advice))?.evaluate();
        if report.fits() {
            return Ok(advice);
        }
        Err(text!(
            "No values of the unlocked settings were found that let this hardware run this workload. With the nearest: {}",
            report.verdict().reason
        ))
    }
}

impl Scenario {
    /// The part of the advice that differs from this scenario.
    pub fn alterations(&self, advice: &[Advice]) -> Vec<Change> {
        let changes = advice.iter().map(|advice| &advice.change);
        changes.filter(|change| self.is_altered_by(change)).cloned().collect()
    }
}
