//! spark-defaults.conf.

use super::properties::{NOT_ON_YARN, is_kylins, is_off_yarn};
use super::values::{cells_behind, has_key, latest, set_spark};
use crate::formats::{Setting, Settings};
use crate::import::{Match, Reading, Source};
use crate::text;
use crate::text::Text;

const MASTER: &str = "spark.master";

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(source.text().contains("park.") && has_key(source.properties(), "spark."))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let settings = source.properties();
    if let Some(master) = settings.get(MASTER).filter(|master| is_off_yarn(master)) {
        if !reading.sources().iter().any(is_kylins) {
            return reading.not_covered(Text::fixed(NOT_ON_YARN));
        }
        reading.unusable(master.line, text!("This master has no effect: Kylin sets its own."));
    }
    if source.name.ends_with("spark-defaults.conf") {
        reading.replaces(cells_behind(reading, &["spark."]));
    }
    apply(settings, reading);
}

/// Spark's defaults, from wherever a deployment keeps them.
pub(super) fn apply(settings: &Settings, reading: &mut Reading<'_>) {
    for Setting { key, value } in latest(settings) {
        if key.to_lowercase().starts_with("spark.") {
            set_spark(reading, "", key, value);
        }
    }
}
