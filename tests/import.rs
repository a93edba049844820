//! A made-up engine's readers get detection, precedence, previews and refusals from the core.

use std::rc::Rc;

use headroom::import::Importer;
use headroom::import::{
    self, Answer, File, Import, Match, Message, Reader, Reading, RemarkKind, Source,
};
use headroom::quantity::{Bytes, Unit};
use headroom::sheet::{
    Carried, Cause, Group, Hardware, IncidentKind, Input, Report, Scenario, Scope, Severity, Sheet,
    link,
};
use headroom::{members, text};

static NODES: Input<u64> = Input::count("nodes", "Nodes", 1).range(1, 1000).hardware();
static MEMORY: Input<Bytes> =
    Input::size("relay.memory", "Memory", Bytes::gib(8), Unit::GiB).measure("Run `free`.");
static BUFFER: Input<Bytes> =
    Input::size("relay.buffer", "Buffer", Bytes::mib(4), Unit::MiB).engine_unit(Unit::Byte);
static NAME: Input<Rc<str>> = Input::text("name", "Name", "", |_| Ok(()));
static ROUTE: Group = Group::optional("route", "route", members![NAME]);

const fn sheet(id: &'static str, name: &'static str) -> Sheet {
    Sheet {
        id,
        name,
        full_name: name,
        summary: "",
        versions: "",
        form: members![NODES, MEMORY, BUFFER, ROUTE],
        hardware: Hardware {
            nodes: &NODES.spec,
            node_step: |_| 1,
            memory: &MEMORY.spec,
            cores: None,
            disk: None,
        },
        incidents: &[],
        figures: &[],
        examples: &[],
        evaluate: |_, _| {},
    }
}

static RELAY: Sheet = sheet("relay", "Relay");
static OTHER: Sheet = sheet("other", "Other");

static READERS: &[Reader] = &[
    Reader {
        kind: "Live settings",
        command: "SHOW SETTINGS;",
        precedence: 2,
        recognise: |file| Match::sure_if(file.has_table(&["setting", "value"])),
        read: |file, reading| {
            for row in reading.rows(file, &["setting", "value"]) {
                if let Some((cell, value)) = RELAY.cell(row.text("setting")).zip(row.get("value")) {
                    reading.set(cell, value);
                }
            }
        },
    },
    Reader {
        kind: "relay.properties",
        command: "cat relay.properties",
        precedence: 1,
        recognise: |file| {
            Match::sure_if(file.properties().iter().any(|found| RELAY.cell(&found.key).is_some()))
        },
        read: read_properties,
    },
    Reader {
        kind: "Routes",
        command: "SHOW ROUTES;",
        precedence: 1,
        recognise: |file| Match::possible_if(file.has_table(&["route"])),
        read: read_routes,
    },
];

fn read_properties(file: &Source<'_>, reading: &mut Reading<'_>) {
    if file.properties().get("relay.version").is_some_and(|version| version.is("1")) {
        return reading.not_covered(text!("This is Relay 1."));
    }
    if file.name.ends_with("relay.properties") {
        reading.replaces([&MEMORY.spec, &BUFFER.spec].map(|input| Scope::TOP.cell(input)));
    }
    if let Some(memory) = file.properties().get("relay.memory") {
        reading.set(Scope::TOP.cell(&MEMORY.spec), memory).assumed(text!("A pod may have less."));
    }
    match file.properties().get("relay.buffer") {
        Some(buffer) if buffer.text.contains('.') => {
            let message = text!("Relay refuses {}.", buffer.quoted());
            reading.finding(Severity::Error, "fractional_buffer", buffer.line, message);
        }
        Some(buffer) => _ = reading.set(Scope::TOP.cell(&BUFFER.spec), buffer),
        None => {}
    }
}

