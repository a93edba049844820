//! How a build is sized, and how it grows.

use super::{Context, figures};
use crate::engines::kylin::rules::auto::{ExecutorCount, Version};
use crate::engines::kylin::rules::spark::{DeployMode, Jvm, JvmConf};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Report};
use crate::text;
use crate::text::Text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    executor(context, report);
    driver_and_master(context, report);
    retries(context, report);
}

fn executor(context: &Context<'_>, report: &mut Report) {
    let (setup, build, basis) = (context.run.setup, &context.run.build, context.basis());
    let (app, own, defaults) = (&build.app, setup.build.executor, setup.spark_defaults.executor);
    let Jvm { heap, overhead, cores } = app.executor;
    let origin = |own, default| origin(context, own, default);

    let count = build.count.map_or_else(
        || origin(setup.build.executors, setup.spark_defaults.executors),
        count_working,
    );
    report.figure(&figures::EXECUTORS, app.executors, basis, count);
    report.figure(&figures::HEAP, Bytes::mib(heap), basis, origin(own.heap, defaults.heap));
    let working = match app.conf.executor.given_overhead() {
        Some(_) if setup.auto.enabled => origin(own.overhead, defaults.overhead),
        _ => overhead_working(context, app.conf.executor, heap),
    };
    let figure = report.figure(&figures::OVERHEAD, Bytes::mib(overhead), basis, working);
    if setup.auto.enabled && own.heap.is_some() && own.overhead.is_none() {
        figure.note(text!("A heap that is set keeps Kylin's automatic overhead, not Spark's 10%."));
    }
    report.figure(&figures::CORES, cores, basis, origin(own.cores, defaults.cores));

    let sum = text!("{} heap + {} overhead", Bytes::mib(heap), Bytes::mib(overhead));
    let sum = if app.extra() > 0 {
        text!("{} + {} off the heap", sum, Bytes::mib(app.extra()))
    } else {
        sum
    };
    report.figure(&figures::REQUEST, Bytes::mib(app.executor_request().mib), basis, sum);
    let working = if setup.yarn.scheduler.counts_vcores() {
        text!("as asked")
    } else {
        text!("one a container, whatever it asks for")
    };
    report.figure(
        &figures::VCORES,
        setup.yarn.container(app.executor_request()).vcores,
        basis,
        working,
    );
    report.figure(
        &figures::TASK_HEAP,
        Bytes::mib(heap) / cores,
        basis,
        text!("{} ÷ {}", Bytes::mib(heap), cores),
    );
    if setup.auto.enabled {
        let working = text!("max(2, {} ÷ 32 MiB)", Bytes::mib(setup.cube.source_mib));
        report.figure(&figures::PARTITIONS, setup.cube.shuffle_partitions(), basis, working);
    }
}

/// Which layer an executor's value comes from.
fn origin(context: &Context<'_>, own: Option<u64>, default: Option<u64>) -> Text {
    let setup = context.run.setup;
    if own.is_some() {
        text!("as set")
    } else if default.is_some() && (setup.version == Version::Five || !setup.auto.enabled) {
        text!("from spark-defaults.conf")
    } else if setup.auto.enabled {
        let measure = if setup.cube.count_distinct { " with a count-distinct measure" } else { "" };
        text!("Kylin's choice for a source of {}{}", Bytes::mib(setup.cube.source_mib), measure)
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

fn overhead_working(context: &Context<'_>, conf: JvmConf, heap: u64) -> Text {
    let (factor, floor) = conf.overhead_rule(context.run.setup.spark_version);
    match conf.given_overhead() {
        Some(_) => text!("as set"),
        None => text!("max({} × {}, {})", factor, Bytes::mib(heap), Bytes::mib(floor)),
    }
}

fn driver_and_master(context: &Context<'_>, report: &mut Report) {
    let (run, basis) = (context.run, context.basis());
    let (setup, app) = (run.setup, &run.build.app);
    let (auto, master) = (&setup.auto, app.master);
    let working = match setup.build.driver.heap {
        Some(_) => text!("as set"),
        None => text!(
            "min({}, {} × {} for the cuboids)",
            Bytes::mib(auto.driver_maximum),
            Bytes::mib(auto.driver_base),
            auto.driver_steps(&setup.cube)
        ),
    };
    report.figure(&figures::DRIVER, Bytes::mib(app.driver.heap), basis, working);

    let (conf, role) = match app.mode {
        DeployMode::Client => (app.conf.master, "`spark.yarn.am.cores`"),
        DeployMode::Cluster => (app.conf.driver, "the driver's cores"),
    };
    report.figure(
        &figures::MASTER_OVERHEAD,
        Bytes::mib(master.overhead),
        basis,
        overhead_working(context, conf, master.heap),
    );
    let working =
        text!("{} heap + {} overhead", Bytes::mib(master.heap), Bytes::mib(master.overhead));
    report.figure(&figures::MASTER_REQUEST, Bytes::mib(master.memory()), basis, working);
    report.figure(&figures::MASTER_CORES, master.cores, basis, Text::fixed(role));
    report.figure(
        &figures::MASTER,
        Bytes::mib(run.container(master.resource())),
        basis,
        rounding(context, master.memory()),
    );
}

pub(super) fn rounding(context: &Context<'_>, request: u64) -> Text {
    let yarn = &context.run.setup.yarn;
    let (least, largest) = (request.max(yarn.minimum_mib), yarn.largest_container().mib);
    let rounded =
        text!("{} rounded up to a multiple of {}", Bytes::mib(least), Bytes::mib(yarn.step_mib()));
    if request <= largest && least.next_multiple_of(yarn.step_mib()) > largest {
        text!("{}, but at most {}", rounded, Bytes::mib(largest))
    } else {
        rounded
    }
}

fn retries(context: &Context<'_>, report: &mut Report) {
    let (setup, app, basis) = (context.run.setup, &context.run.build.app, context.basis());
    let count = context.retries.len() as u64;
    let working = if count == setup.retry.limit {
        text!("Kylin's limit")
    } else {
        text!("until the executor can neither grow nor lose a core")
    };
    report.figure(&figures::RETRIES, count, basis, working);
    let Some(&(last, granted)) = context.retries.last() else { return };

    let steps = context.retries.iter().map(|(executor, _)| executor);
    let heaps = Text::join(
        " → ",
        [&app.executor]
            .into_iter()
            .chain(steps)
            .map(|executor| text!("{}", Bytes::mib(executor.heap))),
    );
    report.figure(&figures::RETRY_HEAP, Bytes::mib(last.heap), basis, heaps).note(
        match setup.version {
            Version::Four => text!("Kylin 4 grows even sizes that you set."),
            Version::Five => text!("Kylin 5 keeps the sizes that kylin.properties sets."),
        },
    );
    let working = text!("{} × the heap, whenever that changes", setup.retry.overhead_gradient);
    report.figure(&figures::RETRY_OVERHEAD, Bytes::mib(last.overhead), basis, working);
    report.figure(
        &figures::RETRY_CORES,
        last.cores,
        basis,
        text!("{} − {}", app.executor.cores, app.executor.cores - last.cores),
    );
    let working =
        text!("those of {} that fit at {} each", app.executors, Bytes::mib(last.memory()));
    report.figure(&figures::RETRY_GRANTED, granted, basis.min(Basis::Documented), working);
}
