//! The settings as Spring beans.

use super::properties::{Configuration, DefaultEngine, Literal, Property};
use crate::advice::Snippet;

const CALCITE: &str = "org.apache.ignite.calcite.CalciteQueryEngineConfiguration";
const H2: &str = "org.apache.ignite.indexing.IndexingQueryEngineConfiguration";
const PACKAGE: &str = "org.apache.ignite.configuration";
const BEANS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans
                           http://www.springframework.org/schema/beans/spring-beans.xsd">"#;
const INSTRUCTIONS: &str = "Copy these properties into the same beans of every server node's XML, keep all others, and \
    restart the nodes one by one. Calcite's bean belongs in the queryEnginesConfiguration list. No initialSize may exceed its maxSize.";

pub fn snippet(configuration: &Configuration) -> Option<Snippet> {
    let engines = configuration.has_engines().then(|| engines(configuration));
    let storage = configuration.has_storage().then(|| storage(configuration));
    let beans: Vec<String> = engines.into_iter().chain(storage).collect();
    let body = (!beans.is_empty()).then(|| element(BEANS, &beans, "</beans>"))?;
    Some(Snippet::new("spring", "Spring XML", "ignite-config.xml", INSTRUCTIONS, body))
}

fn engines(configuration: &Configuration) -> String {
    let as_default = || property(&Property { name: "default", value: Literal::Switch(true) });
    let is_default = configuration.default_engine == DefaultEngine::Calcite;
    let quotas = configuration.calcite.iter().map(property);
    let calcite = bean(CALCITE, is_default.then(as_default).into_iter().chain(quotas));
    let engines = match configuration.default_engine {
        DefaultEngine::Unchanged => return calcite,
        DefaultEngine::Calcite => vec![calcite],
        DefaultEngine::H2 => vec![bean(H2, [as_default()]), calcite],
    };
    let list = holding("queryEnginesConfiguration", element("<list>", &engines, "</list>"));
    bean(&format!("{PACKAGE}.SqlConfiguration"), [list])
}

fn storage(configuration: &Configuration) -> String {
    let class = format!("{PACKAGE}.DataRegionConfiguration");
    let mut parts: Vec<String> = configuration.storage.iter().map(property).collect();
    if !configuration.default_region.is_empty() {
        let region = bean(&class, configuration.default_region.iter().map(property));
        parts.push(holding("defaultDataRegionConfiguration", region));
    }
    let named = |(name, properties): &(String, Vec<Property>)| {
        let name = Property { name: "name", value: Literal::Name(name.clone()) };
        bean(&class, [&name].into_iter().chain(properties).map(property))
    };
    let regions: Vec<String> = configuration.regions.iter().map(named).collect();
    if !regions.is_empty() {
        parts.push(holding("dataRegionConfigurations", element("<list>", &regions, "</list>")));
    }
    bean(&format!("{PACKAGE}.DataStorageConfiguration"), parts)
}

fn property(Property { name, value }: &Property) -> String {
    let value = match value {
        Literal::Long(number) | Literal::Int(number) => number.to_string(),
        Literal::Switch(on) => on.to_string(),
        Literal::Name(word) | Literal::EvictionMode(word) => word.clone(),
        Literal::DefaultRegionSize => {
            format!("#{{T({PACKAGE}.DataStorageConfiguration).DFLT_DATA_REGION_MAX_SIZE}}")
        }
    };
    format!(r#"<property name="{name}" value="{value}"/>"#)
}

fn holding(name: &str, content: String) -> String {
    element(&format!(r#"<property name="{name}">"#), &[content], "</property>")
}

fn bean(class: &str, properties: impl IntoIterator<Item = String>) -> String {
    element(&format!(r#"<bean class="{class}">"#), &Vec::from_iter(properties), "</bean>")
}

fn element(start: &str, children: &[String], end: &str) -> String {
    format!("{start}\n  {}\n{end}", children.join("\n").replace('\n', "\n  "))
}
