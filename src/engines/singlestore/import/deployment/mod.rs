//! A cluster as it is deployed: by the Kubernetes Operator, by `sdb-deploy`, or in one container.

mod operator;
mod toolbox;

use super::STATE;
use super::variables::{Listed, take_all};
use crate::deployment::{Container, Object, Product, field};
use crate::engines::singlestore::inputs::cluster::{
    AGGREGATORS, AGGREGATORS_PER_HOST, LEAVES, LEAVES_PER_HOST,
};
use crate::engines::singlestore::inputs::variables::Node;
use crate::formats::{Field, Setting, yaml};
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::Scope;

pub const OPERATOR: Reader = Reader {
    kind: "MemsqlCluster",
    command: "kubectl get memsqlcluster,deployment -o yaml",
    precedence: STATE,
    recognise: |source| Match::sure_if(operator::is_in(source)),
    read: operator::read,
};

pub const TOOLBOX: Reader = Reader {
    kind: "sdb-deploy cluster file",
    command: "sdb-deploy generate-cluster-file",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(source.deployment().objects(Object::SdbDeploy).next().is_some())
    },
    read: toolbox::read,
};

pub const CONTAINERS: Reader = Reader {
    kind: "Kubernetes, Helm or Compose",
    command: "kubectl describe pod -l app.kubernetes.io/component=leaf",
    precedence: STATE,
    recognise: |source| source.runs(Product::SingleStore),
    read: read_containers,
};

/// These run a master and a leaf in one container.
const ALL_IN_ONE: [&str; 3] = ["singlestoredb-dev", "cluster-in-a-box", "quickstart"];
const VARIABLE_PREFIX: &str = "SINGLESTORE_SET_GLOBAL_";

fn read_containers(_: &Source<'_>, reading: &mut Reading<'_>) {
    let deployment = reading.source().deployment();
    let mut nodes = deployment.running(Product::SingleStore);
    if nodes.is_empty() {
        nodes = deployment.nameless();
    }
    nodes.retain(|it| is_all_in_one(it) || !(it.is_called("master") || it.is_called("agg")));
    for container in reading.take_nodes(nodes) {
        if is_all_in_one(container) {
            for input in [&AGGREGATORS, &LEAVES, &AGGREGATORS_PER_HOST, &LEAVES_PER_HOST] {
                reading.put(Scope::TOP.change(input, 1), container.line);
            }
        }
        let mut variables = Variables::default();
        for Setting { key, value } in container.variables.iter() {
            if let Some(name) = key.strip_prefix(VARIABLE_PREFIX) {
                variables.set(&Node::ALL, name, value);
            }
        }
        variables.take(reading);
    }
}

fn is_all_in_one(container: &Container) -> bool {
    ALL_IN_ONE.iter().any(|image| container.is_from(image))
}

/// Engine variables, each with the kind of node that has it.
#[derive(Default)]
struct Variables(Vec<(Node, String, Field)>);

impl Variables {
    fn set(&mut self, nodes: &[Node], name: &str, value: &Field) {
        let name = name.to_ascii_lowercase().replace('-', "_");
        self.0.extend(nodes.iter().map(|&node| (node, name.clone(), value.clone())));
    }

    /// A patch removes a variable with `null`.
    fn set_all<'n>(
        &mut self,
        node: Node,
        entries: impl Iterator<Item = (&'n str, &'n yaml::Node)>,
    ) {
        for (name, value) in entries {
            self.set(&[node], name, &field(value).unwrap_or(Field::new("DEFAULT", value.line)));
        }
    }

    fn take(&self, reading: &mut Reading<'_>) {
        let rows = self.0.iter().map(|(node, name, value)| Listed {
            name,
            value,
            node: Some(*node),
            id: "",
        });
        take_all(&rows.collect::<Vec<_>>(), false, reading);
    }
}
