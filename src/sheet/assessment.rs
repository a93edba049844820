//! A scenario's report with what to do about each finding: all that a written report holds.

use std::cell::LazyCell;

use super::{Change, Finding, Report, Scenario, Text, Toolkit, link};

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
        let last_resort = LazyCell::new(|| match toolkit.advise(&scenario) {
            Ok(advised) => Cure::Recommended(scenario.alterations(&advised.advice)),
            Err(why) => Cure::Impossible(why),
        });
        let cure = |finding: &Finding| {
            let fix = scenario.fix(&report, finding).map(Cure::Fix);
            fix.or_else(|| finding.severity.is_error().then(|| last_resort.clone()))
        };
        let mut cures: Vec<_> = report.findings.iter().take(MOST_FIXES).map(cure).collect();
        cures.resize(report.findings.len(), None);
        Self { scenario, report, cures }
    }

    /// Adds findings that no setting of the sheet cures, such as a file's. Each leads its severity.
    pub fn include(&mut self, other: Report) {
        for finding in other.findings.into_iter().rev() {
            let findings = &mut self.report.findings;
            let position = findings.partition_point(|found| found.severity > finding.severity);
            findings.insert(position, finding);
            self.cures.insert(position, None);
        }
        self.report.unchecked.extend(other.unchecked);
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
