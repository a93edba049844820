use crate::{assert_gives, assert_says};

const NODE: &str = "yarn.nodemanager.resource.memory-mb";
const LARGEST: &str = "yarn.scheduler.maximum-allocation-mb";

#[test]
fn an_emr_request_gives_its_workers_and_their_settings() {
    let site = |size| {
        format!(r#"[{{"Classification": "yarn-site", "Properties": {{"{NODE}": "{size}"}}}}]"#)
    };
    let request = format!(
        r#"{{"Instances": {{"InstanceGroups": [
            {{"InstanceRole": "MASTER", "InstanceCount": 1, "Configurations": {}}},
            {{"InstanceRole": "CORE", "InstanceCount": 4}},
            {{"InstanceRole": "TASK", "InstanceCount": 2}}]}},
          "Configurations": {}}}"#,
        site(1024),
        site(24576)
    );
    let import = assert_gives(&request, "kylin", &format!("nodes=6 {NODE}=24G {LARGEST}=24G"));
    assert_says(&import, "instance type");
    assert_gives(&site(12288), "kylin", &format!("nodes= {NODE}=12G"));
}

#[test]
fn cloudformation_has_its_own_names() {
    let template = "\
Resources:
  Cluster:
    Properties:
      Instances:
        MasterInstanceGroup: {InstanceCount: 1}
        CoreInstanceGroup: {InstanceCount: 3, InstanceType: !Ref Machine}
      Configurations:
        - Classification: spark-defaults
          ConfigurationProperties: {spark.executor.memory: 6g}
";
    assert_gives(template, "kylin", "nodes=3 spark.executor.memory=6G");
}

#[test]
fn a_blueprint_counts_only_a_fixed_number_of_node_managers() {
    let blueprint = |count: &str| {
        format!(
            r#"{{"configurations": [{{"yarn-site": {{"properties": {{"{NODE}": "57344", "{LARGEST}": "28672"}}}}}}],
              "host_groups": [{{"components": [{{"name": "NAMENODE"}}], "cardinality": "1"}},
                {{"components": [{{"name": "NODEMANAGER"}}], "cardinality": "{count}"}}],
              "Blueprints": {{"stack_name": "HDP"}}}}"#
        )
    };
    assert_gives(&blueprint("7"), "kylin", &format!("nodes=7 {NODE}=56G {LARGEST}=28G"));
    assert_gives(&blueprint("1+"), "kylin", "nodes=");
}

#[test]
fn docker_hadoops_variables_are_decoded() {
    let variable = "YARN_CONF_yarn_nodemanager_resource_memory___mb=49152";
    let file = format!("{variable}\nMAPRED_CONF_mapreduce_reduce_java_opts=-Xmx5120m\n");
    assert_gives(&file, "kylin", &format!("{NODE}=48G"));
    let worker = format!("{{image: example/hadoop-nodemanager:2.0, environment: [{variable}]}}");
    let compose =
        format!("services:\n  a: {worker}\n  b: {worker}\n  c: {{image: hadoop-namenode}}\n");
    assert_gives(&compose, "kylin", &format!("nodes=2 {NODE}=48G"));
}
