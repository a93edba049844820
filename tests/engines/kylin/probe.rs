//! Builds the Java probe and puts cases to it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::replay::lines;

/// The tests share the probe's build directory.
static TURN: Mutex<()> = Mutex::new(());

/// `profile` is Maven's, and picks the Spark release.
pub fn ask(profile: Option<&str>, cases: &[Value]) -> Vec<Value> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines/kylin/probe");
    let run = |command: &mut Command| {
        let output = command.current_dir(&home).output().expect("Java 17 and Maven are needed");
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{command:?} failed:\n{log}");
    };
    let class_path =
        ["-B", "-q", "dependency:build-classpath", "-Dmdep.outputFile=target/classpath"];
    run(Command::new("mvn").args(["-B", "-q", "package"]));
    run(Command::new("mvn").args(class_path).args(profile.map(|profile| format!("-P{profile}"))));

    let read = |name: &str| fs::read_to_string(home.join("target").join(name)).unwrap();
    fs::write(
        home.join("target/cases.jsonl"),
        cases.iter().map(|case| format!("{case}\n")).collect::<String>(),
    )
    .unwrap();
    run(Command::new("java")
        .env("SPARK_LOCAL_IP", "127.0.0.1")
        .env("CLASSPATH", format!("target/probe.jar:{}", read("classpath")))
        .args(["-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"])
        .args(
            ["sun.nio.ch", "java.nio", "java.lang"]
                .map(|package| format!("--add-opens=java.base/{package}=ALL-UNNAMED")),
        )
        .args(["probe.Main", "target/cases.jsonl", "target/answers.jsonl"]));
    let answers = lines(&read("answers.jsonl"));
    assert_eq!(answers.len(), cases.len());
    answers
}
