use crate::{assert_gives, assert_says};

#[test]
fn common_keys_are_read() {
    let values = "replicaCount: 3\nimage: apacheignite/ignite:2.16.0\njvmOpts: \"-Xms4g -Xmx4g\"\n\
                  resources:\n  limits: {cpu: \"2\", memory: 4Gi}\n";
    assert_gives(values, "ignite", "nodes=3 heap=4G host_memory=4G version=2.16");
}

#[test]
fn a_subchart_is_told_from_its_neighbours() {
    let values = "\
zookeeper: {replicaCount: 5, resources: {limits: {memory: 1Gi}}}
ignite:
  image: {repository: apacheignite/ignite, tag: 2.7.6}
  server: {replicas: 2, resources: {limits: {memory: 9Gi}}}
  env: {JVM_OPTS: -Xmx2g}
  metrics: {image: jmx-exporter, resources: {limits: {memory: 100Mi}}}
";
    let import = assert_gives(values, "ignite", "nodes=2 heap=2G host_memory=9G version=");
    assert_says(&import, "Ignite 2.7");
}

#[test]
fn the_drill_charts_memory_is_the_process_cap() {
    let values = "drill:\n  count: 2\n  memory: 5Gi\n  cpu: 500m\n  image: example/drill:1.17.0\n";
    assert_gives(values, "drill", "nodes=2 DRILLBIT_MAX_PROC_MEM=5G host_memory= cores=");
    assert_says(&assert_gives(&values.replace("5Gi", "4096Mi"), "drill", ""), "for gigabytes");
}
