//! The settings as Spring XML, Java and JVM flags: those that are given, and those to undo.
//! The only text of the user's in them is a region's name, which needs no escaping.

mod flags;
mod java;
mod properties;
mod spring;

pub(super) use self::flags::jvm_flags;
use self::properties::Configuration;
use super::deployment;
use crate::advice::Snippet;
use crate::engines::ignite::inputs::{CLASS, OPERATOR, SINGLE_PHASE};
use crate::engines::ignite::model::is_hinted;
use crate::sheet::{Item, Scenario};

const HINT: &str = "/*+ DISABLE_RULE('MapReduceHashAggregateConverterRule') */";

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let top = scenario.top();
    let configuration = Configuration::of(top);
    let snippets = [
        spring::snippet(&configuration),
        java::snippet(&configuration),
        flags::snippet(top),
        hint(top),
    ];
    snippets.into_iter().flatten().chain(deployment::snippets(scenario)).collect()
}

fn hint(top: Item<'_>) -> Option<Snippet> {
    let places = |is_meant: &dyn Fn(Item<'_>) -> bool| {
        let operators = top.items(&CLASS).flat_map(|class| class.items(&OPERATOR));
        let labels: Vec<_> =
            operators.filter(|&it| is_meant(it)).map(|it| it.scope.label()).collect();
        (!labels.is_empty()).then(|| labels.join("; "))
    };
    let added = places(&is_hinted);
    let removed = places(&|item| item.is_reset(&SINGLE_PHASE.spec));
    let instructions = match &added {
        Some(places) => format!("Put this right after SELECT in the query of {places}."),
        None => format!("Take the hint out of the query of {}.", removed.as_ref()?),
    };
    let removal = removed.map(|places| format!("-- Remove from the query of {places}: {HINT}"));
    let lines: Vec<String> = added.map(|_| HINT.into()).into_iter().chain(removal).collect();
    let instructions = instructions + " It takes no restart.";
    Some(Snippet::new("hint", "SQL hint", "hint.sql", &instructions, lines.join("\n")))
}
