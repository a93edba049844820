//! The settings as Spring XML, Java and JVM flags. None of them holds a user's text.

use crate::advice::Snippet;
use crate::engines::ignite::inputs::*;
use crate::engines::ignite::model::{Model, is_hinted, quota_input};
use crate::engines::ignite::rules::quota::Level;
use crate::sheet::{Item, Scenario};

const CALCITE: &str = "org.apache.ignite.calcite.CalciteQueryEngineConfiguration";
const H2: &str = "org.apache.ignite.indexing.IndexingQueryEngineConfiguration";
const BEANS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans
                           http://www.springframework.org/schema/beans/spring-beans.xsd">"#;

/// Which engine the settings make the default. Listing Calcite alone would make it so, unasked.
#[derive(Clone, Copy, PartialEq)]
enum DefaultEngine {
    Unchanged,
    Calcite,
    H2,
}

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let top = scenario.top();
    let default = match top.get(&SQL_ENGINE) {
        SqlEngine::H2 => DefaultEngine::H2,
        SqlEngine::Calcite if top.get(&CALCITE_DEFAULT) => DefaultEngine::Calcite,
        SqlEngine::Calcite => DefaultEngine::Unchanged,
    };
    let mut snippets = vec![spring(top, default), java(top, default), jvm_flags(top)];
    snippets.extend(hint(top));
    snippets
}

fn quota(top: Item<'_>, level: Level) -> u128 {
    top.get(quota_input(level)).unwrap_or_default().0
}

fn spring(top: Item<'_>, default: DefaultEngine) -> Snippet {
    let is_default = || property("default", true);
    let mut settings = Vec::from_iter((default == DefaultEngine::Calcite).then(is_default));
    settings.extend(
        [Level::Global, Level::Query]
            .map(|level| property(quota_input(level).spec.key, quota(top, level))),
    );
    let calcite = bean(CALCITE, &settings);

    let (mut beans, mut configuration) = (Vec::new(), Vec::new());
    match default {
        DefaultEngine::Unchanged => beans.push(calcite),
        DefaultEngine::Calcite => configuration.push(engines(&[calcite])),
        DefaultEngine::H2 => configuration.push(engines(&[bean(H2, &[is_default()]), calcite])),
    }
    configuration.extend(storage(top));
    if !configuration.is_empty() {
        beans.push(bean("org.apache.ignite.configuration.IgniteConfiguration", &configuration));
    }
    let instructions = match default {
        DefaultEngine::Unchanged => {
            "Copy these properties into the same beans of every server node's XML, and restart the nodes. Calcite's bean \
             belongs in the queryEnginesConfiguration list; keep the list's other entries, so that the default engine stays."
        }
        _ => {
            "Merge this into the IgniteConfiguration bean of every server node's XML, and restart the nodes."
        }
    };
    Snippet::new(
        "spring",
        "Spring XML",
        "ignite-config.xml",
        instructions,
        element(BEANS, &beans, "</beans>"),
    )
}

fn engines(beans: &[String]) -> String {
    let list = holding("queryEnginesConfiguration", element("<list>", beans, "</list>"));
    holding("sqlConfiguration", bean("org.apache.ignite.configuration.SqlConfiguration", &[list]))
}

fn storage(top: Item<'_>) -> Option<String> {
    let settings: Vec<String> =
        region_settings(top).into_iter().map(|(name, value)| property(name, value)).collect();
    let region = bean("org.apache.ignite.configuration.DataRegionConfiguration", &settings);
    let storage = bean(
        "org.apache.ignite.configuration.DataStorageConfiguration",
        &[holding("defaultDataRegionConfiguration", region)],
    );
    let note = "<!-- With several data regions, share these sizes among them. -->\n";
    (!settings.is_empty()).then(|| note.to_owned() + &holding("dataStorageConfiguration", storage))
}

fn region_settings(top: Item<'_>) -> Vec<(&'static str, String)> {
    let sizes = [("maxSize", &DATA_REGIONS), (CHECKPOINT_BUFFER.spec.key, &CHECKPOINT_BUFFER)];
    let sizes =
        sizes.into_iter().filter_map(|(name, input)| Some((name, top.get(input)?.0.to_string())));
    sizes.chain(top.get(&PERSISTENCE).then(|| (PERSISTENCE.spec.key, true.to_string()))).collect()
}

fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<property name="{name}" value="{value}"/>"#)
}

