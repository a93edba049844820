//! The charts. Those of one query show the class that binds.

use crate::chart::{
    Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Run, SlotRow, Slots, Tone,
};
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::footprint::Usage;
use crate::engines::drill::rules::memory::{self, share_of};
use crate::engines::drill::rules::query::{Cluster, Query};
use crate::engines::drill::rules::queues::{Queue, Queues};
use crate::engines::drill::rules::spread::Spread;
use crate::quantity::Bytes;
use crate::sheet::Report;
use crate::text;
use crate::text::Text;

const POINTS: u64 = 40;

pub fn report(model: &Model<'_>, class: ClassView<'_>, report: &mut Report) {
    let query = class.query;
    report.chart("node_memory", "Memory of one node", || node_memory(model));
    if let Some(spread) = Spread::of(query) {
        report.chart("spill", "What a query spills on each node, by nodes", || {
            spill(model, query, &spread)
        });
    }
    report.chart("query_memory", "Budget of a query, by direct memory", || {
        query_memory(model, query)
    });
    if query.shares > 0 || !class.has_plan() {
        report.chart("operator_memory", "Limit of an operator, by operators in the plan", || {
            operator_memory(query)
        });
    }
    report.chart("threads", "Threads of the widest stage", || threads(model, query));
}

fn node_memory(model: &Model<'_>) -> Plot {
    let (usage, process) = (&model.workload.usage, model.process);
    let direct = process.direct.as_f64();
    let in_use = |label: Text, used: Usage| {
        let free = direct - used.total() - usage.pool.as_f64();
        let parts = vec![
            Part::new(text!("Sorts and hash operators"), used.operators, Tone::Series(0)),
            Part::new(text!("Scans, exchanges, writers"), used.streams, Tone::Series(1)),
            Part::new(text!("Netty's pool"), usage.pool.as_f64(), Tone::Series(4)),
            Part::new(text!("Free"), free.max(0.0), Tone::Free),
        ];
        Bar { label, parts, limit: Some(Limit::new(text!("Direct memory"), direct)) }
    };
    let drillbit = Bar {
        label: text!("Drillbit"),
        parts: vec![
            Part::new(text!("Direct memory"), direct, Tone::Series(3)),
            Part::new(text!("Heap"), process.heap.as_f64(), Tone::Series(2)),
            Part::new(text!("Code cache"), process.code_cache.as_f64(), Tone::Neutral),
        ],
        limit: model.host.map(|host| Limit::new(text!("RAM"), host.as_f64())),
    };
    let bars = vec![
        in_use(text!("Likely"), usage.sum(|footprint| footprint.likely)),
        in_use(text!("At worst"), usage.sum(|footprint| footprint.most)),
        drillbit,
    ];
    Plot::Bars(Bars { measure: Measure::Bytes, bars })
}

fn spill(model: &Model<'_>, query: &Query, spread: &Spread) -> Plot {
    let cluster = model.workload.cluster;
    let enough = spread.nodes_without_spill.unwrap_or(0).min(10_000);
    let end = (2 * cluster.nodes).max(enough + enough / 4).max(4);
    let spilled = |nodes: u64| {
        let query = Query::new(query.class.clone(), &Cluster { nodes, ..cluster });
        (nodes as f64, Spread::of(&query).map_or(0.0, |spread| spread.spilled))
    };
    let points = (1..=end).step_by(end.div_ceil(POINTS) as usize).map(spilled).collect();
    let mut curve = Curve::new(
        Axis::linear(text!("Nodes"), Measure::Count),
        Axis::linear(text!("Spilled on a node"), Measure::Bytes),
        vec![Line { label: text!("Spill"), points, stepped: false }],
    );
    curve.here = Some((cluster.nodes as f64, spread.spilled));
    Plot::Curve(curve)
}

