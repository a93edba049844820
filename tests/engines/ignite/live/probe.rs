//! Builds the probe and runs it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use crate::support::maven;

const PROJECT: &str = "tests/engines/ignite/probe";
const HEAP_ERROR: &str = "java.lang.OutOfMemoryError: Java heap space";

/// Races between the engine's threads widen when nodes compete for cores.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Probe {
    version: &'static str,
    class_path: String,
    scratch: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

pub fn launcher(java: u64) -> Option<PathBuf> {
    let home = std::env::var_os(format!("JAVA{java}_HOME"));
    home.map(|home| Path::new(&home).join("bin/java")).or((java == 17).then(|| "java".into()))
}

/// With `HEADROOM_RECORD` set, these become the answers that the other tests replay.
pub fn record(file: &str, answers: &[Value]) {
    if std::env::var_os("HEADROOM_RECORD").is_some() {
        let lines: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
        fs::write(maven::folder("tests/engines/ignite/recorded").join(file), lines).unwrap();
    }
}

impl Probe {
    /// The classes are always compiled against the latest release; only their libraries vary.
    pub fn build(version: &'static str) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let class_path = maven::class_path(PROJECT, &[&format!("-Dignite.version={version}.0")]);
        let scratch = maven::folder(PROJECT).join(format!("target/run-{}", std::process::id()));
        fs::create_dir_all(&scratch).unwrap();
        Self { version, class_path, scratch, _turn: turn }
    }

    /// Each question with its answer, from one JVM.
    pub fn ask(&self, java: u64, flags: &str, questions: Vec<Value>) -> Vec<Value> {
        let count = questions.len();
        let output = self.run(java, flags, questions);
        let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let answers: Vec<Value> = answers.map(Result::unwrap).collect();
        assert_eq!(answers.len(), count, "{}", String::from_utf8_lossy(&output.stderr));
        answers
    }

    /// The answer of a JVM of its own, which stops when its heap runs out.
    pub fn try_alone(&self, flags: &str, question: Value) -> Value {
        let flags = format!("{flags} -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError");
        let output = self.run(17, &flags, vec![question]);
        if String::from_utf8_lossy(&output.stdout).contains(HEAP_ERROR) {
            return json!({"error": HEAP_ERROR});
        }
        match serde_json::from_slice::<Value>(&output.stdout) {
            Ok(mut answer) => answer["out"].take(),
            Err(_) => panic!("no answer: {}", String::from_utf8_lossy(&output.stderr)),
        }
    }

    fn run(&self, java: u64, flags: &str, questions: Vec<Value>) -> Output {
        let mut lines = String::new();
        for mut question in questions {
            question["version"] = self.version.into();
            question["java"] = java.into();
            question["jvm_flags"] = flags.into();
            lines += &format!("{}\n", json!({"in": question}));
        }
        let input = self.scratch.join("questions.jsonl");
        fs::write(&input, lines).unwrap();
        Command::new(launcher(java).unwrap())
            .current_dir(maven::folder(PROJECT))
            .arg("@jvm.args")
            .args(flags.split_whitespace())
            .args(["-cp", &self.class_path, "probe.Probe"])
            .arg(self.scratch.join("work"))
            .stdin(File::open(input).unwrap())
            .output()
            .expect("Java is installed")
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.scratch).ok();
    }
}
