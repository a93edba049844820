//! Data, failover, disk and licence, on the cases that SingleStore publishes.

use crate::support::{assert_figures, assert_findings, evaluate};

#[test]
fn an_empty_database_takes_half_a_gigabyte_of_logs_for_each_partition() {
    // The published 4, 8 and 80 GB leave out the 128 MB that each database has on every node.
    let leaves = "leaves=4&partitions=32&disk=1T";
    assert_figures(leaves, "preallocated_logs=4224M");
    assert_figures(&format!("{leaves}&redundancy_level=2"), "preallocated_logs=8320M");
    assert_figures(
        &format!("{leaves}&redundancy_level=2&databases=10"),
        "preallocated_logs=83200M",
    );
}

#[test]
fn twenty_partitions_on_eight_leaves_give_the_busiest_three() {
    let link = "leaves=8&partitions=20&rowstore_data=200G&host_memory=64G";
    assert_figures(link, "partitions_per_leaf=3 stored_on_leaf=30G");
    assert_findings(link, "note:uneven_partitions");
}

#[test]
fn a_host_takes_the_units_of_its_largest_resource() {
    for (licence, cores, memory, disk, units) in [
        ("current", 8, 16, 0.5, 1),
        ("current", 8, 64, 1.0, 1),
        ("current", 8, 64, 2.0, 2),
        ("current", 16, 48, 2.0, 2),
        ("current", 16, 128, 1.0, 2),
        ("current", 32, 320, 4.0, 5),
        ("v1", 8, 32, 9.0, 1),
        ("v1", 8, 61, 9.0, 2),
        ("v1", 16, 48, 9.0, 2),
        ("v1", 32, 160, 9.0, 5),
    ] {
        let link =
            format!("leaves=1&licence={licence}&cores={cores}&host_memory={memory}G&disk={disk}T");
        assert_figures(&link, &format!("licence_units={units}"));
    }
    let free = "cores=8&host_memory=64G&licensed_units=4";
    assert_findings(&format!("{free}&leaves=4"), "");
    assert_findings(&format!("{free}&leaves=8"), "error:licence_exceeded");
    assert_figures("leaves=4&leaves_per_host=2&cores=8&host_memory=128G", "licence_units=4");
}

#[test]
fn a_survivor_serves_six_primaries_when_load_balanced_and_eight_when_paired() {
    let cluster =
        "leaves=4&partitions=16&redundancy_level=2&maximum_memory=100G&memory_per_query=4G";
    let with = |more| format!("{cluster}&{more}");
    assert_figures(&with("nodes_down=0"), "survivor_load=2 running_memory=4G");
    assert_figures(&with("nodes_down=1"), "running_memory=8G");
    let balanced = with("nodes_down=1&leaf_failover_fanout=load_balanced");
    assert_figures(&balanced, "survivor_load=1.5 running_memory=6G");
    assert_findings(&balanced, "");
    assert_findings(&with("nodes_down=2&leaf_failover_fanout=load_balanced"), "error:data_offline");
    assert_findings("nodes_down=1", "error:data_offline");
}

#[test]
fn a_lost_leaf_adds_no_stored_data() {
    for down in [0, 1] {
        let link = format!(
            "leaves=8&redundancy_level=2&rowstore_data=200G&reference_data=1G&nodes_down={down}"
        );
        assert_figures(&link, "stored_on_leaf=51G");
    }
}

#[test]
fn the_blob_caches_share_overwrites_its_size_at_a_restart() {
    let half = "unlimited_storage=true&disk=1000G&maximum_blob_cache_size_percent=0.5";
    assert_figures(half, "blob_cache=500G");
    let resized = format!("{half}&maximum_blob_cache_size_mb=800G");
    assert_figures(&resized, "blob_cache=800G");
    assert_eq!(
        evaluate(&resized).findings[0].message.to_string(),
        "The blob cache has 800 GiB, and will have 500 GiB after a restart."
    );
}

#[test]
fn unlimited_storage_needs_only_its_working_set_on_disk() {
    let link = "unlimited_storage=true&disk=1T&columnstore_data=40T";
    assert_findings(link, "warning:blob_cache_small");
    assert_findings(&format!("{link}&working_set=5%"), "");
    assert_findings("disk=1T&columnstore_data=40T", "error:disk_full");
}

#[test]
fn a_terabyte_of_raw_data_takes_five_eighths_of_one() {
    let link = "leaves=2&partitions=8&redundancy_level=2&columnstore_data=1T&compression=4";
    assert_figures(link, "disk_needed=320G");
    assert_findings(&format!("{link}&disk=319G"), "error:disk_full");
    assert_findings(&format!("{link}&disk=320G"), "warning:disk_nearly_full");
    assert_findings(&format!("{link}&disk=352G"), "");
}

#[test]
fn partitions_are_judged_against_leaves_and_cores() {
    for (link, findings) in [
        ("leaves=16&partitions=8", "warning:idle_leaves"),
        ("leaves=4&partitions=32&cores=16", ""),
        ("leaves=4&partitions=32&cores=32", "note:few_partitions"),
        ("leaves=4&partitions=32&cores=4", "note:many_partitions"),
        ("leaves=5&partitions=40&redundancy_level=2", "warning:leaf_unpaired"),
        ("host_memory=4G", "warning:node_too_small"),
    ] {
        assert_findings(link, findings);
    }
    assert_figures("leaves=16&partitions=8&rowstore_data=80G", "stored_on_leaf=10G");
}

#[test]
fn data_grows_until_the_horizon() {
    let link = "host_memory=64G&rowstore_data=120G&growth=100%";
    assert_findings(link, "");
    assert_findings(&format!("{link}&months=12"), "error:stored_memory_exceeded");
}
