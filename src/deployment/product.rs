//! What a container runs, by its image, its variables and command, or at worst its name.

use super::Container;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Drill,
    Ignite,
    Ignite3,
    GridGain8,
    GridGain9,
    Kylin,
    NodeManager,
    SingleStore,
    /// Known to be no engine's node: a sidecar, a client, an operator.
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    #[default]
    None,
    Name,
    /// Its image, or a variable or class that only the product has.
    Content,
}

/// Words of images and names. The first that matches wins.
const WORDS: [(Product, &str); 9] = [
    (
        Product::Other,
        "exporter operator console agent client cli proxy sidecar init zookeeper zk ui studio \
         benchmark backup control frontend openfire weaveworks ignitehq istio \
         envoy linkerd fluent fluentd filebeat promtail busybox nginx prometheus grafana postgres \
         mysql mariadb redis mongo kafka elasticsearch minio namenode datanode resourcemanager \
         historyserver metastore superset",
    ),
    (Product::GridGain9, "gridgain9"),
    (Product::GridGain8, "gridgain"),
    (Product::Ignite3, "ignite3"),
    (Product::Ignite, "ignite apacheignite"),
    (Product::Drill, "drill drillbit drillbits"),
    (Product::Kylin, "kylin"),
    (Product::NodeManager, "nodemanager"),
    (Product::SingleStore, "singlestore singlestoredb memsql"),
];

/// Starts of variables' names.
const VARIABLES: [(Product, &str); 6] = [
    (Product::GridGain9, "GRIDGAIN9_"),
    (Product::Ignite3, "IGNITE3_"),
    (Product::Ignite, "OPTION_LIBS IGNITE_QUIET IGNITE_WORK_DIR"),
    (Product::Drill, "DRILL_HEAP DRILL_MAX_ DRILL_JAVA_OPTS DRILLBIT_"),
    (Product::Kylin, "KYLIN_JVM_SETTINGS JAVA_VM_XMX"),
    (Product::SingleStore, "SINGLESTORE_SET_GLOBAL_"),
];

/// Parts of a command line.
const COMMANDS: [(Product, &str); 6] = [
    (Product::Ignite3, "IgniteRunner"),
    (Product::GridGain8, "gridgain-core"),
    (Product::Ignite, "org.apache.ignite ignite.sh -DIGNITE_ ignite-core"),
    (Product::Drill, "org.apache.drill drillbit.sh drill-embedded"),
    (Product::NodeManager, "nodemanager CoarseGrainedExecutorBackend"),
    (Product::Kylin, "org.apache.kylin -Dkylin. kylin.sh"),
];

impl Product {
    pub(super) fn of(container: &Container) -> Option<(Self, Evidence)> {
        let by_owner = by_words(&container.owner).filter(|_| !container.has_siblings);
        let by_name = [by_words(&container.name), by_owner];
        let by_content = by_content(container);
        let product = match (by_image(container), by_content) {
            // An engine's image also serves for its clients and its jobs.
            _ if by_name.contains(&Some(Self::Other)) => Self::Other,
            (Some(Self::Ignite), Some(newer @ Self::Ignite3)) => newer,
            (Some(product), _) | (None, Some(product)) => product,
            (None, None) => return Some((by_name[0].or(by_owner)?, Evidence::Name)),
        };
        Some((product, Evidence::Content))
    }
}

fn first(table: &[(Product, &str)], is_there: impl Fn(&str) -> bool) -> Option<Product> {
    let row = table.iter().find(|(_, marks)| marks.split_whitespace().any(&is_there));
    row.map(|(product, _)| *product)
}

fn by_words(name: &str) -> Option<Product> {
    let name = name.to_ascii_lowercase();
    let words = || name.split(|c: char| !c.is_ascii_alphanumeric());
    let is_numbered = |word: &str, mark: &str| {
        word.strip_prefix(mark).is_some_and(|rest| rest.bytes().all(|c| c.is_ascii_digit()))
    };
    // As a name, `ignite3` is usually the third node.
    first(&WORDS, |mark| mark != "ignite3" && words().any(|word| is_numbered(word, mark)))
}

fn by_image(container: &Container) -> Option<Product> {
    let image = container.image.as_ref()?;
    let mut folders = image.repository.rsplit('/');
    let name = folders.next().unwrap_or_default();
    let vendor = folders.next().filter(|it| VENDORS.contains(it)).unwrap_or_default();
    let words = || name.split(['-', '_', '.']).chain([vendor]);
    let major = image.version().map(|(major, _)| major);
    Some(match first(&WORDS, |mark| words().any(|word| word == mark))? {
        Product::Ignite if vendor == "apacheignite" && major == Some(3) => Product::Ignite3,
        Product::GridGain8 if major == Some(9) => Product::GridGain9,
        product => product,
    })
}

/// Whose images need not repeat the product's name.
const VENDORS: [&str; 7] =
    ["apacheignite", "gridgain", "singlestore", "memsql", "weaveworks", "ignitehq", "istio"];

fn by_content(container: &Container) -> Option<Product> {
    let has_variable = |mark: &str| container.variables.iter().any(|it| it.key.starts_with(mark));
    let in_command = |mark: &str| container.command.iter().any(|it| it.text.contains(mark));
    let by_flag = || container.mentions("-DIGNITE_").then_some(Product::Ignite);
    first(&VARIABLES, has_variable).or_else(|| first(&COMMANDS, in_command)).or_else(by_flag)
}