fn read_routes(file: &Source<'_>, reading: &mut Reading<'_>) {
    let rows = reading.rows(file, &["route"]);
    let names = rows.iter().map(|row| row.text("route").to_owned()).collect();
    for row in reading.choose_many("routes", "Which routes?", names).into_iter().map(|n| rows[n]) {
        if let Some(route) = reading.next_item(Scope::TOP, &ROUTE, row.line()) {
            reading.put(route.change(&NAME, row.text("route").into()), row.line());
        }
    }
}

static BUFFER_FULL: IncidentKind =
    IncidentKind::new("buffer_full", Cause::Limit, "A buffer filled.")
        .governed_by(&["relay.buffer"])
        .carries(&[Carried::size("Buffer", Unit::KiB).sets(&BUFFER)]);

static IDLE: IncidentKind = IncidentKind::new("idle", Cause::Harmless, "Nothing is connected.");

static WAITING: IncidentKind = IncidentKind::new("waiting", Cause::Limit, "A route waits.");
static STARTED: IncidentKind = IncidentKind::new("started", Cause::Harmless, "A route runs.");

fn first_word(line: &str) -> Option<&str> {
    line.split(' ').next()
}

static MESSAGES: &[Message] = &[
    Message::new(&BUFFER_FULL, &["buffer of {} * is full", "relay is full"])
        .instead_of(&["java_heap_space"]),
    Message::new(&IDLE, &["relay is idle"]),
    Message::new(&WAITING, &["is waiting"]).shared().unless(&["metastore"]).about(first_word),
    Message::new(&STARTED, &["has started"]).instead_of(&["waiting"]).about(first_word),
];

static IMPORTERS: [&Importer; 2] = [
    &Importer::new(&OTHER, &[], &[]),
    &Importer::new(&RELAY, READERS, MESSAGES).named_by(&["org.relay"]),
];

fn files(texts: &[&str]) -> Vec<File> {
    ["a", "b", "c"].iter().zip(texts).map(|(name, text)| File::new(*name, *text)).collect()
}

fn read(texts: &[&str], base: Option<&Scenario>) -> Import {
    import::read(&IMPORTERS, &files(texts), base, &[]).unwrap()
}

fn findings(import: &Import) -> Vec<String> {
    let mut report = Report::default();
    import.add_to(&mut report);
    report.findings.iter().map(|f| format!("{}: {}", f.severity.word(), f.message)).collect()
}

#[test]
fn files_combine_by_precedence_and_the_preview_says_how() {
    let table = "setting,value\nrelay.buffer,1048576";
    let import = read(&[table, "\u{feff}relay.memory=8G\r\nrelay.buffer=2M\r\n"], None);
    let preview = import.preview(None);
    let [memory, buffer] = &preview.values[..] else { panic!("{preview:?}") };

    assert_eq!(preview.link, "v=1&relay.memory=8G&relay.buffer=1M&assumed=relay.memory");
    assert_eq!(preview.files[0].kinds, ["Live settings"]);
    assert!(!memory.changes && buffer.changes);
    assert_eq!(memory.assumed.as_deref(), Some("A pod may have less. Run `free`."));
    assert_eq!((buffer.before.as_deref(), &*buffer.after), (Some("4 MiB"), "1 MiB"));
    assert_eq!((&*buffer.place, buffer.spelling.as_deref()), ("a, line 2", Some("1048576")));
    assert_eq!(buffer.overrides.as_deref(), Some("b, line 2"));
}

#[test]
fn another_engines_file_opens_its_own_sheet() {
    let open = link::read(&OTHER, "relay.memory=1G").scenario;
    let preview = read(&["relay.buffer=2M"], Some(&open)).preview(Some(&open));
    assert_eq!((preview.sheet.as_deref(), &*preview.link), (Some("relay"), "v=1&relay.buffer=2M"));
}

#[test]
fn items_replace_the_earlier_ones_and_follow_the_users_choice() {
    let base = link::read(&RELAY, "route.1.name=old&route.2.name=older&route.3=").scenario;
    let answer = Answer { id: "routes".into(), options: vec!["WEST".into()] };
    let routes = files(&["route,port\neast,1\nwest,2"]);
    let preview = |answers| {
        import::read(&IMPORTERS, &routes, Some(&base), answers).unwrap().preview(Some(&base))
    };

    assert_eq!(preview(&[]).link, "v=1&route.1.name=east&route.2.name=west");
    assert_eq!(preview(&[]).removed, ["route 3"]);
    assert_eq!(preview(&[answer]).link, "v=1&route.1.name=west");
}

