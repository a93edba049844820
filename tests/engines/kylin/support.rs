//! Short ways to state a scenario and read its report.

use headroom::engines::IMPORTERS;
use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::import::{self, File, Import};
use headroom::quantity::Quantity;
use headroom::sheet::{Report, Scenario};

use crate::common;

/// Opens blank-separated `KEY=VALUE` pairs.
#[track_caller]
pub fn scenario(pairs: &str) -> Scenario {
    let mut scenario = common::open(&SHEET, &Vec::from_iter(pairs.split_whitespace()).join("&"));
    scenario.anchor_incidents();
    scenario
}

/// A count, a flag as 0 or 1, or a size in MiB.
#[track_caller]
pub fn figure(report: &Report, id: &str) -> u64 {
    plain(report.find(id).expect(id).value)
}

/// The same, for a figure that is set beside an engine's answer.
#[track_caller]
pub fn compared(report: &Report, id: &str) -> u64 {
    plain(common::basis::compared(report, id).expect(id))
}

fn plain(value: Quantity) -> u64 {
    match value {
        Quantity::Bytes(size) => size.whole_mib(),
        Quantity::Flag(flag) => flag.into(),
        other => other.number().unwrap() as u64,
    }
}

pub fn has(report: &Report, finding: &str) -> bool {
    report.findings.iter().any(|found| found.name == finding)
}

/// The scenario with its recommendation applied, unless there is none.
pub fn recommended(scenario: &Scenario) -> Option<Scenario> {
    common::recommended(&ADVISER, scenario).ok()
}

/// Reads named files as the paste box does, with no sheet open.
pub fn read(files: &[(&str, String)]) -> Import {
    let files: Vec<File> = files.iter().map(|(name, text)| File::new(*name, text)).collect();
    import::read(IMPORTERS, &files, None, &[]).unwrap()
}
