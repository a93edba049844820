use crate::support::paste;
use crate::{assert_gives, assert_says};

fn service(more: &str) -> String {
    format!("services:\n  db:\n    image: apacheignite/ignite:2.17.0\n{more}")
}

#[test]
fn anchors_and_merges_make_several_nodes() {
    let text = "\
x-node: &node
  image: apacheignite/ignite:2.17.0
  mem_limit: 2g
  environment: &variables
    JVM_OPTS: -Xmx${HEAP:-3g} -Dpassword=${PASSWORD}
services:
  zookeeper: {image: zookeeper, mem_limit: 256m}
  one: &large
    mem_limit: 8G
    <<: *node
  two: *large
  three:
    extends: {service: one}
    scale: 2
";
    assert_gives(text, "ignite", "nodes=4 host_memory=8G heap=3G");
}

#[test]
fn both_spellings_are_read_and_must_agree() {
    let deploy = "    deploy: {replicas: 5, resources: {limits: {memory: 1.5g}}}\n";
    assert_gives(&service(deploy), "ignite", "nodes=5 host_memory=1536M");
    assert_gives(
        &service(&format!("{deploy}    mem_limit: 1536m\n")),
        "ignite",
        "host_memory=1536M",
    );
    let differing = service(&format!("{deploy}    mem_limit: 2g\n"));
    assert_says(&assert_gives(&differing, "ignite", "host_memory="), "Compose refuses");
    assert_says(&paste(&[&service("    mem_limit: 2Gi\n")], None), "Compose refuses");
}

#[test]
fn of_nodes_that_differ_the_smallest_counts() {
    let other = "    mem_limit: 8g\n  db2: {image: apacheignite/ignite, mem_limit: 4g}\n";
    let import = assert_gives(&service(other), "ignite", "nodes=2 host_memory=4G");
    assert_eq!(import.choices[0].options.len(), 2);
}

#[test]
fn flags_that_the_image_does_not_read_are_named() {
    let import =
        assert_gives(&service("    environment: [JAVA_OPTS=-Xmx8g]\n"), "ignite", "heap=1G");
    assert_says(&import, "no effect");
}

#[test]
fn the_first_version_of_the_format_has_no_heading() {
    assert_gives(
        "grid:\n  image: apacheignite/ignite\n  mem_limit: 500m\n",
        "ignite",
        "host_memory=500M",
    );
}
