//! What every part of the report reads.

use crate::engines::kylin::inputs::{BUILD, SPARDER, SparkInputs};
use crate::engines::kylin::model::Model;
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::run::{Run, Tally};
use crate::engines::kylin::rules::spark::{Jvm, SparkApp};
use crate::quantity::Bytes;
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Basis, Change, Finding, Input, Item};
use crate::text;

pub(super) struct Context<'a> {
    pub top: Item<'a>,
    pub model: &'a Model,
    pub run: &'a Run<'a>,
    /// The executors that a build alone beside Sparder could have.
    pub room: u64,
    /// The executor of each retry, and how many of them YARN would grant.
    pub retries: Vec<(Jvm, u64)>,
    pub basis: Basis,
}

/// Sparder or the builds.
pub(super) struct Tenant<'a> {
    pub name: &'static str,
    pub is_build: bool,
    pub app: &'a SparkApp,
    pub tally: &'a Tally,
    pub inputs: &'static SparkInputs,
}

impl Tenant<'_> {
    pub fn id(&self, sparder: &'static str, build: &'static str) -> &'static str {
        if self.is_build { build } else { sparder }
    }
}

impl<'a> Context<'a> {
    pub fn new(top: Item<'a>, model: &'a Model, run: &'a Run<'a>) -> Self {
        let room = run.room()(run.build.app.executor);
        Self { top, model, run, room, retries: run.retries(), basis: basis(run) }
    }

    /// Those that run at all.
    pub fn tenants(&self) -> impl Iterator<Item = Tenant<'_>> {
        let run = self.run;
        let sparder = Tenant {
            name: "Sparder",
            is_build: false,
            app: &run.sparder,
            tally: &run.sparders,
            inputs: &SPARDER,
        };
        let build = Tenant {
            name: "build",
            is_build: true,
            app: &run.build.app,
            tally: &run.builds,
            inputs: &BUILD,
        };
        [sparder, build].into_iter().filter(|tenant| tenant.tally.applications > 0)
    }

    pub fn resize(&self, input: &'static Input<Option<Bytes>>, size: Bytes) -> Change {
        self.top.change(input, Some(size))
    }

    /// Where a task's need is given, a heap that holds more than that can go down to it.
    pub fn offer_tighter_heap(&self, tenant: &Tenant<'_>, finding: &mut Finding) {
        let executor = tenant.app.executor;
        let needed = self.model.task_need().map(|need| need * executor.cores);
        if let Some(heap) = needed.filter(|&heap| tenant.is_build && heap < executor.heap) {
            let heap = heap.max(Bytes::gib(1)).up_to_multiple(Bytes::mib(512));
            finding.try_moving_toward(self.resize(&BUILD.executor.heap, heap));
        }
    }

    /// Fewer executors are a fix only where Kylin chose their number, and down to its own least.
    pub fn offer_fewer_executors(&self, tenant: &Tenant<'_>, each: u64, finding: &mut Finding) {
        if !(1..tenant.app.executors).contains(&each) {
            return;
        }
        let change = [self.top.change(&tenant.inputs.executors, Some(each))];
        let is_free = tenant.is_build
            && self.run.build.count.is_some_and(|count| each >= count.base)
            && !self.top.get(&FULL_SPEED);
        if is_free {
            finding.try_setting(&change);
        } else {
            let name = text!(
                "Run each {} on {} of its {} executors",
                tenant.name,
                each,
                tenant.app.executors
            );
            finding.trade_off(name, &change);
        }
    }
}

/// No recorded answer covers Kylin 5, the way Kylin 4 mixes set values with automatic ones, or a
/// queue whose guarantee is an amount.
fn basis(run: &Run<'_>) -> Basis {
    let setup = run.setup;
    let own = setup.build.executor;
    let is_set = [own.heap.is_some(), own.overhead.is_some(), own.cores.is_some()];
    let is_mixed = setup.auto.enabled && is_set != [setup.build.executors.is_some(); 3];
    let has_amount = setup.yarn.queue.guaranteed_memory > Bytes::ZERO;
    if setup.version == Version::Five || is_mixed || has_amount {
        Basis::Documented
    } else {
        Basis::Engine
    }
}
