use headroom::advice::Adviser;
use headroom::engines::{drill, ignite, singlestore};

use crate::assert_gives;
use crate::support::{exported, open};

fn assert_reads_back(adviser: &Adviser, format: &str, pairs: &str) -> String {
    let scenario = open(adviser.sheet, &pairs.split_whitespace().collect::<Vec<_>>().join("&"));
    let body = exported(adviser, &scenario, format);
    assert_eq!(assert_gives(&body, adviser.sheet.id, pairs).unusable, []);
    body
}

#[test]
fn patches_read_back() {
    let of_drill = "nodes=5 cores=12 host_memory=48G DRILL_HEAP=6G direct_memory=30G";
    let of_ignite = "nodes=3 host_memory=24000M heap=10G";
    let of_singlestore = "aggregators=3 leaves=8 redundancy_level=2 cores=16 host_memory=64G \
                          maximum_memory=50G workload_management_max_queue_depth=250";
    let bodies = [
        assert_reads_back(&drill::ADVISER, "kubernetes", of_drill),
        assert_reads_back(&drill::ADVISER, "compose", of_drill),
        assert_reads_back(&ignite::ADVISER, "kubernetes", of_ignite),
        assert_reads_back(&ignite::ADVISER, "compose", of_ignite),
        assert_reads_back(&singlestore::ADVISER, "memsqlcluster", of_singlestore),
    ];
    insta::assert_snapshot!(bodies.join("---\n"));
}

#[test]
fn a_patch_holds_no_hardware_that_was_not_given() {
    let patch = exported(&drill::ADVISER, &open(&drill::SHEET, "direct_memory=20G"), "kubernetes");
    assert!(patch.contains("20G") && !patch.contains("replicas") && !patch.contains("limits"));
    let unpaired =
        exported(&singlestore::ADVISER, &open(&singlestore::SHEET, "leaves=8"), "memsqlcluster");
    assert!(!unpaired.contains("redundancyLevel:") && unpaired.contains("# count"), "{unpaired}");
}
