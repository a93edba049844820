//! Builds the Java programs that put questions to a real engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// `project` is a folder with a pom.xml, from the repository's root.
pub fn folder(project: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(project)
}

/// Runs a command in the project's folder, and shows its output only if it fails.
pub fn run(project: &str, command: &mut Command) -> String {
    let output =
        command.current_dir(folder(project)).output().expect("Java 17 and Maven are needed");
    let [said, complaints] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?} failed:\n{said}{complaints}");
    said.into_owned()
}

pub fn maven(project: &str, arguments: &[&str]) {
    run(project, Command::new("mvn").args(["-B", "-q"]).args(arguments));
}

/// Compiles the project, and gives its classes and libraries. `options` choose the libraries alone.
pub fn class_path(project: &str, options: &[&str]) -> String {
    let target = folder(project).join("target");
    maven(project, &["compile"]);
    let list = ["dependency:build-classpath", "-Dmdep.outputFile=target/libraries"];
    maven(project, &[&list, options].concat());
    let libraries = fs::read_to_string(target.join("libraries")).unwrap();
    format!("{}:{libraries}", target.join("classes").display())
}
