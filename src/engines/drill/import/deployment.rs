//! Drillbits in containers, and under YARN.

use super::environment;
use crate::deployment::{Container, Form, Product, field, total};
use crate::engines::drill::inputs::node::{CORES, DIRECT, HOST_MEMORY, NODES, PROCESS_CAP};
use crate::formats::{Field, Setting, Settings, hocon, offset_in};
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::{Scope, Severity};
use crate::text;

pub const CONTAINERS: Reader = Reader {
    kind: "Kubernetes, Helm or Compose",
    command: "kubectl get statefulset,configmap -o yaml",
    precedence: 11,
    recognise: |source| source.runs(Product::Drill),
    read: read_containers,
};

pub const ON_YARN: Reader = Reader {
    kind: "drill-on-yarn.conf",
    command: "cat \"$DRILL_SITE/drill-on-yarn.conf\"",
    precedence: 11,
    recognise: |source| {
        let is_yarns = |setting: &Setting| setting.key.starts_with("drill.yarn.");
        let may_be = !source.text().starts_with('{') && source.text().contains("yarn");
        Match::sure_if(may_be && source.hocon().iter().any(is_yarns))
    },
    read: read_yarn,
};

const OFFICIAL_IMAGE: &str = "apache/drill";
/// Drill's own Compose file sets it, and nothing reads it.
const MISSPELLED_CAP: &str = "DRILL_MAX_PROC_MEM";
/// Each variable, its key in Helm values, its key under YARN, and its default there.
const SIZES: [(&str, &str, &str, &str); 3] = [
    ("DRILL_HEAP", "heap_memory", "heap", "4G"),
    ("DRILL_MAX_DIRECT_MEMORY", "direct_memory", "max-direct-memory", "8G"),
    ("DRILLBIT_CODE_CACHE_SIZE", "code_cache_memory", "code-cache", "1G"),
];

fn read_containers(_: &Source<'_>, reading: &mut Reading<'_>) {
    for container in reading.take_containers(Product::Drill) {
        let mut variables = chart_variables(container, reading);
        variables.0.extend(container.variables.iter().cloned());
        yield_to_scripts(&mut variables, reading);
        if let Some(misspelled) = variables.get(MISSPELLED_CAP) {
            let message = text!("Nothing reads `{}`, so it has no effect.", MISSPELLED_CAP);
            reading
                .finding(Severity::Warning, "variable_ignored", misspelled.line, message)
                .detail(text!("The start script reads `DRILLBIT_MAX_PROC_MEM`."));
        }
        if let Some(cap) = variables.get(PROCESS_CAP.spec.key).filter(|it| !it.text.is_empty()) {
            check_cap(container, cap, reading);
        }
        if is_embedded(container) {
            variables.0.retain(|setting| setting.key != PROCESS_CAP.spec.key);
        }
        if let Some(command) = container.command.clone().filter(|_| container.form == Form::Crashed)
        {
            variables.0.push(setting("DRILLBIT_JAVA_OPTS", command));
        }
        match container.is_from(OFFICIAL_IMAGE) && !container.has_unseen_variables {
            true => environment::apply(&variables, reading),
            false => environment::amend(&variables, reading),
        }
    }
}

/// A `drill-env.sh` wins where it assigns a variable outright, and not with `${NAME:-default}`.
fn yield_to_scripts(variables: &mut Settings, reading: &Reading<'_>) {
    let is_script =
        |it: &&Source<'_>| it.deployment().is_empty() && environment::recognise(it) == Match::Sure;
    let scripts: Vec<_> = reading.sources().iter().filter(is_script).collect();
    let is_assigned = |name: &str| scripts.iter().any(|it| it.shell().get(name).is_some());
    let is_kept = |name: &str| {
        let references = [format!("${name}"), format!("${{{name}")];
        scripts.iter().any(|script| references.iter().any(|it| script.text().contains(it)))
    };
    variables
        .0
        .retain(|it| !it.key.starts_with("DRILL") || !is_assigned(&it.key) || is_kept(&it.key));
    // Under a cap, direct memory no longer has the default that a script's silence gave it.
    let direct = DIRECT.spec.alias;
    let is_open = !scripts.is_empty() && !is_assigned(direct) && variables.get(direct).is_none();
    let cap = variables.get(PROCESS_CAP.spec.key).filter(|cap| is_open && !cap.text.is_empty());
    let reset = cap.map(|cap| setting(direct, cap.with_text("")));
    variables.0.extend(reset);
}

