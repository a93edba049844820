//! Ignite's containers, started as the `run.sh` of its image starts them.

use super::flags;
use crate::deployment::{Container, Form, Image, Product};
use crate::engines::ignite::inputs::{JAVA, VERSION};
use crate::formats::{Field, Flaw};
use crate::import::{Reader, Reading, Source};
use crate::jvm::{Flag, Flags};
use crate::sheet::Scope;
use crate::text;

pub const CONTAINERS: Reader = Reader {
    kind: "Kubernetes, Helm or Compose",
    command: "kubectl get statefulset,configmap -o yaml",
    precedence: 0,
    recognise: |source| source.runs(Product::Ignite),
    read,
};

const OFFICIAL_IMAGE: &str = "apacheignite/";
const OPTIONS: &str = "JVM_OPTS";
/// Other images take their flags from one of these.
const OTHER_OPTIONS: [&str; 3] = ["JAVA_OPTS", "JAVA_OPTIONS", "JVM_OPTIONS"];
/// Any `JVM_OPTS` at all replaces these.
const IMAGE_DEFAULTS: &str = "-Xms1g -Xmx1g";
const JVM_DEFAULTS: &str = "-XX:MaxRAMPercentage=25.0";
const FIRST_WITH_QUOTAS: (u64, u64) = (2, 15);

fn read(_: &Source<'_>, reading: &mut Reading<'_>) {
    for container in reading.take_containers(Product::Ignite) {
        if let Some(image) = container.image.as_ref().filter(|_| container.is_from("ignite")) {
            version(image, reading);
        }
        if let Some(java) = container.java {
            reading.put(Scope::TOP.change(&JAVA, java), container.line);
        }
        jvm(container, reading);
        modules(container, reading);
    }
}

fn version(image: &Image, reading: &mut Reading<'_>) {
    match image.version() {
        Some(version @ (2, minor)) if version >= FIRST_WITH_QUOTAS => {
            reading.set(Scope::TOP.cell(&VERSION.spec), &image.tag.with_text(format!("2.{minor}")));
        }
        Some((2, minor)) => reading.unusable(
            image.tag.line,
            text!("This is Ignite 2.{}. The sheet's SQL memory quotas came in 2.15.", minor),
        ),
        _ => {}
    }
}

fn jvm(container: &Container, reading: &mut Reading<'_>) {
    let options =
        container.variables.get(OPTIONS).filter(|it| !it.text.is_empty() || it.flaw.is_some());
    let has_image_defaults = runs_the_script(container) && options.is_none();
    let given = given_flags(container, reading);
    if has_image_defaults && container.has_unseen_variables {
        let why = text!("Without `JVM_OPTS` the heap is 1 GiB, but that may be set elsewhere.");
        return reading.observe(container.line, why);
    }
    let defaults = Field::new(if has_image_defaults { IMAGE_DEFAULTS } else { "" }, container.line);
    let flags =
        Flags::of([&defaults]).then(given).in_environment(&container.variables, container.java);
    let command_line =
        options.or(container.command.as_ref().filter(|_| container.form == Form::Crashed));
    let flags = match command_line.filter(|_| flags.get(Flag::MaxHeap).is_none()) {
        Some(field) => with_derived_heap(flags, field, container, reading),
        None => flags,
    };
    if !flags.is_empty() {
        flags::apply(&flags, reading);
    }
}

fn runs_the_script(container: &Container) -> bool {
    container.is_from(OFFICIAL_IMAGE) && container.command.is_none()
}

fn given_flags(container: &Container, reading: &mut Reading<'_>) -> Flags {
    let mut others: Vec<_> =
        OTHER_OPTIONS.iter().filter_map(|it| container.variables.get(it)).collect();
    if runs_the_script(container) {
        for ignored in others.drain(..).filter(|field| !Flags::of([*field]).is_empty()) {
            let why = text!("These flags have no effect: the image reads `JVM_OPTS`.");
            reading.unusable(ignored.line, why);
        }
    }
    Flags::of(others.into_iter().chain(container.variables.get(OPTIONS)).chain(&container.command))
}

/// `command_line` is all that the JVM is given, and has no `-Xmx`.
fn with_derived_heap(
    flags: Flags,
    command_line: &Field,
    container: &Container,
    reading: &mut Reading<'_>,
) -> Flags {
    let has_share = flags.get(Flag::HeapShare).is_some();
    let derived = if command_line.flaw == Some(Flaw::Unresolved) && !has_share {
        let why = text!("`JVM_OPTS` comes from elsewhere. Add that file, or enter the heap.");
        reading.unusable(command_line.line, why);
        String::new()
    } else if let Some(limit) =
        container.limit().filter(|_| flags.size(Flag::InitialHeap).is_some())
    {
        // `-Xms` raises a derived heap that is smaller, which a share alone cannot say.
        let java = reading.scenario().top().get(&JAVA);
        format!("-Xmx{}", flags.heap(java).within(limit).0)
    } else if has_share {
        String::new()
    } else {
        JVM_DEFAULTS.into()
    };
    if flags.switch(Flag::ContainerSupport) == Some(false) {
        let why = text!(
            "With container support off, the JVM sizes its heap by the host. Enter the heap."
        );
        reading.unusable(command_line.line, why);
    }
    Flags::of([&Field::new(derived, command_line.line)]).then(flags)
}

fn modules(container: &Container, reading: &mut Reading<'_>) {
    let listed = container.variables.get("OPTION_LIBS").filter(|it| it.flaw.is_none());
    if let Some(modules) = listed.filter(|it| !it.text.contains("ignite-calcite")) {
        let why = text!("`OPTION_LIBS` lacks `ignite-calcite`, which Calcite and its quotas need.");
        reading.observe(modules.line, why);
    }
}
