//! Joins and minifies scripts and stylesheets.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::tool;

/// A script or a stylesheet with all that it imports.
pub fn bundle(entry: &Path, options: &[String]) -> Result<String> {
    let mut command = Command::new("esbuild");
    command.args(["--bundle", "--minify", "--charset=utf8", "--log-level=error"]);
    command.arg("--alias:headroom=./web").args(options).arg(entry);
    Ok(tool::output_of(&mut command)?.trim_end().into())
}

pub fn module(entry: &Path, options: &[String]) -> Result<String> {
    bundle(entry, &[options, &["--format=esm".into()]].concat())
}
