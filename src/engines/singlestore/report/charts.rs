//! The sheet's charts.

use super::summary::Subject;
use crate::bisect;
use crate::chart::{
    Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Run, SlotRow, Slots, Tone,
};
use crate::engines::singlestore::inputs::query;
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::disk::SNAPSHOTS;
use crate::engines::singlestore::rules::queues::{Query, Queue, Resource};
use crate::engines::singlestore::rules::traffic::Class;
use crate::quantity::Bytes;
use crate::sheet::{Item, Report};
use crate::text;
use crate::text::Text;

const RESHUFFLE_STEPS: u64 = 40;
const AGGREGATOR_TONE: Tone = Tone::Series(5);
const QUEUE_TONE: Tone = Tone::Series(4);

pub fn draw(model: &Model<'_>, subject: Subject, report: &mut Report) {
    report.chart("connections", "From a leaf's connections to query slots", || shares(model));
    let is_subject =
        |class: &Class| matches!(subject, Subject::Queries(scope, _) if scope == class.scope);
    let shown = model.described().find(|(class, _)| is_subject(class)).or(model.described().next());
    if let Some((class, item)) = shown.filter(|_| model.manager.enabled) {
        report.chart("reshuffles", "Queries at once against reshuffles", || {
            reshuffles(model, class, item)
        });
    }
    report.chart("slots", "Queries running and waiting", || slots(model));
    if model.leaf.is_known() || model.leaf.stored + model.running_memory() > Bytes::ZERO {
        report.chart("memory", "Memory of the busiest leaf", || memory(model));
    }
    if model.disk.has_data() {
        report.chart("disk", "Disk of the busiest leaf", || disk(model));
    }
    if !model.pools.is_empty() {
        report.chart("pools", "The pools' memory and CPU", || pools(model));
    }
    let leading = match subject {
        Subject::Queries(_, Some(Resource::Connections)) => "connections",
        Subject::Queries(..) => "slots",
        Subject::Memory => "memory",
        Subject::Disk => "disk",
        Subject::Cpu | Subject::PoolMemory(_) => "pools",
    };
    if let Some(position) = report.charts.iter().position(|chart| chart.id == leading) {
        report.charts[..=position].rotate_right(1);
    }
}

fn class_label(model: &Model<'_>, class: &Class) -> Text {
    if model.classes.len() == 1 { text!("Queries") } else { text!("Class {}", class.number) }
}

fn class_tone(class: &Class) -> Tone {
    Tone::Series((class.number - 1) % 4)
}

/// Each bar divides one part of the bar above it.
fn shares(model: &Model<'_>) -> Plot {
    let manager = &model.manager;
    let share = (manager.connections / manager.shares) as f64;
    let half = manager.budget(Queue::Local, Resource::Connections) as f64;
    let leaf = Bar {
        label: text!("Connections to one leaf"),
        parts: vec![
            Part::new(text!("One aggregator"), share, AGGREGATOR_TONE).times(manager.shares),
        ],
        limit: Some(Limit::new(text!("Leaf limit"), manager.connections as f64)),
    };
    let halves = vec![
        Part::new(text!("For medium queries"), half, QUEUE_TONE),
        Part::new(text!("For large queries"), half, Tone::Neutral),
    ];
    let mut bars =
        vec![leaf, Bar { label: text!("An aggregator's share"), parts: halves, limit: None }];
    bars.push(queue_bar(model, Queue::Local, text!("Medium queries on one aggregator")));
    if model.classes_in(Queue::Global).next().is_some() {
        bars.push(queue_bar(model, Queue::Global, text!("Large queries in the cluster")));
    }
    Plot::Bars(Bars { measure: Measure::Count, bars })
}

fn queue_bar(model: &Model<'_>, queue: Queue, label: Text) -> Bar {
    let copies = model.manager.copies(queue);
    let budget = model.manager.budget(queue, Resource::Connections) as f64;
    let (mut parts, mut waiting) = (Vec::new(), Vec::new());
    for class in model.classes_in(queue) {
        let (each, running) = (class.query.connections as f64, class.running.div_ceil(copies));
        parts.push(Part::new(class_label(model, class), each, class_tone(class)).times(running));
        let queued = class.admitted.div_ceil(copies) - running;
        waiting.extend(
            (queued > 0).then(|| Part::new(text!("Waiting"), each, Tone::Over).times(queued)),
        );
    }
    parts.append(&mut waiting);
    Bar {
        label,
        parts: with_rest(parts, budget),
        limit: Some(Limit::new(text!("Queue limit"), budget)),
    }
}

fn with_rest(mut parts: Vec<Part>, whole: f64) -> Vec<Part> {
    parts.retain(|part| part.total() > 0.0);
    let rest = whole - parts.iter().map(Part::total).sum::<f64>();
    if rest > whole * 1e-9 {
        parts.push(Part::new(text!("Free"), rest, Tone::Free));
    }
    parts
}