fn query_memory(model: &Model<'_>, query: &Query) -> Plot {
    let (cluster, options) = (&model.workload.cluster, &query.class.options);
    let knee = options.max_query_memory.as_f64() / options.percent_per_query;
    let shows_knee = query.queue.is_none() && knee <= 16.0 * cluster.direct.as_f64();
    let end = (2.0 * cluster.direct.as_f64())
        .max(if shows_knee { 1.5 * knee } else { 0.0 })
        .max(Bytes::gib(1).as_f64());
    let line = |label: Text, budget: &dyn Fn(Bytes) -> Bytes| {
        let directs = (0..=POINTS * 3 / 2).map(|step| end * step as f64 / (POINTS * 3 / 2) as f64);
        Line {
            label,
            points: directs
                .map(|direct| (direct, budget(Bytes(direct as u128)).as_f64()))
                .collect(),
            stepped: false,
        }
    };
    let slot = |queue: Queue| {
        line(text!("A {} slot", queue.name()), &|direct| {
            Queues { node_memory: direct, ..model.queues }.budget(queue)
        })
    };
    let lines = if model.has_queues() {
        Queue::BOTH.map(slot).into()
    } else {
        let (managed, queries) =
            (1.0 - model.workload.unmanaged_share, model.workload.concurrency().max(1));
        vec![
            line(text!("Budget"), &|direct| {
                memory::query_memory(direct, cluster.allocator_cap, options)
            }),
            line(text!("Advised for {} at once", queries), &|direct| {
                share_of(direct, managed) / queries
            }),
        ]
    };
    let mut curve = Curve::new(
        Axis::linear(text!("Direct memory"), Measure::Bytes),
        Axis::linear(text!("Budget of a query"), Measure::Bytes),
        lines,
    );
    curve.here = Some((cluster.direct.as_f64(), query.budget.as_f64()));
    curve
        .thresholds
        .extend(shows_knee.then(|| Limit::new(text!("Share passes the fixed amount"), knee)));
    Plot::Curve(curve)
}

fn operator_memory(query: &Query) -> Plot {
    let operators = query.sharing_operators();
    let threads = if operators == 0 {
        query.width.per_node as f64
    } else {
        query.shares as f64 / operators as f64
    };
    let slice = |count: u64| query.budget.as_f64() / (count as f64 * threads).max(1.0);
    let floor = query.floor.as_f64();
    let at_floor = (slice(1) / floor).min(POINTS as f64) as u64;
    let end = (2 * operators).max(at_floor + at_floor / 2).max(10);
    let counts = (1..=end).step_by(end.div_ceil(POINTS * 2) as usize);
    let points = counts
        .map(|count| (count as f64, query.limit_for(Bytes(slice(count) as u128)).as_f64()))
        .collect();
    let mut curve = Curve::new(
        Axis::linear(text!("Operators that share the budget"), Measure::Count),
        Axis::logarithmic(text!("Limit of an operator"), Measure::Bytes),
        vec![Line { label: text!("Limit"), points, stepped: false }],
    );
    curve.here = (query.shares > 0 && operators > 0)
        .then(|| (operators as f64, query.operator_limit().as_f64()));
    curve.limits.push(Limit::new(text!("Least for each operator"), floor));
    Plot::Curve(curve)
}

fn threads(model: &Model<'_>, query: &Query) -> Plot {
    let (width, cores) = (query.width, model.workload.cluster.cores);
    let widest = query.stage_widths.iter().copied().max().unwrap_or(1);
    let (each, fuller) = (widest / width.nodes, widest % width.nodes);
    let held_back = if widest < width.per_query {
        text!("Too few rows or splits")
    } else {
        text!("Cut by the cap of {} in the cluster", width.per_query)
    };
    let row = |first: u64, last: u64, threads: u64| {
        let label = if first == last {
            text!("Node {}", first)
        } else {
            text!("Nodes {} to {}", first, last)
        };
        let runs = [
            Run::new(text!("Thread"), threads.min(cores), Tone::Series(0)),
            Run::new(text!("Thread without a core"), threads.saturating_sub(cores), Tone::Over),
            Run::new(held_back.clone(), width.per_node.saturating_sub(threads), Tone::Neutral),
            Run::new(
                text!("Other cores"),
                cores.saturating_sub(width.per_node.max(threads)),
                Tone::Free,
            ),
        ];
        SlotRow { label, runs: runs.into_iter().filter(|run| run.count > 0).collect() }
    };
    let threads_of = |node: u64| each + u64::from(node <= fuller);
    let spans = match width.nodes {
        ..=6 => (1..=width.nodes).map(|node| (node, node)).collect(),
        nodes => vec![(1, fuller), (fuller + 1, nodes)],
    };
    let spans = spans.into_iter().filter(|(first, last)| first <= last);
    Plot::Slots(Slots {
        rows: spans.map(|(first, last)| row(first, last, threads_of(first))).collect(),
    })
}
