//! Short ways to state a scenario and read its report.

use headroom::engines::IMPORTERS;
use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::import::{self, File, Import};
use headroom::quantity::Quantity;
use headroom::sheet::{Report, Scenario};

/// Applies blank-separated `KEY=VALUE` pairs.
pub fn scenario(pairs: &str) -> Scenario {
    let mut scenario = Scenario::new(&SHEET);
    for pair in pairs.split_whitespace() {
        let (key, value) = pair.split_once('=').unwrap();
        scenario.assign(key, value).unwrap_or_else(|problem| panic!("{pair}: {problem:?}"));
    }
    scenario
}

/// A count, a flag as 0 or 1, or a size in MiB.
pub fn figure(report: &Report, id: &str) -> u64 {
    match report.find(id).unwrap_or_else(|| panic!("no figure {id}")).value {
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
    crate::common::recommended(&ADVISER, scenario).ok()
}

/// Reads named files as the paste box does, with no sheet open.
pub fn read(files: &[(&str, String)]) -> Import {
    let files: Vec<File> = files.iter().map(|(name, text)| File::new(*name, text)).collect();
    import::read(IMPORTERS, &files, None, &[]).unwrap()
}
