use headroom::engines::ignite;
use headroom::import::Import;
use headroom::sheet::Scenario;

use crate::support::{finding, paste};
use crate::{assert_gives, assert_holds, assert_says, stateful_set};

pub const GRID: &str = include_str!("samples/grid.yaml");
const IGNITE: &str = "apacheignite/ignite:2.17.0";

fn limited_to(memory: &str) -> Import {
    paste(&[&stateful_set(IGNITE, &format!("resources: {{limits: {{memory: {memory}}}}}"))], None)
}

fn with_options(options: &str) -> String {
    let env = format!("env: [{{name: JVM_OPTS, value: \"{options}\"}}]");
    stateful_set(IGNITE, &format!("{env}, resources: {{limits: {{memory: 8Gi}}}}"))
}

#[test]
fn the_engines_container_is_read_among_sidecars_secrets_and_config_maps() {
    let wanted = "nodes=4 host_memory=12G heap=5G version=2.16 java=11 globalMemoryQuota=2G";
    let import = assert_gives(GRID, "ignite", wanted);
    let line_of =
        |key: &str| import.values.iter().find(|it| it.cell.key() == key).unwrap().origin.line;
    assert_eq!((line_of("host_memory"), line_of("globalMemoryQuota")), (60, 23));
    assert_eq!(import.unusable, []);
}

#[test]
fn a_heap_above_the_pods_limit_does_not_fit() {
    let import =
        assert_gives(&with_options("-Xms12g -Xmx12g"), "ignite", "heap=12G host_memory=8G");
    assert!(finding(&import.scenario.unwrap().evaluate(), "host_exceeded").is_some());
}

#[test]
fn quantities_are_read_as_kubernetes_reads_them() {
    let sizes = [("1.5Gi", "1536M"), (".5Gi", "512M"), ("8G", "7812500K"), ("1e9", "1000000000B")];
    for (written, size) in sizes {
        assert_holds(&limited_to(written), "ignite", &format!("host_memory={size}"));
    }
    assert_says(&limited_to("8G"), "7.45 GiB");
    for refused in ["8g", "8GB", "8GiB", "1K"] {
        assert_says(&limited_to(refused), "Kubernetes refuses");
    }
    assert_says(&limited_to("500m"), "thousandths of a byte");
}

#[test]
fn a_request_is_no_limit() {
    let requested = stateful_set(IGNITE, "resources: {requests: {memory: 8Gi}}");
    assert_says(&assert_gives(&requested, "ignite", "nodes=3 host_memory="), "no limit");
}

#[test]
fn the_heap_is_the_images_or_the_jvms_own() {
    assert_gives(&with_options(""), "ignite", "heap=1G");
    assert_gives(
        &with_options("-Djava.net.preferIPv4Stack=true"),
        "ignite",
        "heap=2G heap_share=0.25",
    );
    assert_gives(&with_options("-XX:MaxRAMPercentage=75.0"), "ignite", "heap=6G heap_share=0.75");
    assert_gives(&with_options("-Xms1g"), "ignite", "heap=2G");
    assert_gives(&with_options("-Xms3g"), "ignite", "heap=3G");
}

#[test]
fn variables_from_elsewhere_leave_the_heap_open() {
    let from_secret = "env: [{name: JVM_OPTS, valueFrom: {secretKeyRef: {name: a, key: b}}}]";
    assert_says(&assert_gives(&stateful_set(IGNITE, from_secret), "ignite", "heap="), "elsewhere");
    assert_gives(&stateful_set(IGNITE, "envFrom: [{secretRef: {name: a}}]"), "ignite", "heap=");
}

#[test]
fn a_list_counts_a_workloads_pods_once_and_may_be_json() {
    let pod = r#"{"containers": [{"name": "a", "image": "apache/drill", "resources": {"limits": {"cpu": "500m"}}}]}"#;
    let owned = format!(
        r#"{{"apiVersion": "v1", "kind": "Pod", "metadata": {{"ownerReferences": [1]}}, "spec": {pod}}}"#
    );
    let set = format!(
        r#"{{"apiVersion": "apps/v1", "kind": "StatefulSet", "spec": {{"replicas": 5, "template": {{"spec": {pod}}}}}}}"#
    );
    let list = |items: &str| {
        format!("{{\n\t\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [{items}]}}")
    };
    assert_gives(&list(&format!("{owned}, {owned}, {set}")), "drill", "nodes=5 cores=1");
    assert_gives(&list(&format!("{owned}, {owned}")), "drill", "nodes=2");
    assert_gives(&list(&owned), "drill", "nodes=");
}

#[test]
fn clients_are_not_nodes() {
    let client = with_options("-Xmx1g").replace("name: grid", "name: grid-client");
    assert_gives(&format!("{client}---\n{}", with_options("-Xmx3g")), "ignite", "nodes=3 heap=3G");
}

#[test]
fn a_manifest_is_read_among_other_text_in_any_order() {
    let error = "java.lang.OutOfMemoryError: Java heap space\n\tat a.B.c(B.java:1)\n";
    let manifest = with_options("-Xmx3g");
    for text in [format!("{manifest}{error}"), format!("{error}```yaml\n{manifest}```\n")] {
        let import = assert_gives(&text, "ignite", "nodes=3 heap=3G");
        assert_eq!(import.diagnoses.len(), 1);
    }
}

#[test]
fn a_container_that_names_no_engine_is_assumed_to_be_the_open_sheets() {
    let nameless = stateful_set("example.org/thing:1", "resources: {limits: {memory: 6Gi}}");
    assert_eq!(paste(&[&nameless], None).scenario, None);
    let import = paste(&[&nameless], Some(&Scenario::new(&ignite::SHEET)));
    assert_holds(&import, "ignite", "nodes=3 host_memory=6G");
    assert_says(&import, "Nothing says");
    let database = nameless.replace("example.org/thing", "postgres");
    assert_holds(
        &paste(&[&database], Some(&Scenario::new(&ignite::SHEET))),
        "ignite",
        "host_memory=",
    );
}

#[test]
fn a_template_gives_what_it_spells_out() {
    let template = with_options("-Xmx3g")
        .replace("replicas: 3", "replicas: {{ .Values.count }}\n{{- if .Values.x }}\n{{- end }}");
    let import = assert_gives(&template, "ignite", "heap=3G nodes=");
    assert_says(&import, "helm template");
}

#[test]
fn values_that_kubectl_takes_without_indentation_are_read() {
    let manifest = "\
apiVersion: v1
kind: Pod
spec:
  containers:
  - image: apacheignite/ignite
    args: [
      # It's a comment.
      \"a\"
    ]
    env:
    - name: JVM_OPTS
      value: \"-server
      -Xmx3g\"
    resources: {limits: {memory: 5Gi}}
";
    assert_gives(manifest, "ignite", "heap=3G host_memory=5G");
}

#[test]
fn the_other_manifests_of_a_folder_do_no_harm() {
    let service = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\n";
    let import = paste(&[service, &with_options("-Xmx3g")], None);
    assert_holds(&import, "ignite", "heap=3G");
    assert_eq!(import.files[0].problem, None);
    assert_eq!(paste(&[service], None).scenario, None);
}
