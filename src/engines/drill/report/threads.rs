//! The ceilings on threads, and each stage's own width.

use super::figures::{STAGE_WIDTH, WIDTH_PER_NODE, WIDTH_PER_QUERY, counted};
use crate::engines::drill::inputs::form::STAGE;
use crate::engines::drill::inputs::options::MAX_PER_NODE;
use crate::engines::drill::model::{ClassView, Model};
use crate::quantity::Quantity;
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

pub fn on_node(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, width, cores) =
        (class.options(), class.query.width.per_node, model.workload.cluster.cores);
    let working = || match options.max_per_node {
        0 => text!(
            "min(round({} cores × {}), {}), at least 1",
            cores,
            options.cpu_load_average,
            cores
        ),
        fixed => text!("max(`max_per_node` {}, 1)", fixed),
    };
    let figure = report.figure_at(class.item.scope, &WIDTH_PER_NODE, width, Basis::Engine, working);
    if options.max_per_node == 0 {
        figure.note(|| {
            text!(
                "Drill's documentation rounds down and multiplies by the nodes. Drill does neither."
            )
        });
        report.resolve(class.values.cell(&MAX_PER_NODE.spec), width);
    }
}

pub fn in_cluster(class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, query, width) = (class.options(), class.query, class.query.width);
    let working = || match width.configured {
        ..0 => text!("a negative `max_per_node` leaves one thread"),
        _ => text!(
            "min({} × {}, {})",
            counted(width.nodes, "nodes"),
            width.per_node,
            options.max_per_query
        ),
    };
    report
        .figure_at(class.item.scope, &WIDTH_PER_QUERY, width.per_query, Basis::Engine, working)
        .note(|| text!("A ceiling: a stage's rows and scan splits usually hold it lower."));

    let stages = class.item.items(&STAGE).zip(&query.plan.stages).zip(&query.stage_widths);
    for ((item, stage), &threads) in stages {
        let bounds = || {
            [
                stage.rows.map(|rows| text!("ceil({} rows ÷ {})", rows, options.slice_target)),
                stage.splits.map(|splits| text!("{} splits", splits)),
                Some(text!("{}", width.per_query)),
            ]
        };
        let least = Quantity::from(stage.min_width.min(threads));
        let working =
            || text!("min({}), at least {}", Text::list(bounds().into_iter().flatten()), least);
        report.figure_at(item.scope, &STAGE_WIDTH, threads, Basis::Engine, working);
    }
}
