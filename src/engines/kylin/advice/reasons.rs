//! Why each recommended setting has its value, in the final numbers.

use super::executors::Demand;
use super::trial::Trial;
use crate::advice::Draft;
use crate::engines::kylin::inputs::{
    BUILD, DEPLOY_MODE, JOB_LIMIT, MASTER_SHARE, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY, NODE_VCORES,
    QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, SCHEDULER, SPARDER, SparkInputs,
};
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::spark::SparkApp;
use crate::engines::kylin::rules::yarn::{Neighbours, Resource};
use crate::sheet::{Change, Finding, FixCandidate, InputSpec, Scope};
use crate::text;
use crate::text::Text;

struct Reason {
    input: &'static InputSpec,
    text: Text,
    /// A reviewer looks for it even when it stays.
    is_always_shown: bool,
}

fn always(input: &'static InputSpec, text: Text) -> Reason {
    Reason { input, text, is_always_shown: true }
}

fn if_changed(input: &'static InputSpec, text: Text) -> Reason {
    Reason { input, text, is_always_shown: false }
}

/// Gives the draft all that `found` has changed. `needs` are the findings that called for some of it.
pub(super) fn explain(start: &Trial, found: &Trial, needs: &[Finding], draft: &mut Draft) {
    let run = Run::new(found.setup(), Neighbours::Busy);
    let mut reasons = cluster(&run);
    if found.model.knows_heap() && run.builds.applications > 0 {
        reasons.push(always(&BUILD.executors.spec, count(start, found, &run)));
        reasons.extend(executor(&run, &BUILD, &run.build.app, true));
    }
    reasons.push(if_changed(&SPARDER.executors.spec, sparder_count(&run)));
    reasons.extend(executor(&run, &SPARDER, &run.sparder, false));
    for need in needs {
        give_cause(need, &mut reasons);
    }

    let change = |reason: &Reason| Change {
        cell: Scope::TOP.cell(reason.input),
        value: found.top().set_value(reason.input).cloned(),
    };
    reasons
        .retain(|reason| reason.is_always_shown || start.scenario.is_altered_by(&change(reason)));
    // One change alone may lower a limit that ran out, though all together do not.
    draft.set_together(&Vec::from_iter(reasons.iter().map(change)), &Text::default());
    for reason in &reasons {
        draft.set(change(reason), reason.text.clone());
    }
}

fn give_cause(need: &Finding, reasons: &mut Vec<Reason>) {
    let Some(FixCandidate::Set(changes)) = need.candidates.first() else { return };
    for (position, input) in changes.iter().map(|change| change.cell.input).enumerate() {
        let cause = text!("Without this: {}", need.message.clone());
        match reasons.iter_mut().find(|reason| reason.input == input) {
            Some(_) if position > 0 => {}
            Some(reason) => reason.text = Text::join(" ", [reason.text.clone(), cause]),
            None => reasons.push(if_changed(input, cause)),
        }
    }
}

fn count(start: &Trial, found: &Trial, run: &Run<'_>) -> Text {
    let app = &run.build.app;
    let demand = Demand::of(start, false);
    let tasks = text!("{} executors run {} tasks at once", app.executors, app.tasks());
    if run.build.count.is_some() {
        text!("Kylin's own choice works: {}.", tasks)
    } else if start.setup().wanted_build().count.is_none() {
        text!("{}, and YARN grants them all.", tasks)
    } else if app.tasks() > demand.wanted + app.executor.cores {
        let source = found.setup().cube.source;
        text!("{}. A source of {} can keep about {} busy.", tasks, source, demand.useful)
    } else if app.tasks() >= demand.wanted {
        text!("{}, as Kylin's rules want for this build.", tasks)
    } else {
        text!("{}, the most that get memory and cores. Left alone, Kylin asks for more.", tasks)
    }
}

fn sparder_count(run: &Run<'_>) -> Text {
    text!(
        "Each query server runs {} tasks at once, and holds {} of YARN.",
        run.sparder.tasks(),
        run.setup.footprint(&run.sparder).memory
    )
}

fn executor(
    run: &Run<'_>,
    layer: &'static SparkInputs,
    app: &SparkApp,
    is_always_shown: bool,
) -> [Reason; 3] {
    let (inputs, jvm) = (&layer.executor, app.executor);
    let container = run.container(app.executor_request());
    let yarn = &run.setup.yarn;
    let node = Resource { vcores: run.setup.host.cores, ..yarn.nodes[0].size };
    let on_node = node.holds(Resource::new(container, jvm.cores));
    let texts = [
        (
            &inputs.heap.spec,
            text!("A heap of {} gives each task {}.", jvm.heap, jvm.heap / jvm.cores),
        ),
        (
            &inputs.overhead.spec,
            text!("With {} beside the heap, a container is {}.", jvm.overhead, container),
        ),
        (
            &inputs.cores.spec,
            text!(
                "At {} each, a node has cores and memory for {} executors.",
                cores(jvm.cores),
                on_node
            ),
        ),
    ];
    texts.map(|(input, text)| Reason { input, text, is_always_shown })
}

fn cores(count: u64) -> Text {
    if count == 1 { text!("one core") } else { text!("{} cores", count) }
}

fn cluster(run: &Run<'_>) -> Vec<Reason> {
    let (setup, yarn) = (run.setup, &run.setup.yarn);
    let offered = yarn.nodes[0].size.memory;
    let memory = match setup.host.memory {
        Some(ram) => text!(
            "Leaves {} of a node's {}: {} runs outside YARN, and the rest caches files.",
            ram.saturating_sub(offered),
            ram,
            run.outside_yarn()
        ),
        None => text!("Kept at {}, since the RAM per node is not given.", offered),
    };
    let request = run.build.app.largest_request().most(run.sparder.largest_request());
    let largest =
        text!("Admits containers of {}, with room for them to grow on a retry.", request.memory);
    let widest = text!(
        "Admits containers of {}; YARN checks this under every scheduler.",
        cores(request.vcores)
    );
    let masters = run.sparders.applications + run.builds.applications;
    vec![
        always(&NODE_MEMORY.spec, memory),
        if_changed(
            &NODE_VCORES.spec,
            text!("One for each of a node's {}.", cores(setup.host.cores)),
        ),
        if_changed(
            &SCHEDULER.spec,
            text!("Counts vcores too, so that each task has a core of its own."),
        ),
        if_changed(&MAXIMUM.spec, largest.clone()),
        if_changed(&MAXIMUM_VCORES.spec, widest.clone()),
        if_changed(&QUEUE_CONTAINER.spec, largest),
        if_changed(&QUEUE_CONTAINER_VCORES.spec, widest),
        if_changed(
            &MASTER_SHARE.spec,
            text!("Lets all {} application masters run at once.", masters),
        ),
        if_changed(&JOB_LIMIT.spec, text!("Lets all {} builds run at once.", setup.builds)),
        if_changed(
            &DEPLOY_MODE.spec,
            text!(
                "Moves each build's driver of {} off Kylin's host and into YARN.",
                run.build.app.driver.heap
            ),
        ),
    ]
}
