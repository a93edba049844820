//! What is too slow or too noisy for every slider move, and so waits for a pause.

use std::rc::Rc;

use crate::sheet::{Change, Finding, Report, Scenario, TradeOff};

/// Fixing is a search, so only the findings at the top of the list get it unasked.
const MOST_FIXED: usize = 8;
/// With more inputs than this, a search takes long enough to hold up the next keystroke.
const MOST_CELLS_SEARCHED: usize = 400;

#[derive(Clone, PartialEq)]
pub struct Settled {
    pub announcement: String,
    pub report: Rc<Report>,
    /// By the id of their finding.
    fixes: Vec<(String, Fixes)>,
}

/// What is confirmed to clear one finding.
#[derive(Clone, PartialEq)]
pub struct Fixes {
    pub least: Option<Vec<Change>>,
    pub trade_offs: Vec<TradeOff>,
}

pub fn is_quick_to_search(scenario: &Scenario) -> bool {
    scenario.cells().len() <= MOST_CELLS_SEARCHED
}

impl Settled {
    pub fn new(scenario: &Scenario, report: &Rc<Report>) -> Self {
        let announcement = report.verdict().to_string();
        let mut settled = Self { announcement, report: report.clone(), fixes: Vec::new() };
        if is_quick_to_search(scenario) {
            for finding in report.findings.iter().take(MOST_FIXED) {
                settled.look_for_fixes(scenario, finding);
            }
        }
        settled
    }

    pub fn look_for_fixes(&mut self, scenario: &Scenario, finding: &Finding) {
        let least = scenario.fix(&self.report, finding);
        let trade_offs = scenario.trade_offs(&self.report, finding);
        self.fixes.push((finding.id(), Fixes { least, trade_offs }));
    }

    /// `None` when they were not looked for.
    pub fn fixes_of(&self, finding: &Finding) -> Option<&Fixes> {
        let id = finding.id();
        self.fixes.iter().find(|(fixed, _)| *fixed == id).map(|(_, fixes)| fixes)
    }
}
