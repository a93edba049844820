//! The two charts of a workload of many queries.

use std::rc::Rc;

use yew::prelude::*;

use crate::chart::{Axis, Chart, Curve, Line, Measure, Plot};
use crate::import::{Moment, Picture};
use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;
use crate::ui::calculator::chart::ChartView;

/// Each with its length in milliseconds, the longest first.
const UNITS: [(&str, f64); 4] =
    [("Days", 86_400_000.0), ("Hours", 3_600_000.0), ("Minutes", 60_000.0), ("Seconds", 1000.0)];
/// The axis is at least this many of its unit long.
const LEAST_UNITS: f64 = 3.0;

pub fn view(picture: &Picture) -> Html {
    let charts = distribution(picture).into_iter().chain(load(picture));
    html! { <div class="paste-charts">{for charts.map(|chart| html! { <ChartView chart={Rc::new(chart)} /> })}</div> }
}

fn distribution(picture: &Picture) -> Option<Chart> {
    let bands = picture.distribution.iter().map(|band| (band.memory as f64, band.queries as f64));
    let end = (picture.distribution.last()?.memory as f64 * 2.0, 0.0);
    let line = steps(text!("Queries from this size to twice it"), bands.chain([end]).collect());
    let curve = Curve::new(
        Axis::logarithmic(text!("Memory on a node"), Measure::Bytes),
        Axis::linear(text!("Queries"), Measure::Count),
        vec![line],
    );
    Some(Chart { id: "distribution", title: "Queries by memory", plot: Plot::Curve(curve) })
}

fn load(picture: &Picture) -> Option<Chart> {
    let last = picture.load.last()?;
    let fits = |(_, length): &(&str, f64)| last.milliseconds as f64 >= length * LEAST_UNITS;
    let (unit, length) = UNITS.into_iter().find(fits).unwrap_or(UNITS[UNITS.len() - 1]);
    let line = |label: Text, count: &dyn Fn(&Moment) -> u64| {
        let point = |moment: &Moment| (moment.milliseconds as f64 / length, count(moment) as f64);
        steps(label, picture.load.iter().map(point).collect())
    };
    let mut lines = vec![line(text!("All queries"), &|moment| moment.queries)];
    if last.by_class.len() > 1 {
        for (class, &memory) in picture.classes.iter().enumerate() {
            let label = text!("Class {}, up to {}", class + 1, Bytes(memory.into()));
            lines.push(line(label, &|moment| moment.by_class[class]));
        }
    }
    let curve = Curve::new(
        Axis::linear(text!("{} from the first query", unit), Measure::Real),
        Axis::linear(text!("Most at once"), Measure::Count),
        lines,
    );
    Some(Chart { id: "load", title: "Load over time", plot: Plot::Curve(curve) })
}

fn steps(label: Text, points: Vec<(f64, f64)>) -> Line {
    Line { label, points, stepped: true }
}
