//! The plan cache and the activity views as classes of queries.

use crate::support::{pasted, read, scenario, values};

fn plan_cache() -> String {
    let mut rows = "QUERY_TEXT\tCOMMITS\tAVERAGE_MEMORY_USE\tOPTIMIZER_NOTES\n".to_owned();
    rows += &"SELECT secret\t1000\t1048576\tnumBroadcasts=0, numReshuffles=0\n".repeat(300);
    rows += "SELECT secret\t2\t4294967296\t{\"table_row_counts\":{\"broadcasts\":9},\"num_broadcasts\":1,\"num_reshuffles\":1}\n";
    rows += "SELECT secret\t5\t67108864\tnumBroadcasts=0, numReshuffles=6\n";
    rows + "SELECT secret\t0\tNULL\tNULL\n"
}

#[test]
fn the_worst_plans_by_memory_and_by_shape_are_among_the_classes() {
    let import = read(&[&plan_cache()], None);
    assert!(!format!("{import:?}").contains("secret"));
    assert!(import.observations.iter().any(|it| it.text.to_string().contains("left out")));
    let read = import.scenario.unwrap();
    let expected = "broadcasts=1&reshuffles=1&memory_per_query=4G&class.2.reshuffles=6\
                    &class.2.memory_per_query=64M&class.3.memory_per_query=1M";
    assert_eq!(values(&read), values(&scenario(expected)));
    assert!(read.evaluate().missing.iter().any(|cell| cell.key() == "concurrency"));
}

#[test]
fn a_given_concurrency_is_shared_among_the_classes() {
    let read = values(&pasted(&[&plan_cache()], "concurrency=100"));
    let lightest = read.iter().find(|(key, _)| key == "class.3.concurrency").unwrap();
    assert_eq!(lightest.1, "97");
}

#[test]
fn an_activitys_memory_is_that_of_its_busiest_leaf_while_it_ran() {
    let rows = "NODE_ID,ACTIVITY_TYPE,ACTIVITY_NAME,AGGREGATOR_ACTIVITY_NAME,ELAPSED_TIME_MS,MEMORY_BS,SUCCESS_COUNT\n\
        1,Query,Select_secret,Select_secret,4000,1000,2\n\
        2,Query,Part_a,Select_secret,3900,1073741824,2\n\
        2,Query,Part_a,Select_secret,3900,1073741824,2\n\
        3,Query,Part_a,Select_secret,3900,1073741824,2\n\
        2,System,Flusher,NULL,100,99999999999,1\n";
    let import = read(&[rows], None);
    assert!(!format!("{import:?}").contains("secret"));
    assert_eq!(values(&import.scenario.unwrap()), values(&scenario("memory_per_query=512M")));
}
