//! The busiest leaf's disk: columnstore, snapshots, logs and the blob cache.

use super::figures;
use super::summary::{Gauge, Subject, Summary};
use crate::engines::singlestore::inputs::{data, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::disk::{DATABASE_LOGS, GROWN_LOGS, NEW_LOGS, SNAPSHOTS};
use crate::sheet::{Basis, Reporter, Severity, Shortfall};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    cache(model, report);
    let disk = &model.disk;
    if !disk.has_data() && disk.size.is_none() {
        return;
    }
    sizes(model, report);
    let Some(size) = disk.size else {
        return report.not_checked(text!("a leaf's disk"));
    };
    let needed = disk.needed();
    let margin = text!("The busiest leaf needs about {} of its {} of disk.", needed, size);
    if needed > size {
        report.finding(Severity::Error, "disk_full", margin.clone());
    } else if disk.has_data() && needed + GROWN_LOGS * disk.partitions > size {
        let message = text!(
            "{} of disk is left, and logs can grow to twice their usual size.",
            size.saturating_sub(needed)
        );
        report.finding(Severity::Warning, "disk_nearly_full", message);
    }
    let used = needed.as_f64() / size.as_f64();
    summary.offer(report, Gauge { limit: "disk", used, subject: Subject::Disk, margin });
}

fn sizes(model: &Model<'_>, report: &mut impl Reporter) {
    let (disk, placement) = (&model.disk, model.placement);
    let working = || {
        text!(
            "{} ÷ {} compression × {} of {} partitions",
            model.top.get(&data::COLUMNSTORE),
            model.top.get(&data::COMPRESSION),
            placement.held(),
            placement.partitions
        )
    };
    report.figure(&figures::COLUMNSTORE_DISK, disk.columnstore, Basis::Documented, working);
    let working = || {
        text!(
            "{} partitions × {} + {} databases × {}",
            disk.partitions,
            NEW_LOGS,
            disk.databases,
            DATABASE_LOGS
        )
    };
    report.figure(&figures::NEW_LOG_DISK, disk.new_logs(), Basis::Documented, working);
    let working = || {
        if disk.has_data() {
            text!(
                "max({} partitions × {}, 25% of a local columnstore)",
                disk.partitions,
                GROWN_LOGS
            )
        } else {
            text!("as for an empty database")
        }
    };
    report.figure(&figures::LOG_DISK, disk.logs(), Basis::Estimate, working);
    let working = || {
        text!(
            "{} of columnstore + {} snapshots × {} + {} of logs",
            disk.blobs(),
            SNAPSHOTS,
            disk.rowstore,
            disk.logs()
        )
    };
    report.figure(&figures::DISK_NEEDED, disk.needed(), Basis::Estimate, working);
}

fn cache(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, disk) = (model.top, &model.disk);
    if disk.cache.is_none() {
        report.hide(top.cell(&data::WORKING_SET));
        report.hide(top.cell(&variables::CACHE_SIZE));
        report.hide(top.cell(&variables::CACHE_SHARE));
    }
    let Some(size) = disk.cache_size() else { return };
    report.resolve(top.cell(&variables::CACHE_SIZE), size);
    let working = || text!("the size if set, or else the share of the disk, by default 80%");
    report.figure(&figures::BLOB_CACHE, size, Basis::Documented, working);
    if let Some(later) = disk.cache_after_restart().filter(|&later| later != size) {
        let message =
            text!("The blob cache has {}, and will have {} after a restart.", size, later);
        report.finding(Severity::Warning, "blob_cache_resets", message);
    }
    if disk.working_set() > size {
        let message = text!(
            "Queries keep reading {} on a leaf whose blob cache has {}, so they wait for the object store.",
            disk.working_set(),
            size
        );
        report
            .finding(Severity::Warning, "blob_cache_small", message)
            .falls_short(Shortfall::Slower);
    }
}
