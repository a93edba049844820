//! How a build is sized, and how it grows.

use super::context::Context;
use super::figures;
use crate::engines::kylin::rules::auto::{ExecutorCount, Version};
use crate::engines::kylin::rules::spark::{DeployMode, Jvm, JvmConf};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    executor(context, report);
    driver_and_master(context, report);
    retries(context, report);
}

fn executor(context: &Context<'_>, report: &mut impl Reporter) {
    let Context { run, basis, .. } = *context;
    let (setup, app) = (run.setup, &run.build.app);
    let (own, defaults) = (setup.build.executor, setup.spark_defaults.executor);
    let Jvm { heap, overhead, cores } = app.executor;

    let count = || {
        run.build.count.map_or_else(
            || {
                origin(
                    context,
                    setup.build.executors.is_some(),
                    setup.spark_defaults.executors.is_some(),
                )
            },
            count_working,
        )
    };
    report.figure(&figures::EXECUTORS, app.executors, basis, count);
    report.figure(&figures::HEAP, heap, basis, || {
        origin(context, own.heap.is_some(), defaults.heap.is_some())
    });
    let working = || match app.conf.executor.given_overhead() {
        Some(_) if setup.auto.enabled => {
            origin(context, own.overhead.is_some(), defaults.overhead.is_some())
        }
        _ => overhead_working(context, app.conf.executor, heap),
    };
    let figure = report.figure(&figures::OVERHEAD, overhead, basis, working);
    if setup.auto.enabled && own.heap.is_some() && own.overhead.is_none() {
        figure.note(|| {
            text!("A heap that is set keeps Kylin's automatic overhead, not Spark's 10%.")
        });
    }
    report.figure(&figures::CORES, cores, basis, || {
        origin(context, own.cores.is_some(), defaults.cores.is_some())
    });

    let sum = || match app.extra() {
        Bytes::ZERO => text!("{} heap + {} overhead", heap, overhead),
        extra => text!("{} heap + {} overhead + {} off the heap", heap, overhead, extra),
    };
    report.figure(&figures::REQUEST, app.executor_request().memory, basis, sum);
    let working = || {
        if setup.yarn.scheduler.counts_vcores() {
            text!("as asked")
        } else {
            text!("one a container, whatever it asks for")
        }
    };
    report.figure(
        &figures::VCORES,
        setup.yarn.container(app.executor_request()).vcores,
        basis,
        working,
    );
    report.figure(&figures::TASK_HEAP, heap / cores, basis, || text!("{} ÷ {}", heap, cores));
    if setup.auto.enabled {
        let working = || text!("max(2, {} ÷ 32 MiB)", setup.cube.source);
        report.figure(&figures::PARTITIONS, setup.cube.shuffle_partitions(), basis, working);
    }
}

/// Which layer an executor's value comes from.
fn origin(context: &Context<'_>, is_set: bool, has_default: bool) -> Text {
    let setup = context.run.setup;
    if is_set {
        text!("as set")
    } else if has_default && (setup.version == Version::Five || !setup.auto.enabled) {
        text!("from spark-defaults.conf")
    } else if setup.auto.enabled {
        let measure = if setup.cube.count_distinct { " with a count-distinct measure" } else { "" };
        text!("Kylin's choice for a source of {}{}", setup.cube.source, measure)
    } else {
        text!("Spark's default")
    }
}

fn count_working(ExecutorCount { base, need, room }: ExecutorCount) -> Text {
    text!(
        "max({} at least, min({} for the cuboids and tasks, {} that Kylin sees room for))",
        base,
        need,
        room
    )
}

fn overhead_working(context: &Context<'_>, conf: JvmConf, heap: Bytes) -> Text {
    let (factor, floor) = conf.overhead_rule(context.run.setup.spark_version);
    match conf.given_overhead() {
        Some(_) => text!("as set"),
        None => text!("max({} × {}, {})", factor, heap, floor),
    }
}

fn driver_and_master(context: &Context<'_>, report: &mut impl Reporter) {
    let Context { run, basis, .. } = *context;
    let (setup, app) = (run.setup, &run.build.app);
    let auto = &setup.auto;
    let master = app.master;
    let working = || match setup.build.driver.heap {
        Some(_) => text!("as set"),
        None => text!(
            "min({}, {} × {} for the cuboids)",
            auto.driver_maximum,
            auto.driver_base,
            auto.driver_steps(&setup.cube)
        ),
    };
    report.figure(&figures::DRIVER, app.driver.heap, basis, working);

    let (conf, role) = match app.mode {
        DeployMode::Client => (app.conf.master, "`spark.yarn.am.cores`"),
        DeployMode::Cluster => (app.conf.driver, "the driver's cores"),
    };
    report.figure(&figures::MASTER_OVERHEAD, master.overhead, basis, || {
        overhead_working(context, conf, master.heap)
    });
    let working = || text!("{} heap + {} overhead", master.heap, master.overhead);
    report.figure(&figures::MASTER_REQUEST, master.memory(), basis, working);
    report.figure(&figures::MASTER_CORES, master.cores, basis, || Text::fixed(role));
    report.figure(&figures::MASTER, run.container(master.resource()), basis, || {
        rounding(context, master.memory())
    });
}

pub(super) fn rounding(context: &Context<'_>, request: Bytes) -> Text {
    let yarn = &context.run.setup.yarn;
    let least = request.max(yarn.minimum);
    let largest = yarn.largest_container().memory;
    let rounded = text!("{} rounded up to a multiple of {}", least, yarn.step());
    if request <= largest && least.up_to_multiple(yarn.step()) > largest {
        text!("{}, but at most {}", rounded, largest)
    } else {
        rounded
    }
}

fn retries(context: &Context<'_>, report: &mut impl Reporter) {
    let Context { run, basis, .. } = *context;
    let (setup, app) = (run.setup, &run.build.app);
    let count = context.retries.len() as u64;
    let working = || {
        if count == setup.retry.limit {
            text!("Kylin's limit")
        } else {
            text!("until the executor can neither grow nor lose a core")
        }
    };
    report.figure(&figures::RETRIES, count, basis, working);
    let Some(&(last, granted)) = context.retries.last() else { return };

    let steps = context.retries.iter().map(|(executor, _)| executor);
    let heaps = || {
        Text::join(
            " → ",
            [&app.executor].into_iter().chain(steps).map(|executor| text!("{}", executor.heap)),
        )
    };
    report.figure(&figures::RETRY_HEAP, last.heap, basis, heaps).note(|| match setup.version {
        Version::Four => text!("Kylin 4 grows even sizes that you set."),
        Version::Five => text!("Kylin 5 keeps the sizes that kylin.properties sets."),
    });
    let working = || text!("{} × the heap, whenever that changes", setup.retry.overhead_gradient);
    report.figure(&figures::RETRY_OVERHEAD, last.overhead, basis, working);
    report.figure(&figures::RETRY_CORES, last.cores, basis, || {
        text!("{} − {}", app.executor.cores, app.executor.cores - last.cores)
    });
    let working = || text!("those of {} that fit at {} each", app.executors, last.memory());
    report.figure(&figures::RETRY_GRANTED, granted, basis.min(Basis::Documented), working);
}
