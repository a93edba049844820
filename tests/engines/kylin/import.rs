//! Pasted files and messages.

use fastrand::Rng;
use headroom::engines::IMPORTERS;
use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::import::{self, Import};
use headroom::sheet::{Cause, Cell, Mark, Outcome, Scenario, Scope, link};

use crate::common::paste;
use crate::draw;
use crate::support::{figure, has, read, recommended, scenario};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines/kylin/samples");

fn sample(name: &str) -> (&str, String) {
    (name, std::fs::read_to_string(format!("{SAMPLES}/{name}")).unwrap())
}

fn samples(names: &[&str]) -> Import {
    let files = names.iter().map(|name| import::File::new(*name, sample(name).1));
    import::read(IMPORTERS, &Vec::from_iter(files), Some(&scenario("")), &[]).unwrap()
}

fn pasted(text: &str) -> Import {
    paste(&[text], Some(&scenario("")))
}

/// Without the list of queues, which `queues.rs` tests.
fn settings(scenario: &Scenario) -> Vec<String> {
    let value =
        |cell: Cell| format!("{}={}", cell.key(), cell.input.show(scenario.value(cell).as_ref()));
    scenario.cells().into_iter().filter(|cell| cell.scope == Scope::TOP).map(value).collect()
}

/// The files gave exactly these values, and nothing was left unread.
#[track_caller]
fn assert_gives(import: &Import, pairs: &str) {
    let (found, expected) =
        (settings(import.scenario.as_ref().unwrap()), settings(&scenario(pairs)));
    let differences: Vec<_> =
        found.iter().zip(&expected).filter(|(found, expected)| found != expected).collect();
    assert_eq!(differences, []);
    assert_eq!(
        (import.unusable.len(), import.findings.len()),
        (0, 0),
        "{:?} {:?}",
        import.unusable,
        import.findings
    );
}

const ONE_SERVER_BUILD: &str = "build.spark.driver.memory=4G build.spark.driver.memoryOverhead=2G build.spark.executor.instances=8 \
    build.spark.executor.cores=1 build.spark.executor.memory=5G build.spark.executor.memoryOverhead=2G";

#[test]
fn every_sample_gives_its_inputs() {
    let cases = [
        ("kylin4.properties", format!(
            "{ONE_SERVER_BUILD} kylin.job.max-concurrent-jobs=2 sparder.spark.executor.instances=1 sparder.spark.executor.cores=1 \
             sparder.spark.executor.memory=18G sparder.spark.executor.memoryOverhead=2G")),
        ("kylin5.properties", "version=5 kylin.job.max-concurrent-jobs=4 kylin.engine.driver-memory-maximum=6144 \
             build.spark.driver.memoryOverhead=512 sparder.spark.yarn.am.memory=1G sparder.spark.executor.instances=3 \
             sparder.spark.executor.cores=4 sparder.spark.executor.memory=10G sparder.spark.executor.memoryOverhead=2560".into()),
        ("kylin4-build.log", format!("{ONE_SERVER_BUILD} cuboids=1023 leaf_tasks=42 required_cores=14 source_size=5G")),
        ("kylin5-build.log", "version=5 cuboids=140 leaf_tasks=96 required_cores=32 source_size=6G count_distinct=true \
             build.spark.executor.memory=10G build.spark.executor.memoryOverhead=2G build.spark.executor.cores=5 \
             build.spark.executor.instances=10 build.spark.driver.memory=4G build.spark.driver.cores=1 \
             build.spark.driver.memoryOverhead=512".into()),
        ("spark-defaults.conf", "spark.driver.memory=2g spark.yarn.am.memory=640m spark.executor.instances=6 spark.executor.cores=2 \
             spark.executor.memory=6g spark.memory.offHeap.enabled=true spark.memory.offHeap.size=512m".into()),
        ("yarn-site.xml", "yarn.nodemanager.resource.memory-mb=128000 yarn.nodemanager.resource.cpu-vcores=10 \
             yarn.scheduler.maximum-allocation-mb=128000 yarn.scheduler.maximum-allocation-vcores=10".into()),
        ("capacity-scheduler.xml", "max_am_share=0.1 queue_path=root.default".into()),
        ("fair-scheduler.xml", "scheduler=fair max_am_share=0.3 queue_share=0.1875 queue_max_share=0.6 queue_max_vcore_share=0.5 queue_path=root.analytics.default".into()),
        ("top.txt", "host_memory=150G observed_memory=64388M observed_nodes=1 observed_executor_memory=5018M".into()),
        ("top-with-commands.txt", "host_memory=150G observed_memory=64388M observed_nodes=1 observed_task_memory=5018M \
             build.spark.executor.memory=8G build.spark.executor.cores=1".into()),
    ];
    for (name, pairs) in cases {
        assert_gives(&samples(&[name]), &pairs);
    }
}

