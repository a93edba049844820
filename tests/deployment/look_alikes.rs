use crate::support::paste;
use crate::{assert_gives, assert_says, stateful_set};

#[test]
fn other_products_are_named_and_get_no_scenario() {
    let quota = r#"<bean class="org.apache.ignite.configuration.SqlConfiguration">
        <property name="sqlGlobalMemoryQuota" value="700M"/></bean>"#;
    let cases = [
        (stateful_set("apacheignite/ignite:3.0.0", "args: []"), "Ignite 3"),
        (
            "JVM_MAX_MEM=\"12g\"\nIGNITE3_EXTRA_JVM_ARGS=\n".into(),
            "Ignite 3, with a heap of 12 GiB",
        ),
        (
            "ignite {\n  network { nodeFinder.netClusterNodes = [\"a:3344\"] }\n}\n".into(),
            "Ignite 3",
        ),
        (
            stateful_set("gridgain/community:8.9.1", "env: [{name: OPTION_LIBS, value: a}]"),
            "GridGain 8",
        ),
        (quota.into(), "GridGain 8"),
        ("replicaCount: 3\nimage: {repository: gridgain/gridgain9}\n".into(), "GridGain 9"),
        (stateful_set("apachekylin/apache-kylin-standalone:3.1.0", "args: []"), "Kylin 3"),
    ];
    for (text, product) in cases {
        let import = paste(&[&text], None);
        assert_eq!(import.scenario, None, "{text}");
        assert_says(&import, product);
    }
}

#[test]
fn a_third_node_or_a_comment_is_no_other_product() {
    let compose = "services:\n  ignite3: {image: \"apacheignite/ignite:2.16.0\"}\n";
    assert_gives(compose, "ignite", "version=2.16");
    assert_gives(
        "# not IGNITE3_EXTRA_JVM_ARGS\nIGNITE_HOME=/a\nJVM_OPTS=-Xmx2g\n",
        "ignite",
        "heap=2G",
    );
}
