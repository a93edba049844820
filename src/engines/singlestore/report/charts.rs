//! The sheet's charts.

use crate::chart::{
    Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Run, SlotRow, Slots, Tone,
};
use crate::engines::singlestore::inputs::query;
use crate::engines::singlestore::model::{Class, Model};
use crate::engines::singlestore::rules::queues::{Query, Queue, Resource, connections_per_leaf};
use crate::sheet::Report;
use crate::text;
use crate::text::Text;

const RESHUFFLE_STEPS: u64 = 40;
const AGGREGATOR_TONE: Tone = Tone::Series(5);
const QUEUE_TONE: Tone = Tone::Series(4);

pub fn draw(model: &Model<'_>, report: &mut Report) {
    report.chart("connections", "From a leaf's connections to query slots", || shares(model));
    if model.manager.enabled {
        report.chart("reshuffles", "Queries at once against reshuffles", || reshuffles(model));
    }
    report.chart("slots", "Queries running and waiting", || slots(model));
    report.chart("memory", "Memory of one leaf", || memory(model));
    if !model.pools.is_empty() {
        report.chart("pools", "The pools' memory and CPU", || pools(model));
    }
}

fn class_label(model: &Model<'_>, class: &Class<'_>) -> Text {
    if model.classes.len() == 1 { text!("Queries") } else { text!("Class {}", class.item.index()) }
}

fn class_tone(class: &Class<'_>) -> Tone {
    Tone::Series((class.item.index() - 1) % 4)
}

/// Each bar divides one part of the bar above it.
fn shares(model: &Model<'_>) -> Plot {
    let manager = &model.manager;
    let share = (manager.connections / manager.shares) as f64;
    let half = manager.budget(Queue::Local, Resource::Connections) as f64;
    let leaf = Bar {
        label: text!("Shares of one leaf"),
        parts: vec![
            Part::new(text!("An aggregator's share"), share, AGGREGATOR_TONE).times(manager.shares),
        ],
        limit: Some(Limit::new(text!("Leaf limit"), manager.connections as f64)),
    };
    let halves = vec![
        Part::new(text!("For medium queries"), half, QUEUE_TONE),
        Part::new(text!("For large queries"), half, Tone::Neutral),
    ];
    let mut bars =
        vec![leaf, Bar { label: text!("An aggregator's two queues"), parts: halves, limit: None }];
    bars.push(queue_bar(model, Queue::Local, text!("Its medium queue")));
    if model.classes_in(Queue::Global).next().is_some() {
        bars.push(queue_bar(model, Queue::Global, text!("The large queue")));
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

/// For the first class. It starts at one reshuffle, since a query that moves no data has no limit.
fn reshuffles(model: &Model<'_>) -> Plot {
    let (manager, class) = (&model.manager, &model.classes[0]);
    let (broadcasts, own) =
        (class.item.get(&query::BROADCASTS), class.item.get(&query::RESHUFFLES));
    let slots = model.pool_of(class).and_then(|pool| model.pool_slots(pool));
    let query_with = |reshuffles| Query {
        moves_data: true,
        connections: connections_per_leaf(broadcasts, model.leaves, reshuffles, model.partitions),
        ..class.query
    };
    let point = |reshuffles: u64| {
        let capacity = manager.cluster_capacity(query_with(reshuffles)).unwrap_or(0);
        (reshuffles as f64, capacity.min(slots.unwrap_or(u64::MAX)) as f64)
    };
    let first = u64::from(own > 0 || broadcasts == 0);
    let last = (own + own / 2).max(12);
    let stride = last.div_ceil(RESHUFFLE_STEPS);
    let counts =
        (first..=last).filter(|&count| (count - first).is_multiple_of(stride) || count == own);
    let line = Line { label: text!("At once"), points: counts.map(point).collect(), stepped: true };

    let x = Axis::linear(text!("Reshuffles"), Measure::Count);
    let mut curve =
        Curve::new(x, Axis::linear(text!("Queries at once"), Measure::Count), vec![line]);
    curve.here = (own >= first && !class.item.is_set(&query::CONNECTIONS)).then(|| point(own));
    curve.limits.push(Limit::new(text!("Needed"), class.concurrency as f64));
    let large =
        (first..=last).find(|&count| manager.queue_of(query_with(count)) == Some(Queue::Global));
    curve.thresholds.extend(large.map(|count| Limit::new(text!("Large from here"), count as f64)));
    Plot::Curve(curve)
}

fn slots(model: &Model<'_>) -> Plot {
    let row = |class: &Class<'_>| {
        let capacity =
            model.manager.cluster_capacity(class.query).filter(|_| model.classes.len() == 1);
        let slots =
            model.pool_of(class).and_then(|pool| model.pool_slots(pool)).unwrap_or(u64::MAX);
        let free = capacity.map_or(0, |capacity| capacity.min(slots) - class.running);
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
    let maximum = model.leaf.maximum().as_f64();
    let mut parts = vec![Part::new(text!("Stored"), model.leaf.stored.as_f64(), Tone::Neutral)];
    parts.extend(model.classes.iter().map(|class| {
        Part::new(class_label(model, class), class.running_memory().as_f64(), class_tone(class))
    }));
    let limit = Some(Limit::new(text!("Memory limit"), maximum));
    let bar = Bar { label: text!("One leaf"), parts: with_rest(parts, maximum), limit };
    Plot::Bars(Bars { measure: Measure::Bytes, bars: vec![bar] })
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