#[test]
fn one_servers_files_combine_in_any_order() {
    let mut names = [
        "top.txt",
        "capacity-scheduler.xml",
        "kylin4.properties",
        "yarn-site.xml",
        "kylin4-build.log",
    ];
    for _ in 0..names.len() {
        names.rotate_left(1);
        let one_node =
            |scenario: Scenario| scenario.with(&[SHEET.cell("nodes").unwrap().at(1.0)]).unwrap();
        let report = one_node(samples(&names).scenario.unwrap()).evaluate();
        assert_eq!(
            ["formula_memory", "yarn_allocated"].map(|id| figure(&report, id)),
            [83 << 10, 78 << 10]
        );
        assert_eq!(report.verdict().outcome, Outcome::Fits);
    }
}

#[test]
fn the_override_file_wins_and_feeds_references() {
    let main = "size=1g\nkylin.engine.spark-conf.spark.executor.memory=${size}\nkylin.engine.spark-conf.spark.executor.cores=2.5";
    let wins = "size=6g\nkylin.engine.spark-conf.spark.executor.cores=3";
    let import =
        read(&[("kylin.properties.override", wins.into()), ("kylin.properties", main.into())]);
    assert_gives(
        &import,
        "build.spark.executor.memory=6G build.spark.executor.cores=3 override_file=true",
    );
}

#[test]
fn a_value_that_its_program_refuses_is_a_finding_and_not_applied() {
    let lines = [
        "kylin.engine.spark-conf.spark.executor.memory=1.5g",
        "kylin.engine.spark-conf.spark.executor.memory=4g # enough",
        "kylin.engine.spark-conf.spark.executor.memory=4294967296",
        "kylin.engine.spark-conf.spark.executor.memory=\"4g\"",
        "kylin.engine.driver-memory-base=2G",
        "spark.executor.instances 10k",
        "<property><name>yarn.scheduler.maximum-allocation-mb</name><value>16G</value></property>",
    ];
    for line in lines {
        let import = pasted(line);
        assert_eq!(
            (import.values.len(), import.findings[0].1.name),
            (0, "value_refused"),
            "{line}"
        );
    }
}

#[test]
fn a_switch_that_kylin_misreads_is_false_with_a_warning() {
    let import = pasted("kylin.spark-conf.auto.prior=\"true\"");
    assert_eq!(
        settings(&import.scenario.unwrap()),
        settings(&scenario("kylin.spark-conf.auto.prior=false"))
    );
    assert_eq!(import.findings[0].1.name, "switch_unclear");
}

#[test]
fn an_included_file_is_not_missed_once_it_is_given() {
    let property = "<property name='yarn.scheduler.minimum-allocation-mb' value='512'/>";
    let including = format!("<xi:include href='conf/more.xml'/>{property}");
    assert_eq!(read(&[("yarn-site.xml", including), ("more.xml", property.into())]).unusable, []);
}

#[test]
fn what_cannot_be_used_is_named_with_its_line() {
    let lines = [
        "kylin.engine.spark-conf.spark.executor.memory=${MEMORY}",
        "kylin.engine.spark-conf.spark.executor.memoryoverhead=1g",
        "kylin.engine.spark-conf.spark.dynamicAllocation.enabled=true",
        "kylin.query.spark-conf.spark.yarn.queue=queries",
        "<xi:include href='more.xml'/><property name='yarn.scheduler.minimum-allocation-mb' value='512'/>",
        "Auto set spark conf: spark.executor.instances = 2",
        "Auto set spark conf: {\"spark.executor.memory\":\"10G",
    ];
    for line in lines {
        let import = pasted(&format!("\n{line}"));
        assert_eq!(
            import.unusable.iter().map(|unusable| unusable.origin.line).collect::<Vec<_>>(),
            [2],
            "{line}"
        );
    }
}

