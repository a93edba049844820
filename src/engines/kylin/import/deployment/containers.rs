//! NodeManagers and Kylin servers in containers, and the variables of Hadoop's images.

use super::apply;
use crate::deployment::{Container, Product};
use crate::engines::kylin::import::environment;
use crate::engines::kylin::inputs::{KYLIN_HOST_MEMORY, VERSION};
use crate::formats::{Setting, Settings};
use crate::import::{Match, Reading, Source};
use crate::sheet::Scope;
use crate::text;

/// docker-hadoop spells a key's dots and dashes with underscores.
const ENCODED_PREFIXES: [&str; 2] = ["YARN_CONF_yarn_", "CAPACITY_SCHEDULER_CONF_yarn_"];
/// Apache's own image does not.
const PLAIN_PREFIXES: [&str; 2] = ["YARN-SITE.XML_", "CAPACITY-SCHEDULER.XML_"];

pub fn recognise_variables(source: &Source<'_>) -> Match {
    Match::sure_if(source.deployment().is_empty() && !hadoop_settings(source).0.is_empty())
}

pub fn recognise(source: &Source<'_>) -> Match {
    if source.deployment().is_empty() {
        return Match::No;
    }
    let runs = |product| source.runs(product) == Match::Sure;
    match runs(Product::NodeManager)
        || runs(Product::Kylin)
        || !hadoop_settings(source).0.is_empty()
    {
        true => Match::Sure,
        false => Match::possible_if(source.deployment().is_incidental()),
    }
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let deployment = reading.source().deployment();
    reading.take_nodes(deployment.running(Product::NodeManager));
    for server in deployment.running(Product::Kylin) {
        read_server(server, reading);
    }
    apply(&hadoop_settings(source), reading);
}

fn read_server<'a>(server: &'a Container, reading: &mut Reading<'a>) {
    let image = server.image.as_ref().filter(|_| server.is_from("apachekylin/"));
    match image.and_then(|image| Some((image.version()?.0, &image.tag))) {
        Some((major @ (2 | 3), _)) => {
            return reading.not_covered(text!(
                "This is Kylin {}, going by its image. The sheet describes Kylin 4 and 5 and does not cover it.",
                major
            ));
        }
        Some((major, tag)) => {
            reading.set(Scope::TOP.cell(&VERSION.spec), &tag.with_text(major.to_string()));
        }
        None => {}
    }
    // This image holds Hadoop too, so it is the cluster's one node.
    if server.is_from("standalone") {
        reading.take_nodes(vec![server]);
    } else {
        reading.take_memory(server, &KYLIN_HOST_MEMORY.spec, &None);
    }
    environment::apply(&server.variables, server.command.as_ref(), reading);
}

/// From a file of variables, or from containers. A NodeManager's own come last, and so win.
fn hadoop_settings(source: &Source<'_>) -> Settings {
    let text = source.bare_text();
    let may_have_any =
        !text.starts_with('{') && (text.contains("_CONF_yarn_") || text.contains(".XML_yarn."));
    let files = may_have_any.then(|| [source.properties(), source.shell()]).into_iter().flatten();
    let mut containers: Vec<_> = source.deployment().containers.iter().collect();
    containers.sort_by_key(|container| container.product == Some(Product::NodeManager));
    let variables = files.chain(containers.iter().map(|it| &it.variables)).flat_map(Settings::iter);
    let decode = |it: &Setting| Some(Setting { key: key_of(&it.key)?, value: it.value.clone() });
    Settings(variables.filter_map(decode).collect())
}

fn key_of(variable: &str) -> Option<String> {
    if let Some(key) = PLAIN_PREFIXES.iter().find_map(|prefix| variable.strip_prefix(prefix)) {
        return Some(key.into());
    }
    let encoded = ENCODED_PREFIXES.iter().find_map(|prefix| variable.strip_prefix(prefix))?;
    let dashed = encoded.replace("___", "-");
    let parts: Vec<_> = dashed.split("__").map(|part| part.replace('_', ".")).collect();
    Some(format!("yarn.{}", parts.join("_")))
}
