//! A made-up sheet with awkward rules, whose answers can be worked out by hand: workers share a
//! host's memory, and each needs a buffer.

use std::rc::Rc;

use headroom::advice::Adviser;
use headroom::quantity::{Bytes, Quantity, Unit};
use headroom::sheet::{
    Basis, Carried, Cause, Exhausted, Full, Hardware, IncidentKind, Input, Item, Reporter,
    Scenario, Severity, Sheet,
};
use headroom::{figures, members, text};

static NODES: Input<u64> = Input::count("nodes", "Nodes", 1).range(1, 1000).hardware();
static MEMORY: Input<Bytes> = Input::size("memory", "Memory", Bytes::gib(8), Unit::GiB)
    .engine_unit(Unit::Byte)
    .slider(Bytes::gib(1), Bytes::gib(512))
    .hardware();
static NEED: Input<Bytes> = Input::size("need", "Need", Bytes::ZERO, Unit::MiB).workload();
static NAME: Input<Rc<str>> = Input::text("name", "Name", "dig", |_| Ok(())).workload();
static WORKERS: Input<u64> = Input::count("workers", "Workers", 4).range(1, 10_000).slider(1, 64);
static BUFFER: Input<Bytes> = Input::size("buffer", "Buffer", Bytes::gib(1), Unit::MiB)
    .slider(Bytes::mib(64), Bytes::gib(64));
static CAP: Input<Option<Bytes>> =
    Input::size("cap", "Cap", Bytes::ZERO, Unit::MiB).special(0, 0, "no limit");
static SHARE: Input<f64> = Input::fraction("share", "Share", 1.0);

static OVERRUN: IncidentKind =
    IncidentKind::new("overrun", Cause::Limit, "A worker overran its buffer.")
        .carries(&[
            Carried::size("Buffer", Unit::MiB).as_the_limit(),
            Carried::size("Needed", Unit::MiB),
        ])
        .limit(|incident, top| {
            Exhausted::setting(top, &BUFFER).needing(incident.size(1).map(Bytes::as_f64))
        });

figures! {
    TAKEN = "taken", "Taken", "All buffers.";
    IDLE = "idle", "Idle", "Seats left in the last crew of 7.";
    ROOM = "room", "Room", "Buffers that the memory holds.";
}

pub static SHEET: Sheet = Sheet {
    id: "quarry",
    name: "Quarry",
    full_name: "Example Quarry",
    summary: "Buffers against memory.",
    versions: "Quarry 1",
    form: members![NODES, MEMORY, NEED, NAME, WORKERS, BUFFER, CAP, SHARE],
    hardware: Hardware {
        nodes: &NODES.spec,
        node_step: |_| 1,
        memory: &MEMORY.spec,
        cores: None,
        disk: None,
    },
    incidents: &[&OVERRUN],
    figures: ALL,
    examples: &[],
    evaluate: |top, report| evaluate(top, &mut Full(report)),
};

/// Recommends the usual four workers and what they need, without looking at the host.
pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: |draft| {
        let top = draft.scenario().top();
        let changes = [top.change(&WORKERS, 4), top.change(&BUFFER, top.get(&NEED))];
        draft.set_together(&changes, &text!("Usual."));
        Ok(())
    },
    export: |_| Vec::new(),
    questions: &[],
};

pub fn quarry(fragment: &str) -> Scenario {
    crate::open(&SHEET, fragment)
}

fn evaluate(top: Item<'_>, report: &mut impl Reporter) {
    let (workers, buffer, need) = (top.get(&WORKERS), top.get(&BUFFER), top.get(&NEED));
    let memory = Bytes((top.get(&MEMORY).as_f64() * top.get(&SHARE)) as u128);
    let (name, taken) = (top.get(&NAME), buffer * workers);
    let room = Quantity::or_unlimited(memory.holds(buffer));

    report.figure(&TAKEN, taken, Basis::Estimate, || {
        text!("{} × {} for `{}`", workers, buffer, name.clone())
    });
    report.figure(&IDLE, (7 - workers % 7) % 7, Basis::Estimate, || {
        text!("crews of {}", name.clone())
    });
    report.figure(&ROOM, room, Basis::Estimate, || text!("{} ÷ {}", memory, buffer));
    report.margin(text!("Buffers take {} of {}.", taken, memory));
    if taken > memory {
        report
            .finding(Severity::Error, "over", text!("`{}` takes {} of {}.", name, taken, memory))
            .try_setting(|| [top.change(&MEMORY, taken)])
            .explain(|finding| _ = finding.try_moving_toward(top.change(&BUFFER, Bytes::mib(1))))
            .explain(|finding| _ = finding.try_moving_toward(top.change(&SHARE, 1.0)));
    }
    if buffer < need {
        report
            .finding(Severity::Error, "starved", text!("A worker needs {}.", need))
            .explain(|finding| _ = finding.try_moving_toward(top.change(&BUFFER, Bytes::LIMIT)));
    }
    if top.get(&CAP).is_some_and(|cap| buffer > cap) {
        report
            .finding(Severity::Error, "capped", text!("The buffer is over the cap."))
            .try_setting(|| [top.change(&CAP, Some(buffer))]);
    }
}