fn in_turn(files: &[(&str, &str)]) -> Scenario {
    let read = |base: Scenario, &(name, text): &(&str, &str)| {
        let import = import::read(IMPORTERS, &[import::File::new(name, text)], Some(&base), &[]);
        import.unwrap().scenario.unwrap()
    };
    files.iter().fold(scenario(""), read)
}

#[test]
fn the_override_file_wins_in_either_order_of_pasting() {
    let main = "kylin.env.zookeeper-is-local=true\nkylin.engine.spark-conf.spark.executor.memory=4G\n\
        kylin.engine.spark-conf.spark.executor.cores=2";
    let main = ("kylin.properties", main);
    let wins = ("kylin.properties.override", "kylin.engine.spark-conf.spark.executor.memory=20G");
    let expected =
        scenario("build.spark.executor.memory=20G build.spark.executor.cores=2 override_file=true");
    assert_eq!(in_turn(&[main, wins]), expected);
    assert_eq!(in_turn(&[wins, main]), expected);
}

#[test]
fn a_newer_whole_file_replaces_the_older_and_an_excerpt_adds_to_it() {
    let older = ("", "kylin.server.mode=all\nkylin.engine.spark-conf.spark.executor.cores=2");
    let excerpt = "kylin.engine.spark-conf.spark.executor.memory=6G";
    let whole = format!("kylin.server.mode=all\n{excerpt}");
    assert_eq!(in_turn(&[older, ("", &whole)]), scenario("build.spark.executor.memory=6G"));
    assert_eq!(
        in_turn(&[older, ("", excerpt)]),
        scenario("build.spark.executor.memory=6G build.spark.executor.cores=2")
    );
    let stock = in_turn(&[("", &sample("yarn-site.xml").1), ("yarn-site.xml", "<configuration/>")]);
    assert_eq!(
        stock,
        scenario(
            "yarn.nodemanager.resource.memory-mb=-1 scheduler=capacity hinted=yarn.nodemanager.resource.memory-mb"
        )
    );
}

#[test]
fn what_top_saw_on_one_node_counts_for_nodes_that_are_given_later() {
    let mut seen = samples(&["top.txt", "kylin4.properties"]).scenario.unwrap();
    assert_eq!(figure(&seen.evaluate(), "unused_memory"), (83 << 10) - 64388);
    seen.assign("nodes", "2").unwrap();
    assert_eq!(figure(&seen.evaluate(), "unused_memory"), 0);
}

#[test]
fn other_products_are_named_and_give_no_scenario() {
    let cases = [
        (
            "kylin.storage.url=hbase\nkylin.engine.spark-conf.spark.executor.memory=6G",
            "Kylin 2 or 3",
        ),
        ("kylin.engine.livy-conf.livy-enabled=true", "Kylin 2 or 3"),
        ("kylin.engine.mr.reduce-input-mb=400", "Kylin 2 or 3"),
        ("kylin.engine.spark-conf.spark.master=spark://master:7077", "does not run on YARN"),
        ("spark.master k8s://https://api:443\nspark.executor.memory 4g", "does not run on YARN"),
    ];
    for (text, words) in cases {
        let import = pasted(text);
        let why = import.files[0].problem.as_ref().unwrap().to_string();
        assert!(import.scenario.is_none() && why.contains(words), "{text}: {why}");
    }
    assert_gives(&pasted("kylin.query.spark-conf.spark.master=local[*]"), "query_servers=0");
}

#[test]
fn setenv_is_read_as_the_jvm_reads_it() {
    let flags = |flags: &str| pasted(&format!("export KYLIN_JVM_SETTINGS=\"{flags}\""));
    assert_gives(&flags("-Xmx2g -Xmx6144m"), "server_heap=6G");
    assert_gives(&pasted("export JAVA_VM_XMX=12g"), "server_heap=12G");
    assert_gives(&pasted("export KYLIN_LD_LIBRARY_SETTINGS=-Djava.library.path=/lib"), "");
    for refused in ["-Xmx1.5g", "-Xmx16", "-Xms8g -Xmx4g"] {
        assert_eq!(flags(refused).scenario.unwrap().evaluate().outcome(), Outcome::DoesNotFit);
    }
}

