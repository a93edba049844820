//! `top`: the host's memory, and what the executors really hold of what they reserve.

use std::collections::BTreeMap;

use super::values::{cell, put};
use crate::engines::kylin::inputs::{
    BUILD, HOST_MEMORY, OBSERVED_EXECUTOR_MEMORY, OBSERVED_MEMORY, OBSERVED_NODES,
    OBSERVED_TASK_MEMORY,
};
use crate::engines::kylin::rules::mib;
use crate::formats::Field;
use crate::import::{Match, Reading, Source};
use crate::jvm::{Flag, Flags};
use crate::quantity::{Bytes, Decimal, Unit};
use crate::sheet::Scope;
use crate::text;

const EXECUTOR_CLASS: &str = "CoarseGrainedExecutorBackend";

struct Process<'s> {
    line: usize,
    mapped: Bytes,
    resident: Bytes,
    row: &'s str,
}

impl Process<'_> {
    /// What follows a flag on the command line.
    fn argument(&self, flag: &str) -> Option<&str> {
        self.row.split_once(flag)?.1.split_whitespace().next()
    }

    fn heap(&self) -> Option<Bytes> {
        Flags::of([&Field::new(self.row, self.line)]).size(Flag::MaxHeap)
    }
}

/// Where the PID, VIRT and RES columns are, if this line is the heading.
fn columns(line: &str) -> Option<[usize; 3]> {
    let position = |name: &str| {
        line.split_whitespace().take(64).position(|word| word.eq_ignore_ascii_case(name))
    };
    Some([position("PID")?, position("VIRT")?, position("RES")?])
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    let text = source.text();
    let has_heading = text.contains("VIRT") || text.contains("virt");
    match has_heading && source.lines().any(|(_, line)| columns(line).is_some()) {
        true if source.text().contains(EXECUTOR_CLASS) => Match::Sure,
        is_top => Match::possible_if(is_top),
    }
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    reading.replaces([cell(&OBSERVED_TASK_MEMORY), cell(&OBSERVED_EXECUTOR_MEMORY)]);
    host(source, reading);
    let processes = processes(source, reading);
    let has_commands = processes.iter().any(|process| process.row.contains(EXECUTOR_CLASS));
    let executors = if has_commands {
        named_executors(&processes, reading)
    } else {
        likely_executors(&processes)
    };
    match executors.iter().max_by_key(|process| process.resident) {
        Some(peak) => report_executors(peak, executors.len(), has_commands, reading),
        None => reading.unusable(
            0,
            text!(
                "No build executors were found. Run `top -b -c -n 1 -w 512` on a node during a \
                 build."
            ),
        ),
    }
}

/// `4.9g`, or `4,9g` where commas mark decimals.
fn size(word: &str, bare: Unit) -> Option<Bytes> {
    let word = word.replace(',', ".");
    let (number, suffix) = Decimal::read(&word)?;
    let unit = if suffix.is_empty() { bare } else { Unit::read(suffix)? };
    u128::try_from(number.times(unit.size().0 as i128)?.0)
        .ok()
        .map(Bytes)
        .filter(|&size| size <= Bytes::LIMIT)
}

/// `MiB Mem : 153600.0 total, 61212.4 free, 64388.9 used, ...`; of several samples, the fullest.
fn host(source: &Source<'_>, reading: &mut Reading<'_>) {
    let mut samples = Vec::new();
    for (line, text) in source.lines() {
        let Some((label, amounts)) =
            text.split_once(':').filter(|(label, _)| label.trim_end().ends_with("Mem"))
        else {
            continue;
        };
        let unit = label.split_whitespace().next().and_then(Unit::read).unwrap_or(Unit::KiB);
        let amount =
            |name: &str| size(amounts.split_once(name)?.0.split_whitespace().next_back()?, unit);
        match amount("total").zip(amount("used")) {
            Some((total, used)) => samples.push((used, total, line)),
            None => reading.unusable(
                line,
                text!(
                    "The total and used memory are cut off or not in English. Run `LC_ALL=C top \
                     -E g`."
                ),
            ),
        }
    }
    let Some(&(used, total, line)) = samples.iter().max() else { return };
    put(reading, &HOST_MEMORY, Some(mib::floor(total)), line);
    put(reading, &OBSERVED_MEMORY, Some(mib::floor(used)), line);
    put(reading, &OBSERVED_NODES, Some(1), line);
}

