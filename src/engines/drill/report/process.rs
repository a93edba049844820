//! Whether the Drillbit starts, and fits its host.

use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::node::{DIRECT, HEAP, PROCESS_CAP};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::process::{DEFAULT_DIRECT, split_of_host};
use crate::quantity::Bytes;
use crate::sheet::{Finding, Reporter, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    if let Some(cap) = model.environment.cap {
        against_cap(model, cap, report);
    }
    let without_direct = model.process.heap + model.process.code_cache;
    match model.host {
        Some(host) if !model.knows_direct_memory() && without_direct < host => {}
        Some(host) => against_host(model, host, report),
        None if matches!(model.cap, Cap::Percent(_)) => {
            report.not_checked(text!("the process cap, a percentage of RAM that is not given"))
        }
        None => report.not_checked(text!("the host's RAM")),
    }
}

fn against_cap(model: &Model<'_>, cap: Bytes, report: &mut impl Reporter) {
    let (top, given, process) = (model.top, model.environment, model.process);
    let automatic = || [top.change(&DIRECT, None), top.change(&HEAP, None)];
    if let Cap::Misread(meant) = model.cap {
        report
            .finding(
                Severity::Refusal,
                "cap_misread",
                text!("The start script takes a process cap in `K` for zero, not {}.", meant),
            )
            .try_setting(|| {
                [top.change(&PROCESS_CAP, meant.down_to_multiple(Bytes::mib(1)).compact().into())]
            });
    } else if process.exceeds_cap {
        let asked =
            process.code_cache + given.heap.unwrap_or_default() + given.direct.unwrap_or_default();
        report
            .finding(
                Severity::Refusal,
                "cap_exceeded",
                text!(
                    "Heap, direct memory and code cache come to {}, over the process cap of {}.",
                    asked,
                    cap
                ),
            )
            .engine_says(|| {
                text!("[ERROR] Unable to start Drillbit due to memory constraint violations")
            })
            .try_setting(|| [top.change(&DIRECT, None)])
            .try_setting(automatic);
    } else if process.direct == Bytes::ZERO || process.heap == Bytes::ZERO {
        let without_cap = given.direct.unwrap_or(DEFAULT_DIRECT);
        report
            .finding(
                Severity::Refusal,
                "cap_too_small",
                text!(
                    "A process cap of {} leaves {} of heap and {} of direct memory.",
                    cap,
                    process.heap,
                    process.direct
                ),
            )
            .detail(|| text!("Under a cap, the start script cuts both down to whole GiB."))
            .try_setting(automatic)
            .try_setting(|| {
                [top.change(&PROCESS_CAP, "".into()), top.change(&DIRECT, Some(without_cap))]
            });
    } else if given.heap.is_some_and(|heap| heap != process.heap)
        || given.direct.is_some_and(|direct| direct != process.direct)
    {
        report.finding(
            Severity::Note,
            "cut_to_gib",
            text!(
                "Under a process cap, the start script cuts heap to {} and direct memory to {}.",
                process.heap,
                process.direct
            ),
        );
    }
}

fn against_host(model: &Model<'_>, host: Bytes, report: &mut impl Reporter) {
    let total = model.process.total();
    let message = text!("Heap, direct memory and code cache take {} of {} of RAM.", total, host);
    let finding =
        if total > host && model.environment.cap.is_some() {
            let gib = |size: Bytes| (size.whole_mib() / 1024).to_string();
            report.finding(Severity::Refusal, "host_exceeded", message).engine_says(|| text!(
            "[ERROR] Total Memory Allocation for Drillbit ({}GB) exceeds total system memory \
             ({}GB)",
gib(total),
gib(host)
        ))
        } else if total > host {
            report.finding(Severity::Error, "host_exceeded", message).detail(|| text!(
            "Without a process cap nothing checks this. The Drillbit starts, and the kernel kills \
             it as its memory fills."
        ))
        } else if total > host.saturating_sub(host / 20) {
            report.finding(Severity::Warning, "host_nearly_full", message).detail(|| text!(
            "Less than 5% is left for thread stacks, class metadata and the operating system."
        ))
        } else {
            return;
        };
    finding.explain(|finding| offer_splits(model, host, finding));
}

fn offer_splits(model: &Model<'_>, host: Bytes, finding: &mut Finding) {
    let (top, process, split) = (model.top, model.process, split_of_host(host));
    let beside_heap = process.direct_memory_on(host);
    let whole_split =
        [top.change(&DIRECT, Some(split.direct)), top.change(&HEAP, Some(split.heap))];
    if model.environment.cap.is_some() {
        finding.try_setting(&[top.change(&PROCESS_CAP, split.total().compact().into())]);
    }
    if beside_heap > process.heap {
        finding.try_setting(&[top.change(&DIRECT, Some(beside_heap))]);
    }
    finding.try_setting(&whole_split);
}