/// It starts at one reshuffle, since a query that moves no data is never queued. Given connections
/// stand for the plan as it is, and each reshuffle more or less adds or takes its partitions.
fn reshuffles(model: &Model<'_>, class: &Class, item: Item<'_>) -> Plot {
    let manager = &model.manager;
    let partitions = model.placement.partitions;
    let own = if item.is_set(&query::CONNECTIONS) {
        (class.query.connections - 1) / partitions
    } else {
        item.get(&query::RESHUFFLES)
    };
    let without_any = class.query.connections - own * partitions;
    let slots = model.pool_of(class).and_then(|pool| model.pool_slots(pool));
    let most = slots.unwrap_or(u64::MAX).min(model.threads());
    let query_with = |reshuffles| Query {
        moves_data: true,
        connections: without_any + reshuffles * partitions,
        ..class.query
    };
    let point = |reshuffles: u64| {
        let capacity = manager.cluster_capacity(query_with(reshuffles)).unwrap_or(0);
        (reshuffles as f64, capacity.min(most) as f64)
    };
    let first = u64::from(own > 0 || !class.query.moves_data);
    let last = (own + own / 2).max(12);
    let stride = last.div_ceil(RESHUFFLE_STEPS);
    let mut counts: Vec<u64> = (first..=last).step_by(stride as usize).collect();
    if let Err(position) = counts.binary_search(&own.max(first)) {
        counts.insert(position, own);
    }
    let points = counts.into_iter().map(point).collect();
    let line = Line { label: class_label(model, class), points, stepped: true };

    let x = Axis::linear(text!("Reshuffles"), Measure::Count);
    let mut curve =
        Curve::new(x, Axis::linear(text!("Queries at once"), Measure::Count), vec![line]);
    curve.here = (own >= first).then(|| point(own));
    curve.limits.push(Limit::new(text!("Needed"), class.concurrency as f64));
    let large =
        bisect::least(first, last, |it| manager.queue_of(query_with(it)) == Some(Queue::Global));
    curve.thresholds.extend(large.map(|count| Limit::new(text!("Large from here"), count as f64)));
    Plot::Curve(curve)
}

fn slots(model: &Model<'_>) -> Plot {
    let row = |class: &Class| {
        let by_queue = model.manager.cluster_capacity(class.query);
        let by_pool = model.pool_of(class).and_then(|pool| model.pool_slots(pool));
        let capacity = by_queue.into_iter().chain(by_pool).fold(model.threads(), u64::min);
        let free = if model.classes.len() == 1 { capacity - class.running } else { 0 };
        let mut runs = vec![
            Run::new(text!("Running"), class.running, Tone::Series(0)),
            Run::new(text!("Free"), free, Tone::Free),
            Run::new(text!("Waiting"), class.concurrency - class.running, Tone::Over),
        ];
        runs.retain(|run| run.count > 0);
        SlotRow { label: class_label(model, class), runs }
    };
    Plot::Slots(Slots { rows: model.classes.iter().map(row).collect() })
}

fn memory(model: &Model<'_>) -> Plot {
    let maximum = model.leaf.known_maximum().map(Bytes::as_f64);
    let mut parts = vec![Part::new(text!("Stored"), model.leaf.stored.as_f64(), Tone::Neutral)];
    parts.extend(model.classes.iter().map(|class| {
        Part::new(class_label(model, class), class.running_memory().as_f64(), class_tone(class))
    }));
    let limit = maximum.map(|maximum| Limit::new(text!("Memory limit"), maximum));
    let bar =
        Bar { label: text!("One leaf"), parts: with_rest(parts, maximum.unwrap_or(0.0)), limit };
    Plot::Bars(Bars { measure: Measure::Bytes, bars: vec![bar] })
}

fn disk(model: &Model<'_>) -> Plot {
    let disk = &model.disk;
    let parts = vec![
        Part::new(text!("Columnstore"), disk.blobs().as_f64(), Tone::Series(0)),
        Part::new(text!("Snapshots"), (disk.rowstore * SNAPSHOTS).as_f64(), Tone::Series(1)),
        Part::new(text!("Logs"), disk.logs().as_f64(), Tone::Neutral),
    ];
    let limit = disk.size.map(|size| Limit::new(text!("Disk"), size.as_f64()));
    let parts = with_rest(parts, disk.size.unwrap_or_default().as_f64());
    Plot::Bars(Bars {
        measure: Measure::Bytes,
        bars: vec![Bar { label: text!("One leaf"), parts, limit }],
    })
}

fn pools(model: &Model<'_>) -> Plot {
    let (mut memory, mut cpu) = (Vec::new(), Vec::new());
    let part = |label, percent: u64, tone| Part::new(label, percent as f64 / 100.0, tone);
    for (pool, series) in model.pools.iter().zip(0..) {
        let share = |percent| part(text!("{}", pool.name.clone()), percent, Tone::Series(series));
        memory.extend(pool.memory_percent.map(share));
        cpu.extend(pool.cpu_percent(model.governor.mode).map(share));
    }
    cpu.push(part(text!("System"), model.governor.system_percent(), Tone::Neutral));
    let bar = |label, parts| Bar {
        label,
        parts: with_rest(parts, 1.0),
        limit: Some(Limit::new(text!("All"), 1.0)),
    };
    let bars = vec![bar(text!("Query memory"), memory), bar(text!("CPU"), cpu)];
    Plot::Bars(Bars { measure: Measure::Fraction, bars })
}