/// Each Java process at its peak.
fn processes<'s>(source: &'s Source<'_>, reading: &mut Reading<'_>) -> Vec<Process<'s>> {
    let (mut heading, mut peaks) = (None, BTreeMap::<&str, Process<'s>>::new());
    for (line, row) in source.lines() {
        heading = columns(row).or(heading);
        let Some(columns) = heading.filter(|_| row.contains("java")) else { continue };
        let [pid, mapped, resident] =
            columns.map(|column| row.split_whitespace().nth(column).unwrap_or_default());
        match size(mapped, Unit::KiB).zip(size(resident, Unit::KiB)) {
            Some((mapped, resident))
                if peaks.get(pid).is_none_or(|peak| peak.resident < resident) =>
            {
                peaks.insert(pid, Process { line, mapped, resident, row });
            }
            None if pid.parse::<u32>().is_ok() => {
                reading.unusable(line, text!("This process's VIRT or RES is cut off."))
            }
            _ => {}
        }
    }
    peaks.into_values().collect()
}

/// Executors with the same heap belong together, and a build usually has more than Sparder.
fn named_executors<'p, 's>(
    processes: &'p [Process<'s>],
    reading: &mut Reading<'_>,
) -> Vec<&'p Process<'s>> {
    let mut groups = BTreeMap::<Option<Bytes>, Vec<&Process<'s>>>::new();
    for process in processes.iter().filter(|process| {
        process.row.contains(EXECUTOR_CLASS) && !process.row.contains("category=sparder")
    }) {
        groups.entry(process.heap()).or_default().push(process);
    }
    let label = |(heap, group): (&Option<Bytes>, &Vec<_>)| {
        format!(
            "{} with a heap of {}",
            group.len(),
            heap.map_or("unknown size".into(), |heap| heap.to_string())
        )
    };
    let largest = groups
        .values()
        .enumerate()
        .rev()
        .max_by_key(|(_, group)| group.len())
        .map_or(0, |(position, _)| position);
    let chosen = match groups.len() {
        0 | 1 => 0,
        _ => reading.choose(
            "executors",
            "Which executors are the build's?",
            groups.iter().map(label).collect(),
            largest,
        ),
    };
    groups.into_values().nth(chosen).unwrap_or_default()
}

/// Without command lines, the most processes that map within a twentieth of each other.
fn likely_executors<'p, 's>(processes: &'p [Process<'s>]) -> Vec<&'p Process<'s>> {
    let mut sorted: Vec<&Process<'s>> = processes.iter().collect();
    sorted.sort_by_key(|process| process.mapped);
    let groups =
        sorted.chunk_by(|smaller, larger| larger.mapped <= smaller.mapped + smaller.mapped / 20);
    groups
        .filter(|group| group.len() > 1)
        .max_by_key(|group| group.len())
        .unwrap_or_default()
        .to_vec()
}

fn report_executors(
    peak: &Process<'_>,
    count: usize,
    has_commands: bool,
    reading: &mut Reading<'_>,
) {
    let resident = peak.resident.up_to_multiple(Bytes::mib(1));
    let what =
        if has_commands { "executors" } else { "similar Java processes, probably executors," };
    let seen =
        text!("{} {} map about {} each and hold at most {}", count, what, peak.mapped, resident);
    let smaller = resident.up_to_multiple(Bytes::gib(1));
    let is_smaller = smaller < peak.heap().unwrap_or(peak.mapped * 3 / 4);
    reading.observe(
        peak.line,
        if is_smaller {
            text!("{}; a heap of {} is worth a try.", seen, smaller)
        } else {
            text!("{}.", seen)
        },
    );

    let cores = peak
        .argument(" --cores ")
        .and_then(|cores| cores.parse::<u64>().ok())
        .filter(|&cores| cores > 0);
    if let heap @ Some(_) = peak.heap() {
        reading.suggest(Scope::TOP.change(&BUILD.executor.heap, heap), peak.line);
    }
    if let Some(each) = cores {
        reading.suggest(Scope::TOP.change(&BUILD.executor.cores, cores), peak.line);
        put(reading, &OBSERVED_TASK_MEMORY, Some(mib::floor(resident / each)), peak.line);
    } else {
        put(reading, &OBSERVED_EXECUTOR_MEMORY, Some(resident), peak.line).assumed(text!(
            "The output does not show which processes are executors, or their cores."
        ));
    }
}
