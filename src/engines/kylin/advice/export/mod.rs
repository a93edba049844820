//! A scenario's settings as changes to the files that Kylin, Spark and YARN read.

mod kylin;
mod yarn;

use crate::advice::Snippet;
use crate::engines::kylin::model::Model;
use crate::sheet::Scenario;

pub(super) fn export(scenario: &Scenario) -> Vec<Snippet> {
    let setup = Model::read(scenario.top()).setup;
    let mut snippets = vec![
        kylin::properties(scenario),
        yarn::site(scenario.top(), &setup),
        yarn::scheduler(scenario.top(), &setup),
    ];
    snippets.extend(kylin::spark_defaults(scenario));
    snippets.extend(kylin::environment(scenario.top(), &setup));
    snippets
}
