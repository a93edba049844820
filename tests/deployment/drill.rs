use crate::support::paste;
use crate::{assert_gives, assert_holds, assert_says, stateful_set};

fn service(command: &str, variable: &str) -> String {
    format!(
        "services:\n  a:\n    image: apache/drill\n    {command}\n    environment: [{variable}]\n"
    )
}

#[test]
fn the_image_has_its_sizes_whatever_the_limit() {
    let manifest =
        stateful_set("apache/drill:1.21.2", "resources: {limits: {memory: 6Gi, cpu: 2500m}}");
    assert_gives(&manifest, "drill", "nodes=3 cores=3 host_memory=6G direct_memory=8G");
}

#[test]
fn only_the_start_script_reads_the_cap_and_only_by_its_name() {
    let script = "entrypoint: /opt/drill/bin/drillbit.sh run";
    assert_gives(&service(script, "DRILLBIT_MAX_PROC_MEM=8G"), "drill", "DRILLBIT_MAX_PROC_MEM=8G");
    let misspelled =
        assert_gives(&service(script, "DRILL_MAX_PROC_MEM=8G"), "drill", "DRILLBIT_MAX_PROC_MEM=");
    assert_says(&misspelled, "Nothing reads");
    let embedded =
        assert_gives(&service("", "DRILLBIT_MAX_PROC_MEM=8G"), "drill", "DRILLBIT_MAX_PROC_MEM=");
    assert_says(&embedded, "embedded");
}

#[test]
fn drill_on_yarn_gives_its_container_and_its_defaults() {
    let file = "drill.yarn: {\n  drillbit: {\n    heap: \"6G\"\n    max-direct-memory: \"20G\"\n    \
                memory-mb: 28672\n    vcores: 8\n  }\n  # cluster: [ { count: 9 } ]\n  cluster: [\n    \
                { name: \"a\", count: 5 }\n    { name: \"b\"\n count: 2 }\n  ]\n}\n";
    assert_gives(file, "drill", "DRILL_HEAP=6G direct_memory=20G host_memory=28G cores=8 nodes=7");
    assert_gives("drill.yarn.app-name: x\n", "drill", "direct_memory=8G host_memory=14G nodes=");
}

#[test]
fn a_script_beats_the_container_only_where_it_assigns_outright() {
    let container = service("command: drillbit.sh", "DRILL_HEAP=6G, DRILL_MAX_DIRECT_MEMORY=20G");
    let script = "export DRILL_HEAP=${DRILL_HEAP:-\"4G\"}\nexport DRILL_MAX_DIRECT_MEMORY=9G\n";
    for files in [[&*container, script], [script, &*container]] {
        assert_holds(&paste(&files, None), "drill", "DRILL_HEAP=6G direct_memory=9G");
    }
    let capped = service("command: drillbit.sh", "DRILLBIT_MAX_PROC_MEM=30G");
    let import = paste(&[&capped, "export DRILL_HEAP=2G\n"], None);
    assert_holds(&import, "drill", "DRILL_HEAP=2G DRILLBIT_MAX_PROC_MEM=30G direct_memory=");
}
