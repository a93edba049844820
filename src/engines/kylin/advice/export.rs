//! A scenario's settings as the files that Kylin, Spark and YARN read.

use crate::advice::Snippet;
use crate::engines::kylin::inputs::names::{
    BUILD_PREFIX, CALCULATOR, CAPACITY_PREFIX, MASTER_PERCENT, SCHEDULER_CLASS, USER_LIMIT,
};
use crate::engines::kylin::inputs::{
    self, AUTO, INCREMENT, MAXIMUM, MAXIMUM_VCORES, MINIMUM, NODE_MEMORY, NODE_VCORES, QUEUE,
    SERVER_HEAP, VERSION,
};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::setup::Setup;
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::quantity::Bytes;
use crate::sheet::{InputSpec, Kind, Place, Scenario, Value};

pub(super) fn export(scenario: &Scenario) -> Vec<Snippet> {
    let setup = inputs::setup(scenario.top());
    let queue = scenario.top().get(&QUEUE);
    let queue = queue.strip_prefix("root.").unwrap_or(&queue);
    let mut snippets = vec![
        snippet(
            "kylin.properties",
            "Add to conf/kylin.properties on every Kylin server, then restart Kylin. A cube's or \
             project's own settings win over it.",
            properties(scenario, setup.version),
        ),
        snippet(
            "yarn-site.xml",
            "Merge into yarn-site.xml on every node, then restart the ResourceManager and the \
             NodeManagers.",
            yarn_site(scenario, &setup),
        ),
        match setup.yarn.scheduler {
            Scheduler::Fair => snippet(
                "fair-scheduler.xml",
                "Merge into the allocation file on the ResourceManager, which reloads it by \
                 itself. No restart is needed.",
                fair(&setup, queue),
            ),
            _ => snippet(
                "capacity-scheduler.xml",
                "Merge into capacity-scheduler.xml, then run `yarn rmadmin -refreshQueues`. Only \
                 a new resource calculator needs a restart.",
                capacity(&setup, queue),
            ),
        },
    ];
    let defaults = lines(scenario, "spark.", "spark.");
    if !defaults.is_empty() {
        snippets.push(snippet(
            "spark-defaults.conf",
            "Add to conf/spark-defaults.conf of Kylin's Spark. The next build reads it; no \
             restart is needed.",
            defaults,
        ));
    }
    if let Some(heap) = scenario.top().get(&SERVER_HEAP) {
        snippets.push(snippet(
            "setenv.sh",
            "Add to the end of conf/setenv.sh, then restart Kylin.",
            server_heap(setup.version, heap),
        ));
    }
    snippets
}

fn snippet(file_name: &str, instructions: &str, body: String) -> Snippet {
    let stem = file_name.split('.').next().unwrap_or_default();
    let format = if stem == "kylin" { "properties" } else { stem };
    Snippet::new(format, file_name, file_name, instructions, body)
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

/// A line for each input behind `prefix` that is set. Text inputs accept no character that would need escaping.
fn lines(scenario: &Scenario, prefix: &str, file_prefix: &str) -> String {
    let version = scenario.top().get(&VERSION);
    let is_written = |input: &InputSpec| *input != AUTO.spec && !version.ignores(input.key);
    let settings = scenario.cells().into_iter().filter(|cell| is_written(cell.input));
    let line = settings.filter_map(|cell| {
        let (name, value) = (cell.input.key.strip_prefix(prefix)?, scenario.set_value(cell)?);
        Some(format!("{file_prefix}{name}={}\n", spell(cell.input, value)))
    });
    line.collect()
}

fn properties(scenario: &Scenario, version: Version) -> String {
    let own = format!(
        "{}={}\n{}",
        version.auto_key(),
        scenario.top().get(&AUTO),
        lines(scenario, "kylin.", "kylin.")
    );
    let parts = [
        (version.label(), own),
        ("Builds", lines(scenario, "build.", BUILD_PREFIX)),
        ("Sparder", lines(scenario, "sparder.", version.sparder_prefix())),
    ];
    let parts = parts.iter().filter(|(_, lines)| !lines.is_empty());
    parts.map(|(title, lines)| format!("# {title}\n{lines}")).collect::<Vec<_>>().join("\n")
}

fn configuration(properties: impl IntoIterator<Item = (String, String)>) -> String {
    let property = |(name, value)| {
        format!(
            "  <property>\n    <name>{name}</name>\n    <value>{value}</value>\n  </property>\n"
        )
    };
    format!(
        "<configuration>\n{}</configuration>\n",
        properties.into_iter().map(property).collect::<String>()
    )
}

fn yarn_site(scenario: &Scenario, setup: &Setup) -> String {
    let is_fair = setup.yarn.scheduler == Scheduler::Fair;
    let class = if is_fair { "fair.FairScheduler" } else { "capacity.CapacityScheduler" };
    let class = (
        SCHEDULER_CLASS.into(),
        format!("org.apache.hadoop.yarn.server.resourcemanager.scheduler.{class}"),
    );
    let inputs =
        [&NODE_MEMORY.spec, &NODE_VCORES.spec, &MINIMUM.spec, &MAXIMUM.spec, &MAXIMUM_VCORES.spec];
    let inputs = inputs
        .into_iter()
        .chain((is_fair || scenario.top().is_set(&INCREMENT)).then_some(&INCREMENT.spec));
    let settings = inputs.filter_map(|input| {
        Some((input.key.into(), spell(input, &scenario.value(scenario.top().scope.cell(input))?)))
    });
    configuration(settings.chain([class]))
}

fn capacity(setup: &Setup, queue: &str) -> String {
    let calculator = if setup.yarn.scheduler.counts_vcores() { "Dominant" } else { "Default" };
    let settings = [
        (
            CALCULATOR.to_owned(),
            format!("org.apache.hadoop.yarn.util.resource.{calculator}ResourceCalculator"),
        ),
        (format!("root.{queue}.{MASTER_PERCENT}"), setup.yarn.queue.master_share.to_string()),
        (format!("root.{queue}.{USER_LIMIT}"), setup.yarn.queue.user_limit_factor.to_string()),
    ];
    configuration(settings.map(|(name, value)| (format!("{CAPACITY_PREFIX}{name}"), value)))
}

fn fair(setup: &Setup, queue: &str) -> String {
    let wrap = |inner: String, open: &str, name: &str| {
        let indented: String = inner.lines().map(|line| format!("  {line}\n")).collect();
        format!("<{open}>\n{indented}</{name}>\n")
    };
    let share = format!("<maxAMShare>{}</maxAMShare>", setup.yarn.queue.master_share);
    let queues = queue
        .rsplit('.')
        .fold(share, |inner, name| wrap(inner, &format!("queue name=\"{name}\""), "queue"));
    wrap(queues, "allocations", "allocations")
}

fn server_heap(version: Version, heap: Bytes) -> String {
    match version {
        Version::Four => {
            format!("export KYLIN_JVM_SETTINGS=\"$KYLIN_JVM_SETTINGS -Xmx{}M\"\n", heap.whole_mib())
        }
        Version::Five => format!("export JAVA_VM_XMX={}m\n", heap.whole_mib()),
    }
}
