//! What a plan asks of a draft, and many builds at once.

use fastrand::Rng;
use headroom::advice::Draft;
use headroom::engines::kylin::ADVISER;
use headroom::engines::kylin::yarn::{
    Application, Cluster, Holder, Neighbours, NodeGroup, Queue, Resource, Scheduler, Yarn,
};
use headroom::quantity::Bytes;
use headroom::sheet::Report;

use crate::support::{figure, scenario};

fn planned(pairs: &str) -> Option<Report> {
    let mut draft = Draft::for_plan(&scenario(&format!("{pairs} nodes_down=1 full_speed=true")));
    (ADVISER.draft)(&mut draft).ok()?;
    Some(draft.scenario().evaluate()).filter(|report| report.outcome().is_fit())
}

#[test]
fn a_plan_gives_every_executor_in_full_with_a_core_for_each_task() {
    let on = |nodes| {
        planned(&format!(
            "source_size=2T cuboids=1000 builds=3 cores=32 host_memory=256G nodes={nodes}"
        ))
    };
    // Eleven nodes hold six executors each. Ten would, but for the masters and Sparder.
    let report = on(12).unwrap();
    let sizes = ["executors_granted_total", "executor_memory", "executor_cores"];
    assert_eq!(sizes.map(|id| figure(&report, id)), [60, 16384, 5]);
    assert!(on(10).is_none());
}

#[test]
fn more_nodes_or_a_larger_machine_never_turn_a_pass_into_a_miss() {
    let rng = &mut Rng::with_seed(9);
    let mut passes = 0;
    for _ in 0..150 {
        let work = format!(
            "version={} source_size={}G cuboids={} builds={} query_servers={}",
            rng.u8(4..6),
            rng.u32(1..300),
            rng.u32(1..1200),
            rng.u8(1..6),
            rng.u8(1..3)
        );
        let on = |nodes, cores, gib| {
            planned(&format!("{work} nodes={nodes} cores={cores} host_memory={gib}G"))
        };
        let (nodes, cores, gib) = (rng.u32(2..30), 8 << rng.u8(..3), 32 << rng.u8(..4));
        if on(nodes, cores, gib).is_some() {
            let larger =
                [on(nodes + 1, cores, gib), on(nodes, cores * 2, gib), on(nodes, cores, gib * 2)];
            assert!(larger.iter().all(Option::is_some), "{work} on {nodes} x {cores} x {gib}");
            passes += 1;
        }
    }
    assert!(passes > 40, "{passes}");
}

fn any_yarn(rng: &mut Rng) -> Yarn {
    let share = rng.f64().max(0.5);
    let group = |_| NodeGroup {
        count: rng.u64(5..60),
        size: Resource::new(Bytes::gib(rng.u64(16..200)), rng.u64(8..64)),
    };
    Yarn {
        nodes: (0..3).map(group).collect(),
        scheduler: Scheduler::ALL[rng.usize(..3)],
        minimum: Bytes::gib(1),
        increment: Bytes::gib(1),
        maximum: Resource::new(Bytes::gib(64), 8),
        queue: Queue {
            guaranteed: share,
            guaranteed_memory: Bytes::ZERO,
            maximum: None,
            maximum_vcore_share: None,
            maximum_amount: Resource::UNBOUNDED,
            largest_container: Resource::UNBOUNDED,
            user_limit_factor: 1.0,
            master_share: 0.1,
        },
    }
}

#[test]
fn builds_that_are_placed_together_get_what_they_would_one_by_one() {
    let rng = &mut Rng::with_seed(10);
    for _ in 0..200 {
        let yarn = any_yarn(rng);
        let build = Application {
            master: Resource::new(Bytes::gib(rng.u64(1..7)), 1),
            executor: Resource::new(Bytes::gib(rng.u64(2..16)), rng.u64(1..6)),
            executors: rng.u64(..12),
        };
        let count = rng.u64(21..150);
        let totals = |turns: u64| {
            let mut cluster = Cluster::new(&yarn, Neighbours::Busy);
            let (mut started, mut executors) = (0, 0);
            for turn in 0..turns {
                if started == turn {
                    let holders = [Holder::BuildMaster, Holder::BuildExecutor];
                    cluster.submit(&build, holders, count / turns, &mut |grant, builds| {
                        started += u64::from(grant.started) * builds;
                        executors += grant.executors * builds;
                    });
                }
            }
            (started, executors, cluster.used())
        };
        assert_eq!(totals(1), totals(count), "{count} of {build:?} on {yarn:?}");
    }
}
