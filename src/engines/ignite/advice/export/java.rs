//! The settings as Java statements that change an existing `IgniteConfiguration`.

use super::properties::{Configuration, DefaultEngine, Literal, Property};
use crate::advice::Snippet;

const INSTRUCTIONS: &str = "Run this on each server node's IgniteConfiguration, cfg, after any code that lists its \
    query engines and regions, and before Ignition.start. It takes a restart.";
const ENGINES: &str = "cfg.getSqlConfiguration().setQueryEnginesConfiguration(";
const EACH_CALCITE: &str = "\
for (QueryEngineConfiguration engine : cfg.getSqlConfiguration().getQueryEnginesConfiguration()) {
    if (engine instanceof CalciteQueryEngineConfiguration)
        ((CalciteQueryEngineConfiguration)engine)";
const STORAGE: &str = "\
if (cfg.getDataStorageConfiguration() == null)
    cfg.setDataStorageConfiguration(new DataStorageConfiguration());";
const REGIONS_BY_NAME: &str = "\
java.util.Map<String, DataRegionConfiguration> regions = new java.util.LinkedHashMap<>();
if (cfg.getDataStorageConfiguration().getDataRegionConfigurations() != null) {
    for (DataRegionConfiguration region : cfg.getDataStorageConfiguration().getDataRegionConfigurations())
        regions.put(region.getName(), region);
}";
const KEEP_REGIONS: &str = "\
cfg.getDataStorageConfiguration()
    .setDataRegionConfigurations(regions.values().toArray(new DataRegionConfiguration[0]));";

pub fn snippet(configuration: &Configuration) -> Option<Snippet> {
    let engines = configuration.has_engines().then(|| engines(configuration));
    let storage = configuration.has_storage().then(|| storage(configuration));
    let parts: Vec<String> = engines.into_iter().chain(storage).collect();
    let body = (!parts.is_empty()).then(|| parts.join("\n\n"))?;
    Some(Snippet::new("java", "Java", "IgniteQuotas.java", INSTRUCTIONS, body))
}

fn engines(configuration: &Configuration) -> String {
    let quotas = setters(&configuration.calcite, "            ");
    let calcite = "\n        new CalciteQueryEngineConfiguration()";
    match configuration.default_engine {
        DefaultEngine::Unchanged => format!("{EACH_CALCITE}{quotas};\n}}"),
        DefaultEngine::Calcite => format!("{ENGINES}{calcite}.setDefault(true){quotas});"),
        DefaultEngine::H2 => format!(
            "{ENGINES}\n        new IndexingQueryEngineConfiguration().setDefault(true),{calcite}{quotas});"
        ),
    }
}

fn storage(configuration: &Configuration) -> String {
    let statement =
        |object: &str, properties: &[Property]| format!("{object}{};", setters(properties, "    "));
    let mut lines = vec![STORAGE.to_owned()];
    if !configuration.storage.is_empty() {
        lines.push(statement("cfg.getDataStorageConfiguration()", &configuration.storage));
    }
    if !configuration.default_region.is_empty() {
        let region = "cfg.getDataStorageConfiguration().getDefaultDataRegionConfiguration()";
        lines.push(statement(region, &configuration.default_region));
    }
    if !configuration.regions.is_empty() {
        lines.push(REGIONS_BY_NAME.into());
        for (name, properties) in &configuration.regions {
            let new = format!(r#"new DataRegionConfiguration().setName("{name}")"#);
            lines.push(statement(
                &format!(r#"regions.computeIfAbsent("{name}", name -> {new})"#),
                properties,
            ));
        }
        lines.push(KEEP_REGIONS.into());
    }
    lines.join("\n")
}

fn setters(properties: &[Property], indent: &str) -> String {
    let setter = |Property { name, value }: &Property| {
        let argument = match value {
            Literal::Long(number) => format!("{number}L"),
            Literal::Int(number) => number.to_string(),
            Literal::Switch(on) => on.to_string(),
            Literal::Name(name) => format!("\"{name}\""),
            Literal::EvictionMode(mode) => format!("DataPageEvictionMode.{mode}"),
            Literal::DefaultRegionSize => {
                "DataStorageConfiguration.DFLT_DATA_REGION_MAX_SIZE".into()
            }
        };
        format!("\n{indent}.set{}{}({argument})", name[..1].to_uppercase(), &name[1..])
    };
    properties.iter().map(setter).collect()
}
