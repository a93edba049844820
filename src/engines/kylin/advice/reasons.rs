//! Why each recommended setting has its value.

use super::recommend::wanted_tasks;
use crate::advice::Advice;
use crate::engines::kylin::inputs::{self, *};
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::spark::SparkApp;
use crate::engines::kylin::rules::yarn::Neighbours;
use crate::quantity::Bytes;
use crate::sheet::{Cell, Change, InputSpec, Mark, Scenario};
use crate::text;
use crate::text::Text;

/// The settings that a recommendation always covers, then any other that it had to change.
pub(super) fn explain(current: &Scenario, found: &Scenario) -> Vec<Advice> {
    let setup = inputs::setup(found.top());
    let run = Run::new(&setup, Neighbours::Busy);
    let always = [executors(&run), cluster(&run)].concat();
    let advise = |cell: Cell| {
        let is_changed = current.value(cell) != found.value(cell);
        let reason = match always.iter().find(|(input, _)| *input == cell.input) {
            Some((_, reason)) if is_changed || found.set_value(cell).is_some() => reason.clone(),
            _ if is_changed => other_reason(cell.input),
            _ => return None,
        };
        Some(Advice { change: Change { cell, value: found.set_value(cell).cloned() }, reason })
    };
    found
        .cells()
        .into_iter()
        .filter(|&cell| !current.has_mark(cell, Mark::Locked))
        .filter_map(advise)
        .collect()
}

type Reasons = Vec<(&'static InputSpec, Text)>;

fn executors(run: &Run<'_>) -> Reasons {
    let tasks = |app: &SparkApp| app.executors * app.executor.cores;
    let (build, wanted) = (&run.build.app, wanted_tasks(run.setup));
    let count = if tasks(build) >= wanted {
        text!(
            "{} tasks at once cover the {} that Kylin's own rules want for this source and these \
             cuboids.",
            tasks(build),
            wanted
        )
    } else {
        text!(
            "{} tasks at once are the most that memory and cores allow a build; Kylin's rules \
             would want {}.",
            tasks(build),
            wanted
        )
    };
    let mut reasons = vec![
        (&BUILD.executors.spec, count),
        (
            &SPARDER.executors.spec,
            text!(
                "Each query server runs {} tasks at once, and holds {} of YARN.",
                tasks(&run.sparder),
                Bytes::mib(run.footprint(&run.sparder))
            ),
        ),
    ];
    for (JvmInputs { heap, overhead, cores }, app) in
        [(&BUILD.executor, build), (&SPARDER.executor, &run.sparder)]
    {
        let (per_task, container) = (
            Bytes::mib(app.executor.heap) / app.executor.cores,
            Bytes::mib(run.container(app.executor_request())),
        );
        reasons.extend([
            (
                &heap.spec,
                text!("Gives a task {}, and fills a container of {}.", per_task, container),
            ),
            (
                &overhead.spec,
                text!(
                    "About a fifth of the heap, as in Kylin's own sizes, and at least Spark's 384 \
                     MiB."
                ),
            ),
            (&cores.spec, text!("Of 1 to 5 cores, this runs the most tasks in the least memory.")),
        ]);
    }
    reasons
}

fn cluster(run: &Run<'_>) -> Reasons {
    let memory = match run.setup.host.memory {
        Some(ram) => text!(
            "The node's {}, less {} for what runs outside YARN.",
            Bytes::mib(ram),
            Bytes::mib(run.outside_yarn())
        ),
        None => text!("Kept, since the RAM per node is not given."),
    };
    vec![
        (&NODE_MEMORY.spec, memory),
        (&NODE_VCORES.spec, text!("One for each real core.")),
        (&MINIMUM.spec, text!("Small steps lose little to rounding.")),
        (&MAXIMUM.spec, text!("A whole node, which leaves retries room to grow.")),
        (
            &MAXIMUM_VCORES.spec,
            text!("A whole node, so that no executor is refused for its cores."),
        ),
        (
            &MASTER_SHARE.spec,
            text!(
                "Lets all {} application masters run at once.",
                run.sparders.applications + run.builds.applications
            ),
        ),
    ]
}

fn other_reason(input: &InputSpec) -> Text {
    let reasons = [
        (&INCREMENT.spec, "Small steps lose little to rounding."),
        (&JOB_LIMIT.spec, "Lets all the builds run at once."),
        (&HEAP_GRADIENT.spec, "At the present growth, a retry would get no executors."),
        (&DEPLOY_MODE.spec, "The drivers do not fit where they now run."),
    ];
    let known = reasons.into_iter().find(|(known, _)| *known == input);
    Text::fixed(known.map_or(
        "Back to its default: nothing fitted with the other settings as they were.",
        |(_, reason)| reason,
    ))
}