#[test]
fn refused_and_cut_off_values_are_reported_and_not_used() {
    let import = read(&["relay.buffer=1.5g", "'setting','value'\n'relay.memory','12"], None);
    assert_eq!(import.preview(None).link, "v=1");
    assert_eq!(
        findings(&import),
        [
            "error: Relay refuses 1.5g. (a, line 1)",
            "warning: The table is cut off here, so rows may be missing. (b, line 2)",
            "warning: relay.memory was not read. Its value is cut off. (b, line 2)",
        ]
    );
}

#[test]
fn no_other_text_of_a_file_is_kept() {
    let texts = [
        "password=hunter2\nrelay.memory=hunter2\nrelay.buffer=hunter2.example.com",
        "<hunter2></a>",
        "{\"hunter2\": hunter2}",
    ];
    let import = read(&texts, None);
    let preview = import.preview(None);
    assert_eq!(preview.remarks[1].kind, RemarkKind::Unusable);
    assert_eq!(preview.files[1].problem.as_deref(), Some("The XML is not well formed at line 1."));
    assert_eq!(preview.files[2].problem.as_deref(), Some("The JSON is not well formed at line 1."));
    assert!(!format!("{import:?}{preview:?}").contains("hunter2"));
}

#[test]
fn a_message_gives_its_numbers_unless_a_file_knows_better() {
    let log = "Buffer of 64 on h is full\nJava heap space\nbuffer of 2 MB on h is full\nRelay is full\nrelay is idle";
    let import = read(&[log], None);
    assert_eq!(import.preview(None).link, "v=1&relay.buffer=2M&hinted=relay.buffer");
    assert_eq!(
        findings(&import),
        ["error: A buffer filled. (a, line 3)", "note: Nothing is connected. (a, line 5)"]
    );
    assert_eq!(import.diagnoses[0].times, 3);
    assert_eq!(
        import.diagnoses[0].incident.detail().to_string(),
        "Buffer: 2 MiB. Governed by relay.buffer."
    );
    assert_eq!(read(&[log, "relay.buffer=9M"], None).preview(None).link, "v=1&relay.buffer=9M");
}

#[test]
fn a_jvm_message_needs_no_engine_but_a_comment_is_none() {
    let import = read(&["# java.lang.OutOfMemoryError: Java heap space"], None);
    assert_eq!((import.scenario, import.diagnoses[0].id()), (None, "java_heap_space"));
    assert_eq!(read(&["# After Java heap space:\nrelay.buffer=1M"], None).diagnoses, []);
}

#[test]
fn huge_and_absurdly_nested_files_are_refused() {
    let huge = File::new("a", " ".repeat((64 << 20) + 1));
    let problem = import::read(&IMPORTERS, &[huge], None, &[]).unwrap().files.remove(0).problem;
    assert!(problem.unwrap().to_string().starts_with("It is larger than 64 MiB"));

    for (opening, format) in [("[", "JSON"), ("<a>", "XML")] {
        let problem = read(&[&opening.repeat(9999)], None).files.remove(0).problem.unwrap();
        let expected = format!("The {format} nests more than 100 levels deep at line 1.");
        assert_eq!(problem.to_string(), expected);
    }
}

#[test]
fn a_broken_part_of_a_paste_is_reported_beside_what_was_read() {
    let import = read(&["relay.buffer=1M\n<a>\n<b>1</b>"], None);
    assert_eq!(findings(&import), ["warning: The XML is cut off at line 3. Copy all of it. (a)"]);
}

fn sheet_of(import: &Import) -> Option<&'static str> {
    import.scenario.as_ref().map(|scenario| scenario.sheet.id)
}

