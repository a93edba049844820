//! Verdicts against what happened when the queries ran on real Drillbits.

mod cluster;
mod draw;
mod earlier;
mod replay;
mod run;
mod trial;

fn read(name: &str) -> String {
    let folder = crate::common::maven::folder("tests/engines/drill/field");
    std::fs::read_to_string(folder.join(name)).expect(name)
}
