//! Resource pools.

use crate::support::{FAQ, assert_figures, assert_findings, evaluate, fix};

#[test]
fn slots_are_rounded_down_on_each_aggregator() {
    let pooled = |more| format!("{FAQ}&resource_pool=BI&pool.1.name=bi&{more}");
    let link = pooled("pool.1.max_concurrency=25&concurrency=25");
    assert_figures(&link, "pool.1.slots_per_aggregator=6 pool.1.slots=24 queries_in_cluster=24");
    assert_findings(&link, "error:pool.1.slots_exceeded note:pool.1.slots_rounded");
    assert_eq!(fix(&link, "pool.1.slots_exceeded").unwrap(), "pool.1.max_concurrency=28");
    assert_findings(
        &pooled("pool.1.max_concurrency=3&concurrency=0"),
        "warning:pool.1.slots_rounded",
    );
    assert_figures(&pooled("pool.1.max_concurrency=0"), "pool.1.slots=null");
    assert_figures(&pooled("pool.1.max_concurrency=24&reshuffles=2"), "queries_per_aggregator=4");
    assert_figures(
        &pooled("pool.1.max_concurrency=4&reshuffles=9"),
        "queries_per_aggregator=1 queries_in_cluster=3",
    );
}

#[test]
fn a_pool_admits_queries_before_workload_management_sees_them() {
    let link = format!(
        "{FAQ}&reshuffles=2&concurrency=8&class.2.reshuffles=2&class.2.concurrency=40\
         &class.2.may_wait=true&class.2.resource_pool=pool_1&pool.1.max_concurrency=4"
    );
    assert_figures(&link, "queries_waiting=0 class.2.queries_waiting=36");
    assert_findings(&link, "note:pool.1.slots_exceeded");
    assert_findings(
        &format!("{link}&pool.1.max_queue_depth=35"),
        "error:pool.1.queue_full note:pool.1.slots_exceeded",
    );
}

#[test]
fn classes_in_one_pool_share_its_slots() {
    let link = "default_resource_pool=pool_1&pool.1.max_concurrency=10&concurrency=6\
                &class.2.concurrency=6&class.2.broadcasts=1";
    assert_figures(link, "queries_waiting=2 class.2.queries_waiting=0");
}

#[test]
fn memory_caps_bind_the_pool_and_each_query() {
    let pooled = |more| {
        format!("maximum_memory=100G&resource_pool=pool_1&pool.1.memory_percentage=10%&{more}")
    };
    assert_findings(&pooled("memory_per_query=1G&concurrency=10"), "");
    assert_findings(&pooled("memory_per_query=1G&concurrency=11"), "error:pool.1.memory_exceeded");
    assert_findings(&pooled("memory_per_query=11G"), "error:pool.1.memory_exceeded");
    assert_eq!(
        fix(&pooled("memory_per_query=11G"), "pool.1.memory_exceeded").unwrap(),
        "pool.1.memory_percentage=11"
    );
    assert_findings(
        &pooled("memory_per_query=3G&pool.1.query_memory_percentage=2"),
        "error:pool.1.query_cap_exceeded",
    );
    assert_figures(&pooled("aggregator_memory=10G"), "pool.1.memory_on_aggregator=1073741824");
}

#[test]
fn the_system_takes_cpu_only_in_hard_mode_with_statistics() {
    for (mode, statistics, second, total, findings) in [
        ("hard", true, 35, "1", ""),
        ("hard", true, 36, "1.01", "error:cpu_total_exceeded"),
        ("hard", false, 40, "1", ""),
        ("hard", false, 41, "1.01", "error:cpu_total_exceeded"),
        ("soft", true, 35, "0.95", ""),
        ("soft", true, 38, "0.98", "warning:cpu_total_exceeded"),
        ("soft", false, 41, "1.01", "warning:cpu_total_exceeded"),
    ] {
        let link = format!(
            "resource_governor_cpu_limit_mode={mode}&enable_background_statistics_collection={statistics}\
             &pool.1.{mode}_cpu_limit_percentage=60&pool.2.{mode}_cpu_limit_percentage={second}&cores=16"
        );
        assert_figures(&link, &format!("cpu_total={total} pool.1.cpu_cores=9.6"));
        assert_findings(&link, findings);
    }
}

#[test]
fn the_cpu_fix_trims_pools_in_proportion() {
    let link = "resource_governor_cpu_limit_mode=HARD&pool.1.hard_cpu_limit_percentage=60\
                &pool.2.hard_cpu_limit_percentage=38";
    assert_eq!(
        fix(link, "cpu_total_exceeded").unwrap(),
        "pool.1.hard_cpu_limit_percentage=58&pool.2.hard_cpu_limit_percentage=37"
    );
}

#[test]
fn faulty_definitions_are_findings() {
    for (link, findings) in [
        (
            "pool.1.memory_percentage=101",
            "error:pool.1.memory_range warning:pool_memory_overcommitted",
        ),
        ("pool.1.memory_percentage=4", "warning:pool.1.memory_range"),
        ("pool.1.query_memory_percentage=0", "warning:pool.1.query_memory_range"),
        ("pool.1.soft_cpu_limit_percentage=0", "error:pool.1.soft_cpu_range"),
        ("pool.1.hard_cpu_limit_percentage=50", "warning:pool.1.cpu_limit_idle"),
        ("pool.1.max_queue_depth=0", "warning:pool.1.queue_depth_range"),
        ("pool.1.query_timeout=12", "error:pool.1.timeout_step"),
        (
            "pool.1.query_timeout=10&resource_pool=pool_1&run_seconds=11",
            "error:pool.1.timeout_exceeded",
        ),
        ("pool.1.name=BI&pool.2.name=bi", "error:pool.2.name_taken"),
        ("pool.1.name=system_auto", "error:pool.1.name_taken"),
        (
            "pool.1.memory_percentage=60&pool.2.memory_percentage=50",
            "warning:pool_memory_overcommitted",
        ),
        ("pool.1=&pool.2=&pool.3=&pool.4=&pool.5=&cores=4&partitions=16", "note:pools_above_cores"),
        ("resource_pool=missing", "warning:unknown_pool"),
    ] {
        assert_findings(link, findings);
    }
}

#[test]
fn limits_for_default_pool_go_into_a_new_default() {
    assert_eq!(
        fix("pool.1.name=default_pool&pool.1.max_concurrency=20", "pool.1.default_pool_altered")
            .unwrap(),
        "pool.1.name=general&default_resource_pool=general"
    );
}

#[test]
fn pools_are_limited_in_number() {
    let pools = |count| (1..=count).map(|index| format!("pool.{index}=&")).collect::<String>();
    assert_findings(&pools(10), "");
    assert_eq!(fix(&pools(11), "too_many_pools").unwrap(), "max_user_rg_pools=11");
    assert_findings(&(pools(51) + "max_user_rg_pools=51"), "error:too_many_pools");
}

#[test]
fn classes_that_only_a_pool_limits_still_get_a_verdict() {
    let report =
        evaluate("default_resource_pool=pool_1&pool.1.max_concurrency=10&class.2.concurrency=2");
    assert_eq!(
        report.verdict().to_string(),
        "Fits: Pool pool_1 runs 10 queries at once; you need 3."
    );
}
