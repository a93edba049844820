//! What must hold for every engine's sample files, however they were saved, cut or mixed up.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use headroom::advice::Adviser;
use headroom::engines::{ADVISERS, IMPORTERS};
use headroom::import::{self, File, Import, Preview};
use headroom::sheet::{Scenario, link};

const SECRET: &str = "hunter2";
const COUPLES: usize = 40;

struct Sample {
    adviser: &'static Adviser,
    name: String,
    text: String,
}

/// Those named `unknown_*` hold nothing to read.
fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for &adviser in ADVISERS {
        let folder = Path::new("tests/engines").join(adviser.sheet.id).join("samples");
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name != "README.md" && !name.starts_with("unknown_") {
                let text = std::fs::read_to_string(entry.path()).unwrap();
                samples.push(Sample { adviser, name, text });
            }
        }
    }
    samples.sort_by(|one, other| one.name.cmp(&other.name));
    samples
}

fn read(name: &str, text: &str, base: Option<&Scenario>) -> Import {
    import::read(IMPORTERS, &[File::new(name, text)], base, &[]).unwrap()
}

impl Sample {
    fn preview(&self, text: &str) -> Preview {
        read(&self.name, text, Some(&self.blank())).preview(None)
    }

    fn blank(&self) -> Scenario {
        Scenario::new(self.adviser.sheet)
    }
}

#[test]
fn each_is_recognised_as_its_engines_or_asked_about() {
    for Sample { adviser, name, text } in samples() {
        let import = read("Pasted text", &text, None);
        assert_eq!(import.files[0].problem, None, "{name}");
        let Some(scenario) = import.scenario else {
            assert!(import.choices[0].options.contains(&adviser.sheet.name.into()), "{name}");
            continue;
        };
        assert_eq!(scenario.sheet, adviser.sheet, "{name}");
        for open in ADVISERS.iter().map(|other| other.sheet.opening()) {
            let sheet = read("Pasted text", &text, Some(&open)).scenario.unwrap().sheet;
            assert_eq!(sheet, adviser.sheet, "{name} on {}", open.sheet.id);
        }
    }
}

/// The pairs of a scenario's link.
fn pairs(scenario: &Scenario) -> BTreeMap<String, String> {
    form_urlencoded::parse(link::write(scenario, None).as_bytes()).into_owned().collect()
}

/// Where two samples speak of the same thing, the newer one rightly wins.
fn are_unrelated(one: &Import, other: &Import) -> bool {
    let subjects = |import: &Import| -> BTreeSet<String> {
        let keys = import.values.iter().map(|value| value.cell.key());
        let errors = import.diagnoses.iter().map(|found| found.id());
        keys.chain(errors.chain(import.files[0].kinds.clone()).map(String::from)).collect()
    };
    subjects(one).is_disjoint(&subjects(other))
}

