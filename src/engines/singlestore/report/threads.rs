//! All queries against the aggregators' threads. A query holds one while it runs or is queued.

use super::known::knows_needs;
use super::summary::{Gauge, Subject, Summary};
use super::words::waits;
use crate::engines::singlestore::inputs::variables::{AGGREGATOR_THREADS, DEFAULT_THREADS};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::Resource;
use crate::sheet::{Finding, Reporter};
use crate::text;

pub const LIMIT: &str = "aggregator threads";

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    let (wanted, threads) = (model.concurrency(), model.threads());
    if wanted > threads {
        overfull(model, report);
    }
    let urgent = model.classes.iter().filter(|class| class.must_run());
    if let Some(most) = urgent.max_by_key(|class| class.concurrency) {
        let margin =
            text!("The aggregators take {} queries at once; you need {}.", threads, wanted);
        let used = wanted as f64 / threads as f64;
        let subject = Subject::Queries(most.scope, None);
        summary.offer(report, Gauge { limit: LIMIT, used, subject, margin });
    }
}

fn overfull(model: &Model<'_>, report: &mut impl Reporter) {
    let message = text!(
        "{} aggregators take {} queries at once and get {}, so some wait.",
        model.aggregators,
        model.threads(),
        model.concurrency()
    );
    let cause =
        || text!("An aggregator takes at most `max_connection_threads` queries, however small. ");
    let finding = waits(report, "aggregator_threads", message, cause, &mut model.classes.iter());
    finding.explain(|finding| offer_threads(model, finding));
}

fn offer_threads(model: &Model<'_>, finding: &mut Finding) {
    let each = model.concurrency().div_ceil(model.aggregators);
    if each > DEFAULT_THREADS {
        return;
    }
    let enough = (AGGREGATOR_THREADS.spec.round_up(each as f64) as u64).min(DEFAULT_THREADS);
    let raised = [model.top.change(&AGGREGATOR_THREADS, enough)];
    // Nothing else keeps small queries from filling a leaf's memory.
    if knows_needs(model, Resource::Memory) {
        finding.try_setting(&raised);
    } else {
        finding
            .trade_off(text!("Run {} on each aggregator, their memory unchecked", enough), &raised);
    }
}
