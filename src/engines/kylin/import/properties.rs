//! kylin.properties and its override file.

use super::queue;
use super::values::{cell, cells_behind, has_key, latest, put, set, set_key, set_spark};
use crate::engines::kylin::inputs::names::BUILD_PREFIX;
use crate::engines::kylin::inputs::{
    AUTO, EXECUTOR_STRATEGY, HAS_OVERRIDE_FILE, QUERY_SERVERS, VERSION, numbers,
};
use crate::engines::kylin::rules::auto::Version;
use crate::formats::{Field, Setting, Settings, properties};
use crate::import::{Match, Reading, Source};
use crate::sheet::{Cell, Mark};
use crate::text;
use crate::text::Text;

pub(super) const NOT_ON_YARN: &str = "Spark does not run on YARN here: `spark.master` names another \
    manager. Spark standalone, local mode and Kubernetes are not covered.";
/// Every installation sets one of these, and no excerpt about memory does.
const OF_A_WHOLE_FILE: [&str; 3] = ["kylin.metadata.url", "kylin.env.", "kylin.server."];
const OF_OLDER_VERSIONS: [&str; 8] = [
    "kylin.storage.hbase.",
    "kylin.engine.mr.",
    "kylin.engine.livy-conf.",
    "kylin.engine.flink-conf.",
    "kylin.engine.spark-conf-mergedict.",
    "kylin.engine.spark-fact-distinct",
    "kylin.hbase.",
    "kylin.job.mr.",
];

pub(super) fn is_kylins(source: &Source<'_>) -> bool {
    source.text().contains("ylin.") && has_key(source.properties(), "kylin.")
}

fn is_override(source: &Source<'_>) -> bool {
    source.name.ends_with(".override")
}

pub(super) fn is_off_yarn(master: &Field) -> bool {
    master.flaw.is_none() && !master.text.starts_with("yarn")
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(!is_override(source) && is_kylins(source))
}

pub(super) fn recognise_override(source: &Source<'_>) -> Match {
    Match::sure_if(is_override(source) && is_kylins(source))
}

/// Kylin loads the override file last, and resolves references in the whole.
pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let overrides = companion(reading, true);
    let mut own = properties::read(source.bare_text()).resolved_with(&[&overrides]);
    let whole = Settings([&own.0[..], &overrides.0].concat());
    let Some(version) = version(&whole, reading) else { return };
    own.0.retain(|setting| overrides.get(&setting.key).is_none());

    // An override file that was pasted earlier still wins.
    let yields = overrides.0.is_empty() && reading.scenario().top().get(&HAS_OVERRIDE_FILE);
    if yields {
        own.0.retain(|setting| !loses_to_earlier(setting, version, reading));
    } else if OF_A_WHOLE_FILE.iter().any(|prefix| has_key(&own, prefix)) {
        reading.replaces(owned(reading));
    } else if source.name.ends_with("kylin.properties") {
        forget_older_file(reading);
    }
    apply(&own, version, reading);
}

pub(super) fn read_override(source: &Source<'_>, reading: &mut Reading<'_>) {
    let main = companion(reading, false);
    let raw = properties::read(source.bare_text());
    let whole = Settings([&main.0[..], &raw.0].concat());
    let Some(version) = version(&whole, reading) else { return };
    forget_older_file(reading);
    put(reading, &HAS_OVERRIDE_FILE, true, 0);
    apply(&raw.resolved_with(&[&whole]), version, reading);
}

/// The last file of the other kind.
fn companion(reading: &Reading<'_>, wants_override: bool) -> Settings {
    let is_wanted = |file: &&Source<'_>| is_override(file) == wants_override && is_kylins(file);
    let file = reading.sources().iter().rfind(is_wanted);
    file.map(|file| properties::read(file.bare_text())).unwrap_or_default()
}

fn owned(reading: &Reading<'_>) -> Vec<Cell> {
    cells_behind(reading, &["build.", "sparder.", "kylin."])
}

/// Of those that came together with this one.
fn forget_older_file(reading: &mut Reading<'_>) {
    let mut given = owned(reading);
    given.retain(|&cell| reading.is_given(cell));
    reading.replaces(given);
}

