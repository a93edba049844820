//! A scenario's report with what to do about each finding: all that a written report holds.

use std::cell::LazyCell;

use super::{Adviser, Recommendation};
use crate::sheet::{Change, Finding, REFUSED_VALUE, Report, Scenario, TradeOff, labels, link};
use crate::text;
use crate::text::Text;

/// Each fix takes dozens of evaluations, so only the worst findings get one.
const MOST_FIXES: usize = 64;

pub struct Assessment {
    pub scenario: Scenario,
    pub report: Report,
    fixes: Vec<Option<Fix>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// The least change that clears the finding.
    Least(Vec<Change>),
    /// No small change clears the error, but the recommended settings do.
    Recommended(Vec<Change>),
    /// What must be given before a value can be advised.
    Awaits(Text),
    /// Why no setting can clear the error.
    Impossible(Text),
}

impl Assessment {
    pub fn new(adviser: &Adviser, scenario: Scenario) -> Self {
        let mut report = scenario.evaluate_for_reading();
        let recommended = LazyCell::new(|| adviser.recommend(&scenario));
        let fix = |finding: &Finding| {
            let least = scenario.fix(&report, finding).map(Fix::Least);
            let is_error = finding.severity.is_error();
            least.or_else(|| is_error.then(|| last_resort(&scenario, finding, &recommended)))
        };
        let mut fixes: Vec<_> = report.findings.iter().take(MOST_FIXES).map(fix).collect();
        fixes.resize(report.findings.len(), None);
        let trade_offs = |(position, finding)| match position < MOST_FIXES {
            true => scenario.trade_offs(&report, finding),
            false => Vec::new(),
        };
        let working: Vec<Vec<TradeOff>> =
            report.findings.iter().enumerate().map(trade_offs).collect();
        for (finding, working) in report.findings.iter_mut().zip(working) {
            finding.trade_offs = working;
        }
        Self { scenario, report, fixes }
    }

    /// Adds what files show, each first of its severity. What the scenario has kept of them is
    /// said once, in the files' words, which name the line.
    pub fn include(&mut self, files: Report) {
        if !files.fits() {
            while let Some(position) =
                self.report.findings.iter().position(|found| found.name == REFUSED_VALUE)
            {
                self.report.findings.remove(position);
                self.fixes.remove(position);
            }
        }
        for finding in files.findings.into_iter().rev() {
            let findings = &mut self.report.findings;
            match findings.iter_mut().find(|kept| kept.is_incident && kept.is_same_as(&finding)) {
                Some(kept) if kept.severity.is_error() => kept.message = finding.message,
                Some(_) => {}
                None => {
                    let position = findings.partition_point(|it| it.severity > finding.severity);
                    findings.insert(position, finding);
                    self.fixes.insert(position, None);
                }
            }
        }
        self.report.unchecked.extend(files.unchecked);
    }

    /// Worst first.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, Option<&Fix>)> {
        self.report.findings.iter().zip(self.fixes.iter().map(Option::as_ref))
    }

    pub fn link(&self) -> String {
        link::write(&self.scenario, None)
    }
}

fn last_resort(
    scenario: &Scenario,
    error: &Finding,
    recommended: &Result<Recommendation, Text>,
) -> Fix {
    // The essential inputs come first; the rest would only refine the advice.
    let awaits = |it: &Recommendation| {
        let missing = if it.report.missing.is_empty() { &it.missing } else { &it.report.missing };
        Fix::Awaits(text!("Give {}.", labels(missing)))
    };
    match recommended {
        Err(why) => Fix::Impossible(why.clone()),
        Ok(it) if error.rests_on_placeholder && !it.missing.is_empty() => awaits(it),
        Ok(it) if !it.report.has(error) => Fix::Recommended(scenario.alterations(&it.advice)),
        Ok(it) if !it.missing.is_empty() => awaits(it),
        Ok(_) => Fix::Impossible(text!("No setting on this sheet is known to cure it.")),
    }
}

impl Fix {
    pub fn changes(&self) -> Option<&[Change]> {
        match self {
            Self::Least(changes) | Self::Recommended(changes) => Some(changes),
            Self::Awaits(_) | Self::Impossible(_) => None,
        }
    }

    pub fn why_none(&self) -> Option<&Text> {
        match self {
            Self::Least(_) | Self::Recommended(_) => None,
            Self::Awaits(why) | Self::Impossible(why) => Some(why),
        }
    }

    pub fn heading(&self) -> &'static str {
        match self {
            Self::Least(_) => "Fix",
            Self::Recommended(_) => "Fix, with the recommended settings",
            Self::Awaits(_) => "No fix yet",
            Self::Impossible(_) => "No fix",
        }
    }
}