#[test]
fn the_engine_is_named_by_evidence_or_the_open_sheet_or_else_asked_for() {
    let routes = "route,port\neast,1";
    let unsure = read(&[routes], None);
    assert_eq!((sheet_of(&unsure), &unsure.choices[0].options[..]), (None, &["Relay".into()][..]));
    assert_eq!(unsure.preview(None).remarks[0].text, "For Relay, `route.1.name` is east.");

    let answer = Answer { id: "engine".into(), options: vec!["relay".into()] };
    let answered = import::read(&IMPORTERS, &files(&[routes]), None, &[answer]).unwrap();
    assert_eq!(sheet_of(&answered), Some("relay"));
    assert_eq!(sheet_of(&read(&[routes, "at org.relay.Main.run"], None)), Some("relay"));
    assert_eq!(sheet_of(&read(&[routes], Some(&Scenario::new(&RELAY)))), Some("relay"));
    assert_eq!(sheet_of(&read(&[routes], Some(&Scenario::new(&OTHER)))), Some("other"));
    assert_eq!(sheet_of(&read(&["east is waiting"], None)), None);
}

#[test]
fn another_product_gets_no_scenario() {
    let import = read(&["relay.buffer=1M", "relay.version=1\nrelay.memory=1G"], None);
    assert_eq!(sheet_of(&import), None);
    assert_eq!(import.preview(None).files[1].problem.as_deref(), Some("This is Relay 1."));
}

#[test]
fn a_file_within_a_file_is_read_at_its_own_line() {
    let block = "data:\n  notes: |\n    relay.memory=1G\n  relay.properties: |-\n    # ours\n    relay.buffer=2M\n";
    let quoted = "{\n \"relay.properties\": \"# ours\\nrelay.buffer=2M\\n\"\n}";
    for (text, place) in [(block, "a, line 6"), (quoted, "a, line 3")] {
        let preview = read(&[text], None).preview(None);
        let buffer = preview.values.last().unwrap();
        assert_eq!((&*buffer.after, &*buffer.place), ("2 MiB", place));
    }
}

#[test]
fn a_newer_file_replaces_all_that_an_older_one_set() {
    let [older, newer] = ["relay.memory=1G\nrelay.buffer=1M", "relay.buffer=2M"]
        .map(|text| File::new("relay.properties", text));
    let read = |files: &[File], base: &Scenario| {
        import::read(&IMPORTERS, files, Some(base), &[]).unwrap().scenario.unwrap()
    };
    let base = link::read(&RELAY, "nodes=3").scenario;
    let together = read(&[older.clone(), newer.clone()], &base);
    assert_eq!(link::write(&together, None), "v=1&nodes=3&relay.buffer=2M");
    assert_eq!(read(&[newer], &read(&[older], &base)), together);
}

#[test]
fn a_log_is_judged_subject_by_subject() {
    let open = Scenario::new(&RELAY);
    let ids = |log| Vec::from_iter(read(&[log], Some(&open)).diagnoses.iter().map(|it| it.id()));
    assert_eq!(ids("east is waiting\neast has started"), ["started"]);
    assert_eq!(ids("east is waiting\nwest is waiting\neast has started"), ["waiting", "started"]);
    assert_eq!(ids("The metastore is waiting"), [""; 0]);
}

#[test]
fn an_error_in_many_files_is_told_once() {
    let import = read(&["relay is full", "buffer of 2 MB on h is full", "relay is full"], None);
    let [found] = &import.diagnoses[..] else { panic!("{import:?}") };
    assert_eq!((found.times, found.origin.file), (3, 1));
}

#[test]
fn a_name_may_hold_combining_marks_but_no_control_characters() {
    let open = Scenario::new(&RELAY);
    let import = read(&["route,port\nชื่อ,1\nbell\u{7},2\n\u{202e}turned,3"], Some(&open));
    let names = import.preview(None).values.into_iter().map(|value| value.after);
    assert_eq!((Vec::from_iter(names), import.unusable.len()), (vec!["ชื่อ".into()], 2));
}