fn loses_to_earlier(setting: &Setting, version: Version, reading: &mut Reading<'_>) -> bool {
    let key =
        setting.key.replace(BUILD_PREFIX, "build.").replace(version.sparder_prefix(), "sparder.");
    let scenario = reading.scenario();
    let is_stated = |&cell: &Cell| {
        scenario.set_value(cell).is_some()
            && ![Mark::Assumed, Mark::Hinted].iter().any(|&mark| scenario.has_mark(cell, mark))
            && !reading.is_given(cell)
    };
    let stated = scenario.sheet.cell(&key).filter(is_stated);
    if let Some(cell) = stated {
        let remark = text!(
            "`{}` keeps its value, which may be the override file's. Give both files together to \
             replace it.",
            cell.key()
        );
        reading.observe(setting.value.line, remark);
    }
    stated.is_some()
}

/// `None` for a product that the sheet does not describe.
fn version(whole: &Settings, reading: &mut Reading<'_>) -> Option<Version> {
    let votes = |version: Version| whole.iter().filter(|it| version.alone_reads(&it.key)).count();
    let (four, five) = (votes(Version::Four), votes(Version::Five));
    let has_old_name = whole.get(Version::Four.auto_key()).is_some();
    if four + five == 0 && !has_old_name && is_of_older_version(whole) {
        reading.not_covered(text!(
            "This is Kylin 2 or 3, going by its keys for HBase, MapReduce, Livy or Flink. It has \
             neither Sparder nor automatic executors, and is not covered."
        ));
        return None;
    }
    if whole.get(&format!("{BUILD_PREFIX}spark.master")).is_some_and(is_off_yarn) {
        reading.not_covered(Text::fixed(NOT_ON_YARN));
        return None;
    }
    let version = match (four, five) {
        (0, 0) => return Some(reading.scenario().top().get(&VERSION)),
        (_, 0) => Version::Four,
        (0, _) => Version::Five,
        _ => {
            let options = Version::ALL.iter().map(|version| version.label().into()).collect();
            let usual = usize::from(five > four || five == four && !has_old_name);
            let question = "These files have keys of both versions. Which one runs?";
            Version::ALL[reading.choose("version", question, options, usual)]
        }
    };
    Some(version)
}

fn is_of_older_version(settings: &Settings) -> bool {
    let is_in_hbase = |key| settings.get(key).is_some_and(|url| url.text.ends_with("hbase"));
    OF_OLDER_VERSIONS.iter().any(|prefix| has_key(settings, prefix))
        || ["kylin.storage.url", "kylin.metadata.url"].into_iter().any(is_in_hbase)
}

fn apply(settings: &Settings, version: Version, reading: &mut Reading<'_>) {
    if let Some(setting) = settings.iter().find(|setting| version.alone_reads(&setting.key)) {
        put(reading, &VERSION, version, setting.value.line);
    }
    let mut settings = latest(settings);
    // Sparder's queue is compared with the builds'.
    settings.sort_by_key(|setting| !setting.key.starts_with(BUILD_PREFIX));
    settings.into_iter().for_each(|setting| read_setting(setting, version, reading));
    queue::follow_name(reading);
}

fn read_setting(Setting { key, value }: &Setting, version: Version, reading: &mut Reading<'_>) {
    let of_sparder = key.strip_prefix(version.sparder_prefix());
    if let Some(name) = key.strip_prefix(BUILD_PREFIX) {
        set_spark(reading, "build.", name, value);
    } else if of_sparder == Some("spark.master") && is_off_yarn(value) {
        put(reading, &QUERY_SERVERS, 0, value.line);
        reading.observe(value.line, text!("Sparder runs outside YARN, so only builds are sized."));
    } else if let Some(name) = of_sparder {
        set_spark(reading, "sparder.", name, value);
    } else if key == version.auto_key() {
        set(reading, cell(&AUTO), value);
    } else if key == EXECUTOR_STRATEGY.spec.key
        && value.flaw.is_none()
        && numbers(&value.text).is_none()
    {
        // Whatever stands there in place of numbers is not kept.
        put(reading, &EXECUTOR_STRATEGY, "unreadable".into(), value.line);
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
