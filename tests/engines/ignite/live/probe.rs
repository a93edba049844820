//! Builds the probe and runs it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

/// Races between the engine's threads widen when nodes compete for cores.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Probe {
    version: &'static str,
    classpath: String,
    _turn: MutexGuard<'static, ()>,
}

fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines/ignite/probe")
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("ignite").join(name)
}

fn maven(arguments: &[&str]) {
    let status = Command::new("mvn")
        .current_dir(sources())
        .args(["-q", "-B", &format!("-Dprobe.target={}", scratch("build").display())])
        .args(arguments)
        .status();
    assert!(status.expect("Maven is installed").success(), "mvn {arguments:?} failed");
}

pub fn launcher(java: u64) -> Option<PathBuf> {
    let home = std::env::var_os(format!("JAVA{java}_HOME"));
    home.map(|home| Path::new(&home).join("bin/java")).or((java == 17).then(|| "java".into()))
}

impl Probe {
    /// The classes are always compiled against the latest release; only their libraries vary.
    pub fn build(version: &'static str) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let libraries = scratch("classpath");
        maven(&["compile"]);
        maven(&[
            "dependency:build-classpath",
            &format!("-Dignite.version={version}.0"),
            &format!("-Dmdep.outputFile={}", libraries.display()),
        ]);
        let classpath = format!(
            "{}:{}",
            scratch("build/classes").display(),
            fs::read_to_string(libraries).unwrap()
        );
        Self { version, classpath, _turn: turn }
    }

    /// Each question with its answer, from one JVM.
    pub fn ask(&self, java: u64, flags: &str, questions: Vec<Value>) -> Vec<Value> {
        let (count, mut lines) = (questions.len(), String::new());
        for mut question in questions {
            question["version"] = self.version.into();
            question["java"] = java.into();
            question["jvm_flags"] = flags.into();
            lines += &format!("{}\n", json!({"in": question}));
        }
        fs::write(scratch("questions.jsonl"), lines).unwrap();
        let output = Command::new(launcher(java).unwrap())
            .current_dir(sources())
            .arg("@jvm.args")
            .args(flags.split_whitespace())
            .args(["-cp", &self.classpath, "probe.Probe"])
            .arg(scratch("work"))
            .stdin(File::open(scratch("questions.jsonl")).unwrap())
            .stderr(Stdio::piped())
            .output()
            .expect("Java is installed");
        let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let answers: Vec<Value> = answers.map(Result::unwrap).collect();
        assert_eq!(answers.len(), count, "{}", String::from_utf8_lossy(&output.stderr));
        answers
    }
}
