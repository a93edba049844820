//! A made-up engine, written the way docs/adding-an-engine.md says, gets all that a real one does.

use headroom::chart::{Bar, Bars, Limit, Measure, Part, Plot, Tone};
use headroom::quantity::{Bytes, Quantity, Unit};
use headroom::sheet::{
    Basis, Example, FigureSpec, Group, Input, Item, Report, Section, Severity, Sheet, link,
};
use headroom::{choices, members, text};

choices! {
    pub enum Protocol {
        Plain = ("plain", "Plain"),
        Tls = ("tls", "TLS"),
    }
}

static MEMORY: Input<Bytes> = Input::size("memory", "Memory", Bytes::gib(8), Unit::GiB)
    .slider(Bytes::gib(1), Bytes::gib(512))
    .help("The host's RAM.")
    .hardware();
static CLIENTS: Input<u64> = Input::count("clients", "Clients", 100)
    .range(0, 1_000_000)
    .slider(1, 10_000)
    .help("Connections open at once.")
    .workload();
static PROTOCOL: Input<Protocol> = Protocol::input("protocol", "Protocol", Protocol::Plain)
    .help("TLS keeps a second buffer.")
    .workload();
static BUFFER: Input<Bytes> = Input::size("net.buffer", "Buffer", Bytes::mib(4), Unit::MiB)
    .engine_unit(Unit::Byte)
    .slider(Bytes::kib(64), Bytes::mib(64))
    .help("Allocated for each client.");
static CLASS: Group = Group::bare_first("class", "client class", members![CLIENTS, PROTOCOL]);

static NEEDED: FigureSpec =
    FigureSpec::new("needed", "Memory needed", "The buffers of all clients.");

static SHEET: Sheet = Sheet {
    id: "relay",
    name: "Relay",
    full_name: "Example Relay",
    summary: "Buffers against memory.",
    versions: "Relay 1",
    form: members![
        Section::open("Hardware", members![MEMORY]),
        Section::open("Workload", members![CLASS]),
        Section::folded("Advanced", members![Section::open("Network", members![BUFFER])]),
    ],
    figures: &[&NEEDED],
    examples: &[Example { name: "A small host", link: "memory=1G" }],
    evaluate,
};

fn buffers_of(class: Item<'_>) -> u64 {
    class.get(&CLIENTS) * if class.get(&PROTOCOL) == Protocol::Tls { 2 } else { 1 }
}

fn evaluate(top: Item<'_>, report: &mut Report) {
    let (memory, buffer) = (top.get(&MEMORY), top.get(&BUFFER));
    let buffers: u64 = top.items(&CLASS).map(buffers_of).sum();
    let needed = buffer * buffers;

    report.figure(&NEEDED, needed, Basis::Documented, text!("{} × {}", buffers, buffer)).key();
    report.margin(text!("Buffers take {} of {}.", needed, memory));
    if needed > memory {
        report
            .finding(
                Severity::Error,
                "memory_exceeded",
                text!("Buffers take {} of {}.", needed, memory),
            )
            .try_moving_toward(top.change(&BUFFER, Bytes::kib(64)));
    }
    report.chart("memory", "Memory of the host", || {
        let bar = Bar {
            label: text!("Host"),
            parts: vec![
                Part::new(text!("Buffers"), buffer.as_f64(), Tone::Series(0)).times(buffers),
            ],
            limit: Some(Limit::new(text!("RAM"), memory.as_f64())),
        };
        Plot::Bars(Bars { measure: Measure::Bytes, bars: vec![bar] })
    });
}

#[test]
fn it_evaluates_a_link_and_writes_it_back() {
    let fragment = "v=1&memory=1G&clients=200&class.2.protocol=tls";
    let scenario = link::read(&SHEET, fragment).scenario;
    let report = scenario.evaluate();

    assert_eq!(report.find("needed").unwrap().value, Quantity::Bytes(Bytes::mib(1600)));
    assert_eq!(report.verdict().to_string(), "Does not fit: Buffers take 1.56 GiB of 1 GiB.");
    assert_eq!(link::write(&scenario, None), fragment);
}
