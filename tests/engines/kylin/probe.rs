//! Builds the Java probe and puts cases to it.

use std::fs;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::common::maven;
use crate::replay::lines;

const PROJECT: &str = "tests/engines/kylin/probe";
/// The tests share the probe's build directory.
static TURN: Mutex<()> = Mutex::new(());

/// `profile` is Maven's, and picks the Spark release.
pub fn ask(profile: Option<&str>, cases: &[Value]) -> Vec<Value> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let profile = profile.map(|profile| format!("-P{profile}"));
    let list = ["dependency:build-classpath", "-Dmdep.outputFile=target/classpath"];
    maven::maven(PROJECT, &["package"]);
    maven::maven(PROJECT, &Vec::from_iter(list.into_iter().chain(profile.as_deref())));

    let target = maven::folder(PROJECT).join("target");
    let read = |name: &str| fs::read_to_string(target.join(name)).unwrap();
    let questions: String = cases.iter().map(|case| format!("{case}\n")).collect();
    fs::write(target.join("cases.jsonl"), questions).unwrap();
    let opens = ["sun.nio.ch", "java.nio", "java.lang"]
        .map(|package| format!("--add-opens=java.base/{package}=ALL-UNNAMED"));
    let mut java = Command::new("java");
    java.env("SPARK_LOCAL_IP", "127.0.0.1")
        .env("CLASSPATH", format!("target/probe.jar:{}", read("classpath")))
        .args(["-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"])
        .args(opens)
        .args(["probe.Main", "target/cases.jsonl", "target/answers.jsonl"]);
    maven::run(PROJECT, &mut java);
    let answers = lines(&read("answers.jsonl"));
    assert_eq!(answers.len(), cases.len());
    answers
}
