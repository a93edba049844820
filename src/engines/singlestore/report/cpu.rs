//! The pools' CPU limits, with the system's share.

use super::figures;
use super::summary::{Gauge, Subject, Summary};
use super::words::{documented_if, error_if, percent};
use crate::engines::singlestore::inputs::{cluster, pool, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::pools::{CpuMode, OPTIMIZER_CPU_PERCENT, Pool};
use crate::sheet::{Basis, Change, Reporter, Severity};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    total(model, report);
    sum_limit(model, report, summary);
    for pool in &model.pools {
        cores(model, pool, report);
        idle_limit(model, pool, report);
    }
}

fn limits<'a>(model: &'a Model<'_>) -> impl Iterator<Item = (&'a Pool, u64)> + Clone {
    model.pools.iter().filter_map(|pool| Some((pool, pool.cpu_percent(model.governor.mode)?)))
}

fn total(model: &Model<'_>, report: &mut impl Reporter) {
    let governor = &model.governor;
    let terms = limits(model).map(|(_, limit)| text!("{}", percent(limit)));
    let system = || text!("{} for the system", percent(governor.system_percent()));
    let working = || Text::join(" + ", terms.chain([system()]));
    let total = percent(governor.total_percent(&model.pools));
    let basis = documented_if(governor.mode == CpuMode::Hard);
    report.figure(&figures::CPU_TOTAL, total, basis, working).note(|| {
        text!(
            "`system_optimizer_pool` takes its 5% only in HARD mode, with background statistics on."
        )
    });
}

fn sum_limit(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    let (governor, is_hard) = (&model.governor, model.governor.mode == CpuMode::Hard);
    let total = governor.total_percent(&model.pools);
    let own = total - governor.system_percent();
    let might_reserve = governor.collects_statistics;
    let allowed = if might_reserve { 100 - OPTIMIZER_CPU_PERCENT } else { 100 };
    if own <= allowed {
        return;
    }
    let message = if is_hard && might_reserve {
        text!(
            "The pools' {} of the CPU and the system's 5% add up to {}.",
            percent(own),
            percent(total)
        )
    } else if own > 100 {
        text!("The pools' CPU limits add up to {}.", percent(own))
    } else {
        text!(
            "The pools' CPU limits add up to {}, which leaves the system less than 5%.",
            percent(own)
        )
    };
    if is_hard {
        let used = own as f64 / allowed as f64;
        summary.offer(
            report,
            Gauge { limit: "CPU", used, subject: Subject::Cpu, margin: message.clone() },
        );
    }
    let outcome = if is_hard { "refuses" } else { "may refuse" };
    report
        .finding(error_if(is_hard), "cpu_total_exceeded", message)
        .detail(|| {
            text!(
                "SingleStore {} to create or alter a pool that takes the pools past {}.",
                outcome,
                percent(allowed)
            )
        })
        .try_setting(|| trimmed(model, own - allowed));
}

/// Takes `excess` from the pools in proportion, and leaves each at least 1%.
fn trimmed(model: &Model<'_>, mut excess: u64) -> Vec<Change> {
    let own: u64 = limits(model).map(|(_, limit)| limit).sum();
    let mut spare = own - limits(model).filter(|(_, limit)| *limit > 0).count() as u64;
    let input = pool::cpu_limit(model.governor.mode);
    let mut changes = Vec::new();
    for (pool, limit) in limits(model).filter(|(_, limit)| *limit > 1) {
        let cut = (excess * (limit - 1)).div_ceil(spare);
        (excess, spare) = (excess - cut, spare - (limit - 1));
        changes.extend((cut > 0).then(|| pool.scope.change(input, Some(limit - cut))));
    }
    changes
}

fn cores(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    let limit = pool.cpu_percent(model.governor.mode);
    if let Some((limit, cores)) = limit.zip(model.top.get(&cluster::CORES)) {
        let (share, working) =
            ((limit * cores) as f64 / 100.0, text!("{} × {}", percent(limit), cores));
        report.figure_at(pool.scope, &figures::POOL_CORES, share, Basis::Documented, || working);
    }
}

fn idle_limit(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    let (mode, other) = (model.governor.mode, model.governor.mode.other());
    if let (None, Some(idle)) = (pool.cpu_percent(mode), pool.cpu_percent(other)) {
        let message = text!(
            "{} CPU limits, as in pool `{}`, have no effect in {} mode.",
            other.label(),
            pool.name.clone(),
            mode.word()
        );
        let moved = || {
            [
                pool.scope.change(pool::cpu_limit(mode), Some(idle)),
                pool.scope.change(pool::cpu_limit(other), None),
            ]
        };
        report
            .finding(Severity::Warning, "cpu_limit_idle", message)
            .at(pool.scope)
            .try_setting(|| [model.top.change(&variables::CPU_MODE, other)])
            .try_setting(moved);
    }
}