#[test]
fn the_order_of_arrival_does_not_matter() {
    let samples = samples();
    let alone: Vec<_> =
        samples.iter().map(|it| support::paste(&[&it.text], Some(&it.blank()))).collect();
    let mut couples = Vec::new();
    for (one, other) in (0..samples.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let is_of_one_engine = samples[one].adviser.sheet == samples[other].adviser.sheet;
        if is_of_one_engine && are_unrelated(&alone[one], &alone[other]) {
            couples.push((&samples[one], &samples[other]));
        }
    }
    support::seeded().shuffle(&mut couples);
    let mut differences = Vec::new();
    for (one, other) in couples.into_iter().take(COUPLES) {
        let pasted = |texts: &[&str], base| support::paste(texts, Some(&base)).scenario.unwrap();
        let overrules = |first: &Sample, second: &Sample| {
            let earlier = support::paste(&[&first.text], Some(&first.blank()));
            !are_unrelated(&earlier, &support::paste(&[&second.text], earlier.scenario.as_ref()))
        };
        if overrules(one, other) || overrules(other, one) {
            continue;
        }
        let together = pairs(&pasted(&[&one.text, &other.text], one.blank()));
        for (first, second) in [(one, other), (other, one)] {
            let ways = [
                (
                    "in one text",
                    pasted(&[&format!("{}\n\n{}", first.text, second.text)], one.blank()),
                ),
                ("in turn", pasted(&[&second.text], pasted(&[&first.text], one.blank()))),
            ];
            for (way, found) in ways.map(|(way, scenario)| (way, pairs(&scenario))) {
                let keys: BTreeSet<_> = together.keys().chain(found.keys()).collect();
                let keys: Vec<_> =
                    keys.into_iter().filter(|&key| together.get(key) != found.get(key)).collect();
                if !keys.is_empty() {
                    differences.push(format!("{}, {} {way}: {keys:?}", first.name, second.name));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_log_or_an_error_yields_to_the_configuration_whenever_it_is_pasted() {
    let samples = samples();
    let text = |name: &str| &*samples.iter().find(|it| it.name == name).unwrap().text;
    for (log, configuration) in [
        ("kylin4-build.log", "kylin4.properties"),
        ("kylin5-build.log", "kylin5.properties"),
        ("kylin4-build.log", "kylin5.properties"),
        ("messages.tsv", "yarn-site.xml"),
        ("exceptions.txt", "quota-spring.xml"),
    ] {
        let together = support::paste(&[text(log), text(configuration)], None).scenario.unwrap();
        let blank = Scenario::new(together.sheet);
        for (first, second) in [(log, configuration), (configuration, log)] {
            let earlier = support::paste(&[text(first)], Some(&blank)).scenario.unwrap();
            let reopened = support::open(blank.sheet, &link::write(&earlier, None));
            let in_turn = support::paste(&[text(second)], Some(&reopened)).scenario.unwrap();
            let differs = |&cell: &_| in_turn.value(cell) != together.value(cell);
            let keys: Vec<_> =
                together.cells().into_iter().filter(differs).map(|it| it.key()).collect();
            assert_eq!(keys, [""; 0], "{first}, then {second}");
        }
    }
}

#[test]
fn line_ends_colours_and_a_byte_order_mark_change_nothing() {
    for sample in samples() {
        let windows = format!("\u{feff}{}", sample.text.replace('\n', "\x1b[m\r\n\x1b[1;32m"));
        assert_eq!(sample.preview(&windows), sample.preview(&sample.text), "{}", sample.name);
    }
}

#[test]
fn a_terminal_or_a_chat_around_it_changes_nothing() {
    let surroundings = [
        ("[admin@node1 ~]$ cat file\n", "\n[admin@node1 ~]$ "),
        ("Hi, here's what we've got (thanks!):\n\n```\n", "\n```\n\nAny ideas?\n"),
    ];
    for sample in samples() {
        let clean = sample.preview(&sample.text);
        for (before, after) in surroundings {
            let found = sample.preview(&[before, &sample.text, after].concat());
            let summary = |p: &Preview| (p.link.clone(), p.remarks.len(), p.diagnoses.len());
            assert_eq!(summary(&found), summary(&clean), "{} after {before:?}", sample.name);
        }
    }
}

#[test]
fn secrets_beside_the_settings_are_not_kept() {
    let secrets = format!(
        "\njavax.jdo.option.ConnectionPassword={SECRET}\nexport TOKEN=\"{SECRET}\"\n\
         CREATE USER admin IDENTIFIED BY '{SECRET}';\nhost,password\n{SECRET}.example.com,{SECRET}\n"
    );
    for sample in samples() {
        let import = read(&sample.name, &(sample.text.clone() + &secrets), Some(&sample.blank()));
        let exports = (sample.adviser.export)(import.scenario.as_ref().unwrap());
        let kept = format!("{import:?} {:?} {exports:?}", import.preview(None));
        assert!(!kept.contains(SECRET), "{}", sample.name);
    }
}

fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let mut place = || {
        let place = random.usize(..=text.len());
        (0..=place).rfind(|&place| text.is_char_boundary(place)).unwrap()
    };
    let (one, other) = (place(), place());
    let (start, end) = (one.min(other), one.max(other));
    let mut shuffled = |separator: &str| {
        let mut parts: Vec<_> = text.split(separator).collect();
        random.fork().shuffle(&mut parts);
        parts.join(separator)
    };
    let (by_lines, by_words) = (shuffled("\n"), shuffled(" "));
    match random.u8(..7) {
        0 => text[..one].into(),
        1 => text[one..].into(),
        2 => [&text[..start], &text[end..]].concat(),
        3 => by_lines,
        4 => by_words,
        5 => text
            .replace(random.digit(10), random.choice(["-", "", "99999999999999999999"]).unwrap()),
        _ => text.replace(random.choice([' ', ',', '=', '|', 'e', '"']).unwrap(), "é"),
    }
}

#[test]
fn cut_and_shuffled_samples_give_a_sound_scenario_or_none() {
    let mut random = support::seeded();
    for sample in samples() {
        for _ in 0..(20_000 / sample.text.len()).clamp(2, 12) {
            let text = damaged(&sample.text, &mut random);
            let import = read(&sample.name, &text, None);
            let preview = import.preview(None);
            let Some(scenario) = import.scenario else { continue };
            scenario.evaluate();
            assert_eq!(link::read(scenario.sheet, &preview.link).scenario, scenario, "{text}");
        }
    }
}

#[test]
fn a_file_as_it_is_shipped_is_known_by_its_name_and_gives_only_defaults() {
    let comments = "# Licensed to the ASF\n\n#key=value\n";
    let xml = "<?xml version=\"1.0\"?>\n<!-- Licensed -->\n<configuration>\n</configuration>\n";
    for (name, text, link) in [
        ("conf/kylin.properties", comments, "v=1"),
        ("kylin.properties.override", comments, "v=1"),
        ("spark-defaults.conf", comments, "v=1"),
        ("drill-env.sh", comments, "v=1"),
        (
            "yarn-site.xml",
            xml,
            "v=1&yarn.nodemanager.resource.memory-mb=-1&scheduler=capacity&\
             hinted=yarn.nodemanager.resource.memory-mb",
        ),
    ] {
        let import = read(name, text, None);
        assert_eq!(
            (&import.files[0].problem, &*import.preview(None).link),
            (&None, link),
            "{name}"
        );
        assert!(read(name, "Permission denied", None).files[0].problem.is_some(), "{name}");
    }
    assert!(read("notes.txt", comments, None).files[0].problem.is_some());
}
