//! What the kernel and a crashed JVM report when memory runs out.

use std::ops::Range;

use super::{Container, Deployment, Form};
use crate::formats::{self, Field, LineCounter};
use crate::quantity::Bytes;

/// Every whole `hs_err` file has one of these; the lines that a JVM also prints to its log do not.
const SECTIONS: [&str; 2] = ["  S U M M A R Y ", "  T H R E A D  "];
const OPENINGS: [&str; 2] = ["# There is insufficient memory", "# A fatal error has been detected"];
/// cgroup v1 reports no limit as a number near 2^63.
const NO_LIMIT: Bytes = Bytes::LIMIT;
/// The kernel states the limit, a table of processes, and then its victim.
const LONGEST_REPORT: usize = 1 << 16;
const NEXT_LINES: usize = 600;
const KILL_FLAG: &str = "OOMKilled";
const USAGE: &str = "memory: usage ";
const CGROUP_KILLS: [&str; 2] = ["cgroup out of memory", "CONSTRAINT_MEMCG"];
const REQUESTS: [&str; 2] = ["failed to map ", "(malloc) failed to allocate "];

/// The sizes in the report of a kill, or of a JVM's failure to get memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exhaustion {
    /// Of the container, if that is what ran out.
    pub limit: Option<Bytes>,
    /// What the killed process had in RAM.
    pub resident: Option<Bytes>,
    pub requested: Option<Bytes>,
}

impl Exhaustion {
    /// Of the report at this offset. `None` if nothing was killed, or only a sidecar.
    pub fn at(text: &str, offset: usize, deployment: &Deployment) -> Option<Self> {
        let containers = || deployment.containers.iter();
        let has_engine = containers().any(Container::is_engine);
        let killed = || containers().filter(|it| it.killed.is_some());
        if killed().next().is_some() {
            let victim = killed().find(|it| it.is_engine() || !has_engine)?;
            return Some(Self { limit: victim.limit(), ..Self::default() });
        }
        let (before, after) = text.split_at(offset);
        if after.starts_with(KILL_FLAG) && text.split(KILL_FLAG).skip(1).all(is_false) {
            return None;
        }
        let after = &after[..boundary(after, NEXT_LINES)];
        let before = &before[boundary(before, before.len().saturating_sub(LONGEST_REPORT))..];
        let mut near = before.rsplit('\n').take(3).chain(after.lines().take(1));
        let is_of_cgroup = near.any(|line| CGROUP_KILLS.iter().any(|mark| line.contains(mark)));
        let asked = REQUESTS.iter().find_map(|label| number_after(after, label));
        let asked = asked.or_else(|| number_after(after.strip_prefix("commit_memory(")?, ","));
        Some(Self {
            limit: last_limit(before).filter(|_| is_of_cgroup).map(|(_, limit)| limit),
            resident: number_after(after, "anon-rss:").map(Bytes::kib),
            requested: asked.map(|bytes| Bytes(bytes.into())),
        })
    }
}

/// The container whose limit the kernel last enforced.
pub(super) fn killed_container(text: &str) -> Option<Container> {
    if !text.contains(USAGE) {
        return None;
    }
    let (offset, limit) = last_limit(text)?;
    let line = LineCounter::new(text).at(offset);
    let (_, victim) = text[offset..].split_once("Killed process ")?;
    let task = victim.split(['(', ')']).nth(1)?;
    let container = Container {
        form: Form::Crashed,
        line,
        name: task.trim_end_matches('d').into(),
        memory: Some(Field::new(limit.0.to_string(), line)),
        has_unseen_variables: true,
        ..Container::default()
    };
    Some(container.finished()).filter(|it| it.is_engine() || task == "java")
}

/// From `memory: usage 100kB, limit 100kB`, and where that is.
fn last_limit(text: &str) -> Option<(usize, Bytes)> {
    let is_whole_word = |&(at, _): &(usize, &str)| !text[..at].ends_with(char::is_alphabetic);
    let (offset, _) = text.rmatch_indices(USAGE).find(is_whole_word)?;
    let limit = number_after(text[offset..].lines().next()?, "limit ").map(Bytes::kib)?;
    (limit < NO_LIMIT).then_some((offset, limit))
}

/// `docker inspect` names the kill whether or not it happened.
fn is_false(after_flag: &str) -> bool {
    after_flag.trim_start_matches(['"', ':', '=', ' ']).starts_with("false")
}

fn boundary(text: &str, near: usize) -> usize {
    (0..=near.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    let (_, after) = text.split_once(label)?;
    after.trim_start_matches(' ').split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// An `hs_err` file, and the process that wrote it.
pub(super) fn error_file(text: &str) -> Option<(Range<usize>, Container)> {
    let start =
        OPENINGS.iter().find_map(|opening| text[..boundary(text, LONGEST_REPORT)].find(opening))?;
    SECTIONS.iter().find(|section| text[start..].contains(*section))?;
    let end = text[start..].find("\nEND.").map_or(text.len(), |length| start + length);
    let mut process = Container { form: Form::Crashed, line: 1, ..Container::default() };
    let mut limit = None;
    for (line, written) in formats::lines(&text[..end]) {
        let Some((label, value)) = written.split_once(':') else { continue };
        let field = |number: u128| Field::new(number.to_string(), line);
        match label.trim_start_matches("# ") {
            "JRE version" => process.java = process.java.or(java_in(value)),
            "vm_info" => {
                process.java =
                    process.java.or(value.split_once("JRE").and_then(|(_, it)| java_in(it)))
            }
            "Command Line" | "jvm_args" | "java_command" | "java_class_path (initial)" => {
                let command = process.command.get_or_insert(Field::new("", line));
                // A program's own arguments are not the JVM's.
                let is_program = label == "java_command";
                command.text.extend([" ", if is_program { first_word(value) } else { value }]);
            }
            "Memory" => {
                process.memory = number_after(value, "physical ").map(|it| field(Bytes::kib(it).0))
            }
            "memory_limit_in_bytes" => limit = cgroup_size(value).map(|size| field(size.0)),
            "CPU" => {
                let cores =
                    number_after(value, "initial active ").or(number_after(value, "total "));
                process.cpu = cores.map(|cores| field(cores.into()));
            }
            _ => {}
        }
    }
    process.memory = limit.or(process.memory);
    Some((start..end, process.finished()))
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

/// From `(17.0.5+8)`, `(8.0_292-b10)` or `(1.8.0_292-b10)`.
fn java_in(text: &str) -> Option<u64> {
    text.split('(').skip(1).find_map(|it| number_after(it.trim_start_matches("1."), ""))
}

/// In bytes, or from Java 17 with a `k`.
fn cgroup_size(value: &str) -> Option<Bytes> {
    let number = number_after(value, "")?;
    let size = if value.ends_with('k') { Bytes::kib(number) } else { Bytes(number.into()) };
    (size < NO_LIMIT).then_some(size)
}
