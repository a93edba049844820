//! Runs the programs that scripts/install.sh pins.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What the command prints, or else its complaints.
pub fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output();
    let output = output.with_context(|| format!("{name} could not be started"))?;
    ensure!(output.status.success(), "{name} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
