use crate::support::paste;
use crate::{assert_gives, assert_holds, assert_says, stateful_set};

const HEAD: &str = "apiVersion: memsql.com/v1alpha1\nkind: MemsqlCluster\nmetadata: {name: a}\n";
const BY_HEIGHT: &str = "spec:\n  license: hunter2\n  redundancyLevel: 2\n  \
                         aggregatorSpec: {count: 3, height: 0.5}\n  leafSpec: {count: 4, height: 2}\n";

#[test]
fn leaves_are_counted_by_group_and_sized_by_height() {
    let cluster = format!("{HEAD}{BY_HEIGHT}");
    let wanted = "aggregators=3 leaves=8 redundancy_level=2 cores=16 host_memory=64G";
    assert_says(&assert_gives(&cluster, "singlestore", wanted), "Operator's flags");

    let flags = r#"args: [--cores-per-unit, "4", --memory-per-unit=8]"#;
    let operator = stateful_set("singlestore/operator:3.1", flags);
    for files in [[&*cluster, &*operator], [&*operator, &*cluster]] {
        assert_holds(&paste(&files, None), "singlestore", "leaves=8 cores=8 host_memory=16G");
    }
}

#[test]
fn the_newer_form_gives_limits_and_each_roles_variables() {
    let spec = "\
spec:
  redundancyLevel: 1
  globalVariables: {maximum_memory: \"9000\", workload_management_max_queue_depth: \"250\"}
  masterAggregatorSpec: {count: 1}
  childAggregatorSpec: {count: 2}
  leafSpec:
    count: 3
    cores: 4
    coresLimit: 8
    memoryMB: 32768
    memoryLimitMB: 65536
    globalVariables: {maximum_memory: \"51200\"}
";
    let wanted = "aggregators=3 leaves=3 cores=8 host_memory=64G maximum_memory=50G \
                  workload_management_max_queue_depth=250";
    assert_gives(&format!("{HEAD}{spec}"), "singlestore", wanted);
}

#[test]
fn a_cluster_file_gives_the_nodes_of_each_host() {
    let file = "\
license: hunter2
high_availability: true
hosts:
- hostname: hunter2
  nodes:
  - role: Master
- nodes: &pair
  - {role: Leaf, config: {port: 3306, password: hunter2, variables: {maximum_memory: 20480}}}
  - {role: Leaf, config: {port: 3307}}
- nodes: *pair
";
    let wanted = "aggregators=1 leaves=4 leaves_per_host=2 redundancy_level=2 maximum_memory=20G host_memory=";
    assert_gives(file, "singlestore", wanted);
}

#[test]
fn the_development_image_is_two_nodes_in_one_container() {
    let file = "services:\n  db:\n    image: ghcr.io/singlestore-labs/singlestoredb-dev\n    mem_limit: 8g\n    \
                environment: {SINGLESTORE_SET_GLOBAL_MAXIMUM_MEMORY: 6144}\n";
    let wanted = "leaves=1 aggregators=1 aggregators_per_host=1 host_memory=8G maximum_memory=6G \
                  aggregator.maximum_memory=6G";
    assert_gives(file, "singlestore", wanted);
}

#[test]
fn hosts_in_a_templates_loop_are_not_counted() {
    let template = "hosts:\n{% for host in leaves %}\n- nodes:\n  - role: Leaf\n{% endfor %}\n";
    let import = paste(&[template], None);
    assert_eq!(import.values, []);
    assert_says(&import, "template");
}
