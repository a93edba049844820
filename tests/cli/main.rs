//! The command line, run as a process. `INSTA_UPDATE=always` rewrites the snapshots.

mod arguments;
mod output;

use std::process::{Command, Stdio};

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }
}

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
    command.args(shlex::split(line).unwrap()).stdin(Stdio::null());
    command
}

/// Runs a line as a shell would.
fn headroom(line: &str) -> Run {
    let output = command(line).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
