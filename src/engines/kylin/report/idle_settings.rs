//! Settings that do nothing.

use super::context::Context;
use crate::engines::kylin::inputs::{BUILD, DEFAULTS, INCREMENT, OverheadInputs, SPARDER};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::spark::{DeployMode, JvmConf, SparkVersion};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::sheet::{Change, InputSpec, Reporter, Severity};
use crate::text;
use crate::text::Text;

fn unset(context: &Context<'_>, input: &'static InputSpec) -> Change {
    Change { cell: context.top.scope.cell(input), value: None }
}

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    let (run, setup) = (context.run, context.run.setup);
    let mut note = |name, applies: bool, inputs: &[&'static InputSpec], reason: &'static str| {
        let differs = |input: &InputSpec| {
            context
                .top
                .set_value(input)
                .is_some_and(|value| Some(value) != input.default().as_ref())
        };
        let set = inputs.iter().filter(|input| applies && differs(input));
        let changes: Vec<Change> = set.map(|input| unset(context, input)).collect();
        if !changes.is_empty() {
            let keys =
                Text::list(changes.iter().map(|change| text!("`{}`", change.cell.input.key)));
            let verb = if changes.len() == 1 { "has" } else { "have" };
            report
                .finding(Severity::Note, name, text!("{} {} no effect: {}.", keys, verb, reason))
                .try_setting(|| changes);
        }
    };
    let (build, is_client) = (&run.build.app, run.build.app.mode == DeployMode::Client);
    let (driver, master, executor) = (&SPARDER.driver, &BUILD.master, &DEFAULTS.executor);
    note(
        "sparder_driver_ignored",
        true,
        &[&driver.heap.spec, &driver.overhead.spec, &driver.cores.spec],
        "Sparder's driver is the Kylin server, whose heap setenv.sh sets",
    );
    note(
        "master_ignored",
        !is_client,
        &[&master.heap.spec, &master.overhead.spec, &master.cores.spec],
        "in cluster mode the driver is the application master",
    );
    note(
        "default_driver_ignored",
        true,
        &[&DEFAULTS.driver.heap.spec],
        "Kylin always sets the driver's heap",
    );
    note(
        "defaults_overruled",
        setup.auto.enabled && setup.version == Version::Four,
        &[
            &DEFAULTS.executors.spec,
            &executor.heap.spec,
            &executor.overhead.spec,
            &executor.cores.spec,
        ],
        "Kylin 4's automatic rules overrule spark-defaults.conf",
    );
    note(
        "off_heap_ignored",
        build.off_heap.is_none(),
        &[&BUILD.off_heap.spec, &DEFAULTS.off_heap.spec],
        "off-heap memory is off",
    );
    note(
        "sparder_off_heap_ignored",
        run.sparder.off_heap.is_none(),
        &[&SPARDER.off_heap.spec],
        "off-heap memory is off",
    );
    note(
        "python_ignored",
        build.conf.is_python != Some(true),
        &[&BUILD.python.spec, &DEFAULTS.python.spec],
        "a build is not a Python application",
    );
    note(
        "increment_ignored",
        setup.yarn.scheduler != Scheduler::Fair,
        &[&INCREMENT.spec],
        "only the Fair scheduler reads it",
    );

    let mut unread = Vec::new();
    for layer in [&BUILD, &DEFAULTS] {
        unread_overheads(
            &layer.executor_overhead,
            build.conf.executor,
            setup.spark_version,
            &mut unread,
        );
        unread_overheads(
            &layer.driver_overhead,
            build.conf.driver,
            setup.spark_version,
            &mut unread,
        );
    }
    unread_overheads(
        &SPARDER.executor_overhead,
        run.sparder.conf.executor,
        setup.spark_version,
        &mut unread,
    );
    note(
        "overhead_rule_ignored",
        true,
        &unread,
        "Kylin or another key sets that overhead, or this Spark is too old to read it",
    );
}

fn unread_overheads(
    inputs: &'static OverheadInputs,
    conf: JvmConf,
    version: SparkVersion,
    unread: &mut Vec<&'static InputSpec>,
) {
    let is_given = conf.given_overhead().is_some();
    let candidates = [
        (&inputs.old.spec, conf.overhead.is_some()),
        (&inputs.factor.spec, is_given || version == SparkVersion::V3_1),
        (&inputs.floor.spec, is_given || version != SparkVersion::V4),
    ];
    unread
        .extend(candidates.into_iter().filter_map(|(input, is_unread)| is_unread.then_some(input)));
}