/// The image starts embedded Drill unless it is told otherwise.
fn is_embedded(container: &Container) -> bool {
    let is_told = container.form == Form::Helm || container.mentions("drillbit.sh");
    container.is_from(OFFICIAL_IMAGE) && !is_told
}

fn check_cap(container: &Container, cap: &Field, reading: &mut Reading<'_>) {
    let message = if is_embedded(container) {
        text!("The image starts embedded Drill, which ignores `DRILLBIT_MAX_PROC_MEM`.")
    } else if cap.text.ends_with('%') && container.memory.is_some() {
        text!("This percentage is of the host's RAM, not of the container's limit.")
    } else {
        return;
    };
    reading
        .finding(Severity::Warning, "variable_ignored", cap.line, message)
        .detail(text!("Set `DRILL_HEAP` and `DRILL_MAX_DIRECT_MEMORY` instead."));
}

/// The community's chart takes the digits of `memory` for the gigabytes of the process cap.
fn chart_variables(container: &Container, reading: &mut Reading<'_>) -> Settings {
    let value = |key| container.values.get(key).and_then(field);
    let sizes = SIZES.iter().filter_map(|(name, key, ..)| Some(setting(name, value(*key)?)));
    let mut variables = Settings(sizes.collect());
    if let Some(memory) = value("memory").filter(|_| variables.0.is_empty()) {
        let digits: String = memory.text.chars().filter(char::is_ascii_digit).collect();
        if !memory.text.starts_with(&format!("{digits}G")) && memory.flaw.is_none() {
            let message = text!("The chart takes the digits of {} for gigabytes.", memory.quoted());
            reading
                .finding(Severity::Error, "size_refused", memory.line, message)
                .detail(text!("Write a whole number of `Gi`."));
        }
        variables.0.push(setting(PROCESS_CAP.spec.key, memory.with_text(digits + "G")));
    }
    variables
}

fn setting(name: &str, value: Field) -> Setting {
    Setting { key: name.into(), value }
}

/// What the file leaves out has the default of `drill-on-yarn-defaults.conf`.
fn read_yarn(source: &Source<'_>, reading: &mut Reading<'_>) {
    let value = |key: &str, default: &str| {
        let given = source.hocon().get(&format!("drill.yarn.drillbit.{key}"));
        given.cloned().unwrap_or_else(|| Field::new(default, 0))
    };
    let memory = value("memory-mb", "14336");
    reading.set(Scope::TOP.cell(&HOST_MEMORY.spec), &memory.with_text(memory.text.clone() + "M"));
    let vcores = value("vcores", "4");
    let remark = text!("YARN's vcores do not limit the cores that Drill sees. Enter the host's.");
    if !reading.is_given(Scope::TOP.cell(&CORES.spec)) {
        reading.set(Scope::TOP.cell(&CORES.spec), &vcores).assumed(remark);
    }
    if let Some(count) = drillbits(source) {
        reading.set(Scope::TOP.cell(&NODES.spec), &count);
    }
    let sizes = SIZES.iter().map(|(name, _, key, default)| setting(name, value(key, default)));
    let flags = setting("DRILL_JAVA_OPTS", value("vm-args", ""));
    environment::apply(&Settings(sizes.chain([flags]).collect()), reading);
}

/// `cluster` is a list of groups, each with a `count`.
fn drillbits(source: &Source<'_>) -> Option<Field> {
    let opens_list = |text: &str| {
        let (key, value) = text.split_once([':', '=']).unwrap_or_default();
        let is_comment = key.contains('#') || key.contains("//");
        key.trim_end().ends_with("cluster") && value.trim_start().starts_with('[') && !is_comment
    };
    let (line, opening) = source.lines().filter(|(_, text)| opens_list(text)).last()?;
    let rest = &source.bare_text()[offset_in(source.bare_text(), opening)..];
    let groups = hocon::read(rest.split(['[', ']']).nth(1)?);
    let counts = groups.iter().filter(|it| it.key == "count").map(|it| it.value.clone());
    Some(Field { line, ..total(&counts.collect::<Vec<_>>())? })
}
