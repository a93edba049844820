//! Partitions against leaves and cores, and what losing a leaf does.

use super::figures;
use super::known::knows_placement;
use super::words::documented_if;
use crate::engines::singlestore::inputs::cluster;
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::placement::{Fanout, Placement};
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;

/// The documentation finds one or two cores a partition best.
const MOST_CORES_PER_PARTITION: u64 = 2;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    let Placement { leaves, partitions, redundancy, .. } = model.placement;
    let working = || text!("⌈{} ÷ {} leaves⌉", partitions, leaves);
    report.figure(&figures::PRIMARIES, model.placement.primaries(), Basis::Documented, working);
    failover(model, report);
    if !leaves.is_multiple_of(redundancy) {
        let message =
            text!("One of the {} leaves has no partner, so it is not counted on.", leaves);
        report.finding(Severity::Warning, "leaf_unpaired", message);
    }
    if knows_placement(model.top) {
        spread(model, report);
    }
}

fn failover(model: &Model<'_>, report: &mut impl Reporter) {
    let placement = model.placement;
    if placement.copies() == 1 {
        if !model.top.is_set(&cluster::FANOUT) {
            report.hide(model.top.cell(&cluster::FANOUT));
        }
    } else {
        let served = Placement { leaves_down: 1, ..placement }.primaries_served();
        let factor = served as f64 / placement.primaries() as f64;
        let working = || text!("{} primaries ÷ {} of its own", served, placement.primaries());
        let basis = documented_if(placement.fanout == Fanout::Paired);
        report.figure(&figures::SURVIVOR_LOAD, factor, basis, working);
    }
    if !placement.is_online() {
        let message = if placement.copies() == 1 {
            text!(
                "With one copy of the data (`redundancy_level` 1), a lost leaf takes its partitions offline."
            )
        } else {
            text!("Losing two leaves that hold the same partition takes it offline.")
        };
        report.finding(Severity::Error, "data_offline", message).detail(|| {
            text!(
                "`redundancy_level` 2 keeps a second copy, and survives the loss of any one leaf."
            )
        });
    }
}

fn spread(model: &Model<'_>, report: &mut impl Reporter) {
    let Placement { leaves, partitions, .. } = model.placement;
    let primaries = model.placement.primaries();
    let how = || {
        text!(
            "Only a backup with split partitions, which doubles them, or a reload changes their number."
        )
    };
    if partitions < leaves {
        let message = text!(
            "With {} partitions, {} of the {} leaves do no work for this database.",
            partitions,
            leaves - partitions,
            leaves
        );
        report.finding(Severity::Warning, "idle_leaves", message).detail(how);
    } else if !partitions.is_multiple_of(leaves) {
        let message = text!(
            "{} partitions do not divide among {} leaves: the busiest has {}.",
            partitions,
            leaves,
            primaries
        );
        report.finding(Severity::Note, "uneven_partitions", message).detail(how);
    }
    let Some(cores) = model.top.get(&cluster::CORES) else { return };
    if cores > primaries * MOST_CORES_PER_PARTITION {
        let message = text!(
            "A query uses {} of a leaf's {} cores, unless the database has flexible parallelism.",
            primaries,
            cores
        );
        report.finding(Severity::Note, "few_partitions", message);
    } else if primaries > cores {
        let message =
            text!("A leaf has {} partitions for {} cores, so they take turns.", primaries, cores);
        report.finding(Severity::Note, "many_partitions", message);
    }
}
