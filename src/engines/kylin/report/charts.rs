//! The sheet's four charts.

use super::Context;
use crate::chart::{Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Tone};
use crate::engines::kylin::inputs::OBSERVED_MEMORY;
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::spark::Jvm;
use crate::engines::kylin::rules::yarn::{Holder, Neighbours};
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

fn bytes(mib: u64) -> f64 {
    Bytes::mib(mib).as_f64()
}

fn part((label, tone): (&'static str, Tone), mib: u64, count: u64) -> Part {
    Part::new(Text::fixed(label), bytes(mib), tone).times(count)
}

fn bar(label: Text, mut parts: Vec<Part>, limit: Option<(&'static str, u64)>) -> Bar {
    parts.retain(|part| part.total() > 0.0);
    Bar {
        label,
        parts,
        limit: limit.map(|(label, mib)| Limit::new(Text::fixed(label), bytes(mib))),
    }
}

fn bars(bars: Vec<Bar>) -> Plot {
    Plot::Bars(Bars { measure: Measure::Bytes, bars })
}

fn memory(context: &Context<'_>) -> Vec<Bar> {
    let run = context.run;
    let (setup, app) = (run.setup, &run.build.app);
    let others: u64 = setup.yarn.nodes[1..].iter().map(|group| group.count * group.size.mib).sum();
    let ram = setup.host.memory.map(|ram| ("RAM", ram * setup.yarn.nodes[0].count + others));
    let formula = vec![
        part(SPARDER, run.sparder_footprint(), 1),
        part(DRIVERS, app.driver.memory(), 1),
        part(EXECUTORS, app.executor.memory(), app.executors),
    ];
    let granted = vec![
        part(SPARDER, run.before_builds.used().mib, 1),
        part(DRIVERS, run.container(app.master.resource()), run.builds.started),
        part(EXECUTORS, run.container(app.executor_request()), run.builds.executors),
        part(MISSING, run.needed() - run.cluster.used().mib, 1),
    ];
    let mut rows = vec![
        bar(text!("M, by the formula"), formula, ram),
        bar(
            text!("Asked of YARN"),
            granted,
            Some(("YARN", setup.yarn.queue_size(Neighbours::Busy).mib)),
        ),
    ];
    if let Some(used) = context.top.get(&OBSERVED_MEMORY).map(Bytes::whole_mib) {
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
            .map(|&(holder, style, mib)| part(style, mib, nodes.held(holder)))
            .collect();
        parts.push(part(("Free", Tone::Free), nodes.free.mib, 1));
        let label = if nodes.count == 1 {
            text!("Node {}", next)
        } else {
            text!("Nodes {} to {}", next, next + nodes.count - 1)
        };
        rows.push(bar(label, parts, None));
        next += nodes.count;
    }
    let count: u64 = rest.iter().map(|nodes| nodes.count).sum();
    if let Some(mean) = rest
        .iter()
        .map(|nodes| nodes.count * (nodes.size.mib - nodes.free.mib))
        .sum::<u64>()
        .checked_div(count)
    {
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
    let fitting = |heap: u64| (bytes(heap), room(Jvm { heap, ..executor }) as f64);
    let step = (executor.heap * 2).div_ceil(CURVE_POINTS).next_power_of_two().max(128);
    let first = (executor.heap / 3).div_ceil(step).max(1);
    let mut heaps: Vec<u64> = (first..first + CURVE_POINTS).map(|steps| steps * step).collect();
    if let Err(position) = heaps.binary_search(&executor.heap) {
        heaps.insert(position, executor.heap);
    }
    let largest =
        run.setup.yarn.largest_container().mib.saturating_sub(executor.overhead + app.extra());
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
        curve.thresholds.push(Limit::new(text!("Largest heap"), bytes(largest)));
    }
    Plot::Curve(curve)
}

fn retries(context: &Context<'_>) -> Vec<Bar> {
    let run = context.run;
    let largest = Some(("Largest container", run.setup.yarn.largest_container().mib));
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
