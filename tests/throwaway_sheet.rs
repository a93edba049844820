//! A made-up engine, written the way docs/adding-an-engine.md says, gets all that a real one does.

use headroom::advice::{Adviser, Draft, Question, Snippet, Survey};
use headroom::chart::{Bar, Bars, Limit, Measure, Part, Plot, Tone};
use headroom::import::{self, File, Importer, Match, Reader};
use headroom::quantity::{Bytes, Quantity, Unit};
use headroom::sheet::{
    Basis, Example, Full, Group, Hardware, Input, Item, Reporter, Scenario, Scope, Section,
    Severity, Sheet, link,
};
use headroom::text::Text;
use headroom::{choices, figures, members, text};

choices! {
    pub enum Protocol {
        Plain = ("plain", "Plain"),
        Tls = ("tls", "TLS"),
    }
}

static NODES: Input<u64> = Input::count("nodes", "Nodes", 1).range(1, 1000).hardware();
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

figures! {
    NEEDED = "needed", "Memory needed", "The buffers of all clients.";
}

static SHEET: Sheet = Sheet {
    id: "relay",
    name: "Relay",
    full_name: "Example Relay",
    summary: "Buffers against memory.",
    versions: "Relay 1",
    form: members![
        Section::open("Hardware", members![NODES, MEMORY]),
        Section::open("Workload", members![CLASS]),
        Section::folded("Advanced", members![Section::open("Network", members![BUFFER])]),
    ],
    hardware: Hardware {
        nodes: &NODES.spec,
        node_step: |_| 1,
        memory: &MEMORY.spec,
        cores: None,
        disk: None,
    },
    incidents: &[],
    figures: ALL,
    examples: &[Example { name: "A small host", link: "memory=1G" }],
    evaluate: |top, report| evaluate(top, &mut Full(report)),
};

static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: recommend,
    export,
    questions: &[Question::most("How many clients fit?", "clients")],
};

static IMPORTER: Importer = Importer::new(
    &SHEET,
    &[Reader {
        kind: "relay.properties",
        command: "cat relay.properties",
        precedence: 1,
        recognise: |source| Match::sure_if(source.properties().get(BUFFER.spec.key).is_some()),
        read: |source, reading| {
            if let Some(field) = source.properties().get(BUFFER.spec.key) {
                reading.set(Scope::TOP.cell(&BUFFER.spec), field);
            }
        },
    }],
    &[],
);

fn buffers_of(class: Item<'_>) -> u64 {
    class.get(&CLIENTS) * if class.get(&PROTOCOL) == Protocol::Tls { 2 } else { 1 }
}

fn evaluate(top: Item<'_>, report: &mut impl Reporter) {
    let (memory, buffer) = (top.get(&MEMORY), top.get(&BUFFER));
    let buffers: u64 = top.items(&CLASS).map(buffers_of).sum();
    let needed = buffer * buffers;

    report.figure(&NEEDED, needed, Basis::Documented, || text!("{} × {}", buffers, buffer)).key();
    report.margin(text!("Buffers take {} of {}.", needed, memory));
    if needed > memory {
        report
            .finding(
                Severity::Error,
                "memory_exceeded",
                text!("Buffers take {} of {}.", needed, memory),
            )
            .explain(|finding| _ = finding.try_moving_toward(top.change(&BUFFER, Bytes::kib(64))));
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

fn recommend(draft: &mut Draft) -> Result<(), Text> {
    let top = draft.scenario().top();
    let buffers: u64 = top.items(&CLASS).map(buffers_of).sum();
    let change = top.change(&BUFFER, Bytes(top.get(&MEMORY).0 / u128::from(buffers.max(1))));
    draft.set(change, text!("An even share of the memory."));
    Ok(())
}

fn export(scenario: &Scenario) -> Vec<Snippet> {
    let body = format!("{}={}", BUFFER.spec.key, scenario.top().get(&BUFFER).0);
    vec![Snippet::new("properties", "Properties", "relay.properties", "Restart the relay.", body)]
}

fn crowded() -> Scenario {
    link::read(&SHEET, "memory=1G&clients=512").scenario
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

#[test]
fn it_is_fixed_solved_and_swept() {
    let (scenario, two_mib) = (crowded(), ("net.buffer".to_owned(), "2M".to_owned()));
    let report = scenario.evaluate();
    assert_eq!(scenario.fix(&report, &report.findings[0]).unwrap()[0].pair(), two_mib);

    let solution = scenario.solve(&ADVISER.questions[0].query()).unwrap();
    assert_eq!(solution.answer.unwrap().value, 256.0);

    let survey = Survey { vary: "clients".into(), figure: "needed".into(), range: [None, None] };
    let points = scenario.sweep(&survey).unwrap().points;
    assert!(points.len() > 50 && points.iter().all(|point| point.fits == (point.x <= 256.0)));
}

#[test]
fn its_recommendation_is_exported_and_read_back() {
    let recommended = ADVISER.recommend(&crowded()).unwrap().scenario;
    let snippets = ADVISER.snippets(&recommended, "relay/");
    assert_eq!(snippets[0].body, "net.buffer=2097152\n");
    assert!(snippets[1].body.contains("Buffers take 1 GiB of 1 GiB."));

    let pasted = [File::new("Pasted text", &snippets[0].body)];
    let import = import::read(&[&IMPORTER], &pasted, Some(&crowded()), &[]).unwrap();
    assert_eq!(import.scenario.unwrap().top().get(&BUFFER), recommended.top().get(&BUFFER));
}

#[cfg(feature = "site")]
#[test]
fn it_has_a_page() {
    use headroom::ui::page::{Page, Props, Screen, Start};

    let props = || Props { start: Start::prerendered(Screen::Sheet(&SHEET)).into() };
    let page = pollster::block_on(yew::ServerRenderer::<Page>::with_props(props).render());

    let figure = format!(r#"data-figure="needed" data-value="{}""#, Bytes::mib(400).0);
    for part in [&figure, r#"id="slider-clients""#, r#"data-chart="memory""#, "Example Relay"] {
        assert!(page.contains(part), "{part}");
    }
}