fn holding(name: &str, content: String) -> String {
    element(&format!(r#"<property name="{name}">"#), &[content], "</property>")
}

fn bean(class: &str, properties: &[String]) -> String {
    element(&format!(r#"<bean class="{class}">"#), properties, "</bean>")
}

fn element(start: &str, children: &[String], end: &str) -> String {
    format!("{start}\n  {}\n{end}", children.join("\n").replace('\n', "\n  "))
}

fn java(top: Item<'_>, default: DefaultEngine) -> Snippet {
    let (global, query) = (quota(top, Level::Global), quota(top, Level::Query));
    let quotas =
        format!(".setGlobalMemoryQuota({global}L)\n            .setQueryMemoryQuota({query}L)");
    let list = "cfg.getSqlConfiguration().setQueryEnginesConfiguration(";
    let mut body = match default {
        DefaultEngine::Unchanged => format!(
            "for (QueryEngineConfiguration engine : cfg.getSqlConfiguration().getQueryEnginesConfiguration()) {{\n    \
             if (engine instanceof CalciteQueryEngineConfiguration)\n        \
             ((CalciteQueryEngineConfiguration)engine)\n            {quotas};\n}}"
        ),
        DefaultEngine::Calcite => {
            format!(
                "{list}\n        new CalciteQueryEngineConfiguration().setDefault(true)\n            {quotas});"
            )
        }
        DefaultEngine::H2 => format!(
            "{list}\n        new IndexingQueryEngineConfiguration().setDefault(true),\n        \
             new CalciteQueryEngineConfiguration()\n            {quotas});"
        ),
    };
    let settings = region_settings(top);
    if !settings.is_empty() {
        body += "\n\n// With several data regions, share these sizes among them.\n\
                 if (cfg.getDataStorageConfiguration() == null)\n    \
                 cfg.setDataStorageConfiguration(new DataStorageConfiguration());\n\
                 cfg.getDataStorageConfiguration().getDefaultDataRegionConfiguration()";
        for (name, value) in settings {
            let suffix = if value == "true" { "" } else { "L" };
            body +=
                &format!("\n    .set{}{}({value}{suffix})", name[..1].to_uppercase(), &name[1..]);
        }
        body += ";";
    }
    let instructions = "Run this on each server node's IgniteConfiguration, cfg, after any code that lists its query \
                        engines and before Ignition.start. It takes a restart.";
    Snippet::new("java", "Java", "IgniteQuotas.java", instructions, body)
}

fn jvm_flags(top: Item<'_>) -> Snippet {
    let jvm = Model::read(top).jvm;
    let heap = jvm.heap.compact().to_lowercase().replace('b', "");
    let mut flags = vec![format!("-Xms{heap}"), format!("-Xmx{heap}")];
    flags.extend(
        jvm.compressed_oops
            .map(|on| format!("-XX:{}UseCompressedOops", if on { '+' } else { '-' })),
    );
    if jvm.alignment.is_some() || jvm.alignment() > 8 {
        flags.push(format!(
            "-XX:ObjectAlignmentInBytes={}",
            jvm.alignment.unwrap_or(jvm.alignment())
        ));
    }
    let java = top.get(&JAVA);
    if jvm.compact_headers && java == 24 || jvm.zgc && java < 15 {
        flags.push("-XX:+UnlockExperimentalVMOptions".into());
    }
    flags.extend(jvm.compact_headers.then(|| "-XX:+UseCompactObjectHeaders".into()));
    flags.extend(jvm.zgc.then(|| "-XX:+UseZGC".into()));
    let instructions = "Put these in JVM_OPTS for ignite.sh, or on the java command of every server node, and restart the nodes.";
    Snippet::new("jvm", "JVM flags", "jvm.options", instructions, flags.join("\n"))
}

fn hint(top: Item<'_>) -> Option<Snippet> {
    let operators = top.items(&CLASS).flat_map(|class| class.items(&OPERATOR));
    let places: Vec<String> =
        operators.filter(|&item| is_hinted(item)).map(|item| item.scope.label()).collect();
    let instructions = format!(
        "Put this right after SELECT in the query of {}. It takes no restart.",
        places.join("; ")
    );
    let body = "/*+ DISABLE_RULE('MapReduceHashAggregateConverterRule') */".into();
    (!places.is_empty()).then(|| Snippet::new("hint", "SQL hint", "hint.sql", &instructions, body))
}
