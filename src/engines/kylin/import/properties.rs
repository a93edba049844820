//! kylin.properties with its override file, spark-defaults.conf and setenv.sh.

use std::collections::BTreeSet;

use super::values::{cell, put, set, set_key, set_spark};
use crate::engines::kylin::inputs::names::BUILD_PREFIX;
use crate::engines::kylin::inputs::{AUTO, SERVER_HEAP, VERSION};
use crate::engines::kylin::rules::auto::Version;
use crate::formats::{Field, Setting, Settings, properties};
use crate::import::{Match, Reading, Source};
use crate::text;
use crate::text::Text;

fn has_key(source: &Source<'_>, prefix: &str) -> bool {
    let starts = |setting: &Setting| {
        setting.key.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    source.xml().is_none() && source.properties().iter().any(starts)
}

/// The last value of each key, in the file's order.
pub(super) fn latest(settings: &Settings) -> Vec<&Setting> {
    let mut seen = BTreeSet::new();
    let mut latest: Vec<&Setting> =
        settings.iter().rev().filter(|setting| seen.insert(&setting.key)).collect();
    latest.reverse();
    latest
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(has_key(source, "kylin."))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    // Kylin loads the override file last, and resolves references in the whole.
    let mut files: Vec<&Source<'_>> =
        reading.sources().iter().filter(|file| has_key(file, "kylin.")).collect();
    files.sort_by_key(|file| file.name.ends_with(".override"));
    let all: Vec<Settings> = files.iter().map(|file| properties::read(file.bare_text())).collect();
    let position = files.iter().position(|file| std::ptr::eq(*file, source)).unwrap_or(0);
    let own = all[position].clone().resolved_with(&all.iter().collect::<Vec<_>>());
    let overridden: BTreeSet<&String> =
        all[position + 1..].iter().flat_map(Settings::iter).map(|setting| &setting.key).collect();

    let version = version(&all, &own, reading);
    let mut settings = latest(&own);
    settings.retain(|setting| !overridden.contains(&setting.key));
    // Sparder's queue is compared with the builds'.
    settings.sort_by_key(|setting| !setting.key.starts_with(BUILD_PREFIX));
    settings.into_iter().for_each(|setting| read_setting(setting, version, reading));
}

fn version(all: &[Settings], own: &Settings, reading: &mut Reading<'_>) -> Version {
    let votes = |version: Version| {
        all.iter()
            .flat_map(Settings::iter)
            .filter(|setting| version.alone_reads(&setting.key))
            .count()
    };
    let has_old_name = all.iter().any(|file| file.get(Version::Four.auto_key()).is_some());
    let version = match (votes(Version::Four), votes(Version::Five)) {
        (0, 0) => return reading.scenario().top().get(&VERSION),
        (_, 0) => Version::Four,
        (0, _) => Version::Five,
        (four, five) => {
            let options = Version::ALL.iter().map(|version| version.label().into()).collect();
            let usual = usize::from(five > four || five == four && !has_old_name);
            Version::ALL[reading.choose(
                "version",
                "These files have keys of both versions. Which one runs?",
                options,
                usual,
            )]
        }
    };
    if let Some(setting) = own.iter().find(|setting| version.alone_reads(&setting.key)) {
        put(reading, &VERSION, version, setting.value.line);
    }
    version
}

fn read_setting(Setting { key, value }: &Setting, version: Version, reading: &mut Reading<'_>) {
    if let Some(name) = key.strip_prefix(BUILD_PREFIX) {
        set_spark(reading, "build.", name, value);
    } else if let Some(name) = key.strip_prefix(version.sparder_prefix()) {
        set_spark(reading, "sparder.", name, value);
    } else if key == version.auto_key() {
        set(reading, cell(&AUTO), value);
    } else if version.ignores(key) {
        let hint = match key.contains("spark") {
            true => text!(" Its Sparder settings start with `{}`.", version.sparder_prefix()),
            false => Text::default(),
        };
        reading.unusable(value.line, text!("{} does not read this key.{}", version.label(), hint));
    } else if let Some(meant) = [BUILD_PREFIX, version.sparder_prefix()]
        .into_iter()
        .find(|prefix| key.to_lowercase().starts_with(prefix))
    {
        reading.unusable(
            value.line,
            text!(
                "This key has no effect: letter case matters, and it must start with `{}`.",
                meant
            ),
        );
    } else if key.to_lowercase().starts_with("kylin.") {
        set_key(reading, key, value);
    }
}

pub(super) fn recognise_spark_defaults(source: &Source<'_>) -> Match {
    Match::sure_if(has_key(source, "spark."))
}

pub(super) fn read_spark_defaults(source: &Source<'_>, reading: &mut Reading<'_>) {
    apply_spark_defaults(source.properties(), reading);
}

/// Spark's defaults, from wherever a deployment keeps them.
pub(super) fn apply_spark_defaults(settings: &Settings, reading: &mut Reading<'_>) {
    for Setting { key, value } in latest(settings) {
        if key.to_lowercase().starts_with("spark.") {
            set_spark(reading, "", key, value);
        }
    }
}

const ENVIRONMENT: [&str; 2] = ["KYLIN_JVM_SETTINGS", "JAVA_VM_XMX"];

pub(super) fn recognise_environment(source: &Source<'_>) -> Match {
    Match::sure_if(
        ENVIRONMENT
            .iter()
            .any(|name| source.text().contains(name) && source.shell().get(name).is_some()),
    )
}

pub(super) fn read_environment(source: &Source<'_>, reading: &mut Reading<'_>) {
    let [flags, size] = ENVIRONMENT.map(|name| source.shell().get(name));
    let flagged = flags.and_then(|flags| {
        let heap = flags
            .text
            .split_whitespace()
            .filter_map(|flag| flag.strip_prefix("-Xmx"))
            .next_back()?;
        // An unknown variable among the other flags does no harm.
        Some(if heap.contains(['$', '`']) {
            flags.with_text(heap)
        } else {
            Field::new(heap, flags.line)
        })
    });
    if let Some(heap) = size.or(flagged.as_ref()) {
        reading.set(cell(&SERVER_HEAP), heap);
    }
}