#[test]
fn top_suggests_a_smaller_executor() {
    let with_commands = samples(&["top-with-commands.txt"]);
    assert!(has(&with_commands.scenario.unwrap().evaluate(), "executor_oversized"));
    let (_, text) = sample("top.txt");
    for text in [text.clone(), text.replace('.', ",")] {
        assert_eq!(
            pasted(&text).observations[0].text.to_string(),
            "8 similar Java processes, probably executors, map about 10.1 GiB each and hold at most 4.9 GiB; a heap of 5 GiB is worth a try."
        );
    }
    let guessed = samples(&["top.txt", "kylin4.properties"]).scenario.unwrap();
    assert!(guessed.has_mark(SHEET.cell("observed_executor_memory").unwrap(), Mark::Assumed));
}

#[test]
fn exports_read_back_to_the_same_settings() {
    let rng = &mut Rng::with_seed(7);
    let extras = [
        "version=5 server_heap=12G",
        "server_heap=6G spark.executor.cores=2 build.spark.yarn.queue=bi.kylin",
        "kylin.spark-conf.auto.prior=false",
    ];
    for number in 0..24 {
        let hardware = draw::installation(rng);
        let Some(advised) = recommended(&scenario(&format!("{hardware} {}", extras[number % 3])))
        else {
            continue;
        };
        let files: Vec<_> = (ADVISER.export)(&advised)
            .into_iter()
            .map(|snippet| import::File::new(snippet.file_name, snippet.body))
            .collect();
        let base = scenario(&format!("{hardware} version={}", if number % 3 == 0 { 5 } else { 4 }));
        let import = import::read(IMPORTERS, &files, Some(&base), &[]).unwrap();
        assert_eq!((import.unusable.len(), import.findings.len()), (0, 0));
        assert_eq!(settings(&import.scenario.unwrap()), settings(&advised));
    }
}

#[test]
fn passwords_and_host_names_are_never_kept() {
    let properties = "kylin.metadata.url=kylin@jdbc,url=jdbc:mysql://db1.example.com/kylin,password=hunter2\n\
        kylin.engine.spark-conf.spark.hadoop.fs.s3a.secret.key=hunter2\nkylin.engine.spark-conf.spark.executor.memory=hunter2\n\
        kylin.engine.executor-instance-strategy=100,2,hunter2\nkylin.engine.spark-conf.spark.executor.cores=2";
    let import = read(&[("kylin.properties", properties.into()), sample("yarn-site.xml")]);
    let scenario = import.scenario.as_ref().unwrap();
    let everything =
        format!("{import:?} {} {:?}", link::write(scenario, None), (ADVISER.export)(scenario));
    assert!(!everything.contains("hunter2") && !everything.contains("example.com"));
}

#[test]
fn messages_name_their_limit_and_carry_their_numbers() {
    for line in sample("messages.tsv").1.lines() {
        let [id, numbers, message] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let found = pasted(&message.replace("\\n", "\n")).diagnoses;
        assert_eq!(
            found.iter().map(|diagnosis| diagnosis.id()).collect::<Vec<_>>(),
            [id],
            "{message}"
        );
        let carried: Vec<String> =
            found[0].incident.numbers.iter().map(ToString::to_string).collect();
        assert_eq!(carried.join(", "), numbers, "{message}");
    }
}

#[test]
fn a_refusal_fills_the_sheet_and_a_routine_line_is_harmless() {
    let refusal = pasted(
        "Required executor memory (20480+2048 MB) is above the max threshold (12288 MB) of this cluster!",
    );
    let report = refusal.scenario.unwrap().evaluate();
    assert_eq!(
        ["executor_request", "largest_container"].map(|id| figure(&report, id)),
        [22528, 12288]
    );
    assert!(
        samples(&["kylin4-build.log"])
            .diagnoses
            .iter()
            .all(|found| found.incident.kind.cause == Cause::Harmless)
    );
}

#[test]
fn cut_and_shuffled_samples_never_panic() {
    let rng = &mut Rng::with_seed(8);
    let mut paths: Vec<_> =
        std::fs::read_dir(SAMPLES).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let text = std::fs::read_to_string(path).unwrap();
        for _ in 0..12 {
            let mut lines: Vec<&str> =
                text.lines().map(|line| &line[..line.len().min(rng.usize(..400))]).collect();
            rng.shuffle(&mut lines);
            for damaged in [&text[..rng.usize(..text.len())], &lines.join("\n")] {
                let import = pasted(damaged);
                let evaluated = import.scenario.map(|scenario| scenario.evaluate());
                assert!(
                    evaluated.is_some()
                        || import.files[0].problem.is_some()
                        || !import.diagnoses.is_empty()
                );
            }
        }
    }
}
