//! kylin.properties, spark-defaults.conf and setenv.sh.

use crate::advice::Snippet;
use crate::engines::kylin::inputs::names::BUILD_PREFIX;
use crate::engines::kylin::inputs::{AUTO, HAS_OVERRIDE_FILE, SERVER_HEAP, VERSION};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::setup::Setup;
use crate::quantity::Bytes;
use crate::sheet::{InputSpec, Item, Kind, Place, Scenario, Value};

pub(super) fn properties(scenario: &Scenario) -> Snippet {
    let top = scenario.top();
    let version = top.get(&VERSION);
    let automatic = line(top, &AUTO.spec, version.auto_key()).unwrap_or_default();
    let parts = [
        ("Builds", lines(scenario, "build.", BUILD_PREFIX)),
        ("Sparder", lines(scenario, "sparder.", version.sparder_prefix())),
    ];
    let mut body =
        format!("# {}\n{automatic}{}", version.label(), lines(scenario, "kylin.", "kylin."));
    for (title, lines) in parts.iter().filter(|(_, lines)| !lines.is_empty()) {
        body += &format!("\n# {title}\n{lines}");
    }
    let (file, rival) = match top.get(&HAS_OVERRIDE_FILE) {
        true => ("kylin.properties.override", "It wins over kylin.properties, but a cube's"),
        false => ("kylin.properties", "An override file, and a cube's"),
    };
    let instructions = format!(
        "Add to the end of conf/{file} on every Kylin server, then restart Kylin. {rival} or \
         project's own settings win over it."
    );
    Snippet::new("properties", file, file, &instructions, body)
}

pub(super) fn spark_defaults(scenario: &Scenario) -> Option<Snippet> {
    let file = "spark-defaults.conf";
    let instructions = "Add to the end of conf/spark-defaults.conf of Kylin's Spark. The next build \
                        reads it; no restart is needed.";
    let body = lines(scenario, "spark.", "spark.");
    (!body.is_empty()).then(|| Snippet::new("spark-defaults", file, file, instructions, body))
}

/// By its end the shipped script has expanded `JAVA_VM_XMX`, and Kylin 4's has also copied its
/// settings into the options that start the server. A later flag wins in either.
pub(super) fn environment(top: Item<'_>, setup: &Setup) -> Option<Snippet> {
    let heap = setup.host.server_heap.whole_mib();
    let variables: &[&str] = match setup.version {
        Version::Four => &["KYLIN_JVM_SETTINGS", "KYLIN_EXTRA_START_OPTS"],
        Version::Five => &["KYLIN_JVM_SETTINGS"],
    };
    let line = |name| format!("export {name}=\"${name} -Xmx{heap}M\"\n");
    let body = variables.iter().map(line).collect();
    let instructions =
        "Add to the end of conf/setenv.sh, then restart Kylin. -Xms must not be larger.";
    let is_changed = top.is_set(&SERVER_HEAP) || top.is_reset(&SERVER_HEAP.spec);
    is_changed.then(|| Snippet::new("setenv", "setenv.sh", "setenv.sh", instructions, body))
}

/// What is set, or the default of what was reset.
pub(super) fn written(top: Item<'_>, input: &InputSpec) -> Option<String> {
    let reset = || input.default().filter(|_| top.is_reset(input));
    Some(spell(input, &top.set_value(input).cloned().or_else(reset)?))
}

/// Spark takes a size with its unit; Kylin and YARN take a bare number of MiB.
fn spell(input: &InputSpec, value: &Value) -> String {
    match (input.kind, value) {
        (Kind::Size { .. }, &Value::Whole(size @ 0..)) if !input.key.contains("spark.") => {
            Bytes(size as u128).whole_mib().to_string()
        }
        _ => input.spell(value, Place::Link),
    }
}

/// Text inputs accept no character that would need escaping. No value means "automatic", so a
/// setting that is automatic again must go.
fn line(top: Item<'_>, input: &InputSpec, key: &str) -> Option<String> {
    match written(top, input) {
        Some(value) => Some(format!("{key}={value}\n")),
        None => top.is_reset(input).then(|| format!("# Remove the line that sets {key}\n")),
    }
}

/// A line for each input behind `prefix` that is set or reset.
fn lines(scenario: &Scenario, prefix: &str, file_prefix: &str) -> String {
    let top = scenario.top();
    let version = top.get(&VERSION);
    let inputs = scenario.cells().into_iter().map(|cell| cell.input);
    let inputs = inputs.filter(|&input| *input != AUTO.spec && !version.ignores(input.key));
    let line = |input: &InputSpec| {
        line(top, input, &format!("{file_prefix}{}", input.key.strip_prefix(prefix)?))
    };
    inputs.filter_map(line).collect()
}
