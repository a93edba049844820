//! The sheet's four charts.

use super::context::Context;
use crate::chart::{Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Tone};
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::spark::Jvm;
use crate::engines::kylin::rules::yarn::{Holder, NodeRun};
use crate::quantity::Bytes;
use crate::sheet::Report;
use crate::text;
use crate::text::Text;

const MOST_NODE_ROWS: usize = 10;
const CURVE_POINTS: u64 = 48;
const EXECUTORS: (&str, Tone) = ("Build executors", Tone::Series(0));
const DRIVERS: (&str, Tone) = ("Build driver or master", Tone::Series(1));
const SPARDER: (&str, Tone) = ("Sparder", Tone::Series(2));
const MISSING: (&str, Tone) = ("Not granted", Tone::Over);

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    report.chart("memory", "Memory reserved and used", || bars(memory(context)));
    report.chart("nodes", "Containers on the nodes", || bars(nodes(context.run)));
    report.chart("executors", "Executors that fit, by heap", || executors(context.run));
    report.chart("retries", "An executor over retries", || bars(retries(context)));
}

fn part((label, tone): (&'static str, Tone), size: Bytes, count: u64) -> Part {
    Part::new(Text::fixed(label), size.as_f64(), tone).times(count)
}

fn bar(label: Text, mut parts: Vec<Part>, limit: Option<(&'static str, Bytes)>) -> Bar {
    parts.retain(|part| part.total() > 0.0);
    let limit = limit.map(|(label, size)| Limit::new(Text::fixed(label), size.as_f64()));
    Bar { label, parts, limit }
}

fn bars(bars: Vec<Bar>) -> Plot {
    Plot::Bars(Bars { measure: Measure::Bytes, bars })
}

fn memory(context: &Context<'_>) -> Vec<Bar> {
    let run = context.run;
    let (setup, app) = (run.setup, &run.build.app);
    let first = setup.yarn.nodes[0];
    let others = setup.yarn.total().less(first.size * first.count).memory;
    let ram = setup.host.memory.map(|ram| ("RAM", ram * first.count + others));
    let formula = vec![
        part(SPARDER, run.sparder_footprint(), 1),
        part(DRIVERS, app.driver.memory(), 1),
        part(EXECUTORS, app.executor.memory(), app.executors),
    ];
    let granted = vec![
        part(SPARDER, run.before_builds.used().memory, 1),
        part(DRIVERS, run.container(app.master.resource()), run.builds.started),
        part(EXECUTORS, run.container(app.executor_request()), run.builds.executors),
        part(MISSING, run.needed().less(run.cluster.used()).memory, 1),
    ];
    let mut rows = vec![
        bar(text!("One build and Sparder"), formula, ram),
        bar(text!("Asked of YARN"), granted, Some(("YARN", run.queue().memory))),
    ];
    if let Some(used) = context.model.observed_memory {
        let parts = vec![
            part(("Really used", Tone::Series(3)), used, 1),
            part(("Reserved but unused", Tone::Free), run.formula().saturating_sub(used), 1),
        ];
        rows.push(bar(text!("Observed"), parts, None));
    }
    rows
}

fn nodes(run: &Run<'_>) -> Vec<Bar> {
    let (sparder, build) = (&run.sparder, &run.build.app);
    let kinds = [
        (Holder::SparderMaster, SPARDER, run.container(sparder.master.resource())),
        (Holder::SparderExecutor, SPARDER, run.container(sparder.executor_request())),
        (Holder::BuildMaster, DRIVERS, run.container(build.master.resource())),
        (Holder::BuildExecutor, EXECUTORS, run.container(build.executor_request())),
    ];
    let runs = run.cluster.nodes();
    let (shown, rest) = runs.split_at(runs.len().min(MOST_NODE_ROWS));
    let mut next = 1;
    let mut rows = Vec::new();
    for nodes in shown {
        let mut parts: Vec<Part> = kinds
            .iter()
            .map(|&(holder, style, size)| part(style, size, nodes.held(holder)))
            .collect();
        let state = if nodes.is_reserved() { "Reserved for a waiting executor" } else { "Free" };
        parts.push(part((state, Tone::Free), nodes.free.memory, 1));
        let label = if nodes.count == 1 {
            text!("Node {}", next)
        } else {
            text!("Nodes {} to {}", next, next + nodes.count - 1)
        };
        rows.push(bar(label, parts, None));
        next += nodes.count;
    }
    let count: u64 = rest.iter().map(|nodes| nodes.count).sum();
    if count > 0 {
        let held = |nodes: &NodeRun| nodes.size.less(nodes.free).memory * nodes.count;
        let mean = rest.iter().map(held).sum::<Bytes>() / count;
        rows.push(bar(
            text!("{} more, on average", count),
            vec![part(("All containers", Tone::Neutral), mean, 1)],
            None,
        ));
    }
    let missing = run.builds.applications * build.executors - run.builds.executors;
    if missing > 0 {
        rows.push(bar(
            text!("{} left over, each", missing),
            vec![part(MISSING, kinds[3].2, 1)],
            None,
        ));
    }
    rows
}

fn executors(run: &Run<'_>) -> Plot {
    let (app, room) = (&run.build.app, run.room());
    let executor = app.executor;
    let fitting = |heap: Bytes| (heap.as_f64(), room(Jvm { heap, ..executor }) as f64);
    let mib = executor.heap.whole_mib();
    let step = (mib * 2).div_ceil(CURVE_POINTS).next_power_of_two().max(128);
    let first = (mib / 3).div_ceil(step).max(1);
    let mut heaps: Vec<_> = (first..first + CURVE_POINTS).map(|at| Bytes::mib(at * step)).collect();
    if let Err(position) = heaps.binary_search(&executor.heap) {
        heaps.insert(position, executor.heap);
    }
    let largest =
        run.setup.yarn.largest_container().memory.saturating_sub(executor.overhead + app.extra());
    let line = Line {
        label: text!("Executors that YARN would grant"),
        points: heaps.iter().copied().map(fitting).collect(),
        stepped: true,
    };
    let mut curve = Curve::new(
        Axis::linear(text!("Executor heap"), Measure::Bytes),
        Axis::linear(text!("Executors"), Measure::Count),
        vec![line],
    );
    curve.here = Some(fitting(executor.heap));
    curve.limits.push(Limit::new(text!("Asked for"), app.executors as f64));
    if (heaps[0]..heaps[heaps.len() - 1]).contains(&largest) {
        curve.thresholds.push(Limit::new(text!("Largest heap"), largest.as_f64()));
    }
    Plot::Curve(curve)
}

fn retries(context: &Context<'_>) -> Vec<Bar> {
    let run = context.run;
    let largest = Some(("Largest container", run.setup.yarn.largest_container().memory));
    let first = (run.build.app.executor, run.builds.first.executors);
    let attempt = |(number, &(executor, granted)): (usize, &(Jvm, u64))| {
        let label = if number == 0 {
            text!("First run, {} granted", granted)
        } else {
            text!("Retry {}, {} granted", number, granted)
        };
        let beside = executor.overhead + run.build.app.extra();
        bar(
            label,
            vec![
                part(("Heap", Tone::Series(0)), executor.heap, 1),
                part(("Overhead", Tone::Series(4)), beside, 1),
            ],
            largest,
        )
    };
    [&first].into_iter().chain(&context.retries).enumerate().map(attempt).collect()
}
