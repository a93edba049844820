//! Kylin and its YARN cluster as they are deployed: on EMR, by Ambari, or in containers.

mod containers;
mod managed;

use super::{capacity, spark_defaults, yarn_site};
use crate::deployment::Object;
use crate::engines::kylin::inputs::names::CAPACITY_PREFIX;
use crate::formats::Settings;
use crate::import::{Match, Reader, Reading, Source};

pub const EMR: Reader = Reader {
    kind: "EMR configuration",
    command: "aws emr describe-cluster --cluster-id ID",
    precedence: 3,
    recognise: |source| has(source, Object::Emr),
    read: managed::read_emr,
};

pub const AMBARI: Reader = Reader {
    kind: "Ambari blueprint",
    command: "curl -u admin 'http://AMBARI:8080/api/v1/clusters/NAME?format=blueprint'",
    precedence: 3,
    recognise: |source| has(source, Object::Ambari),
    read: managed::read_ambari,
};

pub const CONTAINERS: Reader = Reader {
    kind: "Kubernetes, Helm or Compose",
    command: "docker compose config",
    precedence: 3,
    recognise: containers::recognise,
    read: containers::read,
};

pub const VARIABLES: Reader = Reader {
    kind: "hadoop.env",
    command: "grep YARN_CONF hadoop.env",
    precedence: 3,
    recognise: containers::recognise_variables,
    read: containers::read,
};

fn has(source: &Source<'_>, object: Object) -> Match {
    Match::sure_if(source.deployment().objects(object).next().is_some())
}

/// Settings of YARN, its scheduler and Spark, which a deployment keeps side by side.
fn apply(settings: &Settings, reading: &mut Reading<'_>) {
    let has = |prefix| settings.iter().any(|setting| setting.key.starts_with(prefix));
    if has("spark.") {
        spark_defaults::apply(settings, reading);
    }
    if has("yarn.") {
        yarn_site::apply(settings, reading);
    }
    if has(CAPACITY_PREFIX) {
        capacity::apply(settings, reading);
    }
}
