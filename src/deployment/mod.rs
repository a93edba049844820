//! Files that say how an engine is deployed, read once for all engines: Kubernetes manifests, Helm
//! values and Compose files, and what kubectl, the kernel and a crashed JVM report.
//!
//! Every one of them comes down to [`Container`]s. Each engine's `import/deployment.rs` picks its
//! own from them, and its `advice/deployment.rs` writes a [`patch::Patch`].

mod compose;
mod container;
mod crash;
mod describe;
mod documents;
mod helm;
mod kubernetes;
mod margins;
pub mod patch;
mod product;
mod template;
mod units;

use std::ops::Range;

pub use container::{Container, Form, Image};
pub use crash::Exhaustion;
pub use product::{Evidence, Product};
pub use template::field;
pub use units::{Unreadable, total};

use crate::formats::yaml::{MOST_NODES, Node};
use crate::text;
use crate::text::Text;

#[derive(Debug, Default)]
pub struct Deployment {
    pub containers: Vec<Container>,
    /// Objects of one engine's own tools, which its reader takes apart.
    pub objects: Vec<(Object, Node)>,
    /// The parts of the text that all this came from, in order. No other reader should see them:
    /// they hold Secrets, and other containers' settings.
    pub ranges: Vec<Range<usize>>,
    /// What could not be read, each with its line.
    pub problems: Vec<(usize, Text)>,
    /// The YAML nodes read so far.
    parsed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    MemsqlCluster,
    /// The cluster file of `sdb-deploy`.
    SdbDeploy,
    Emr,
    Ambari,
}

impl Deployment {
    /// Whatever else the text holds is passed over.
    pub fn read(text: &str) -> Self {
        let mut deployment = Self::default();
        if documents::is_other_json(text) {
            return deployment;
        }
        if let Some((range, process)) = crash::error_file(text) {
            deployment.ranges.push(range);
            deployment.containers.push(process);
            return deployment;
        }
        let mut manifests = Vec::new();
        for (position, part) in documents::find(text).into_iter().enumerate() {
            if position == documents::MOST_DOCUMENTS || deployment.parsed > MOST_NODES {
                let why = text!(
                    "The file is not read from here on. Cut it down to the engine's objects."
                );
                deployment.problems.insert(0, (part.line, why));
                deployment.ranges.push(part.range.start..text.len());
                break;
            }
            if deployment.take(&part, &mut manifests) {
                deployment.ranges.push(part.range);
            }
        }
        deployment.containers.extend(kubernetes::containers(&manifests));
        deployment.containers.extend(crash::killed_container(text));
        deployment
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.containers.is_empty()
    }

    /// Whether the part is a deployment's.
    fn take(&mut self, part: &documents::Part<'_>, manifests: &mut Vec<Node>) -> bool {
        if describe::is_output(part.text) {
            self.containers.extend(describe::containers(part.text, part.line));
            return true;
        }
        let root = match part.parse() {
            Ok(root) => root,
            Err(why) => {
                self.problems.extend(part.is_surely_one().then_some((part.line, why)));
                return part.is_surely_one();
            }
        };
        self.parsed += root.size();
        // A loop makes the number of hosts or services anyone's guess.
        if let Some(problem) =
            template::first_loop(part).filter(|_| !kubernetes::is_manifest(&root))
        {
            self.problems.push(problem);
            return true;
        }
        let known = self.containers.len() + self.objects.len() + manifests.len();
        for node in kubernetes::unlisted(&root) {
            if let Some(object) = Object::of(node) {
                self.objects.push((object, node.clone()));
            } else if kubernetes::is_manifest(node) {
                manifests.push(node.clone());
            } else if let Some(services) = compose::services(node) {
                self.containers.extend(compose::containers(services, &mut self.problems));
            } else {
                self.containers.extend(helm::containers(node));
            }
        }
        let is_taken = self.containers.len() + self.objects.len() + manifests.len() > known;
        self.problems.extend(template::first_condition(part).filter(|_| is_taken));
        is_taken
    }

    pub fn objects(&self, wanted: Object) -> impl Iterator<Item = &Node> {
        self.objects.iter().filter(move |(object, _)| *object == wanted).map(|(_, node)| node)
    }

    /// The containers that run a product. One that only its name suggests gives way to better ones.
    pub fn running(&self, product: Product) -> Vec<&Container> {
        let running = || self.containers.iter().filter(|it| it.product == Some(product));
        let has_better = running().any(|it| it.evidence > Evidence::Name);
        let is_good =
            |it: &&Container| !has_better || it.evidence > Evidence::Name || !it.is_whole();
        running().filter(is_good).collect()
    }

    /// Services, roles and other programs, which come in one folder with an engine's manifests.
    pub fn is_incidental(&self) -> bool {
        !self.ranges.is_empty() && self.problems.is_empty() && !self.names_an_engine()
    }

    fn names_an_engine(&self) -> bool {
        self.containers.iter().any(Container::is_engine) || !self.objects.is_empty()
    }

    /// Containers that could be any engine's, in a text that shows none.
    pub fn nameless(&self) -> Vec<&Container> {
        let names_one = self.names_an_engine();
        let could_be = |it: &&Container| !names_one && it.product.is_none() && it.says_anything();
        self.containers.iter().filter(could_be).collect()
    }
}

impl Object {
    fn of(node: &Node) -> Option<Self> {
        let is_sdb_host =
            |host: &Node| host.items_at("nodes").iter().any(|it| it.get("role").is_some());
        if node.text_at("kind") == "MemsqlCluster"
            || node.any(&["spec.leafSpec", "leafSpec"]).is_some()
        {
            Some(Self::MemsqlCluster)
        } else if node.items_at("hosts").iter().any(is_sdb_host) {
            Some(Self::SdbDeploy)
        } else if node.get("apiVersion").is_some() {
            None
        } else if holds_key(node, &["Classification", "InstanceGroups", "CoreInstanceGroup"]) {
            Some(Self::Emr)
        } else {
            let is_ambaris = holds_key(node, &["Blueprints", "host_groups", "yarn-site"]);
            is_ambaris.then_some(Self::Ambari)
        }
    }
}

fn holds_key(node: &Node, keys: &[&str]) -> bool {
    let is_wanted = |key: &str| keys.iter().any(|wanted| wanted.eq_ignore_ascii_case(key));
    node.entries().any(|(key, _)| is_wanted(key)) || node.children().any(|it| holds_key(it, keys))
}
