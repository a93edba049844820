//! Secrets go nowhere, and no file costs more than its size warrants.

use headroom::engines::ADVISERS;
use headroom::sheet::link;

use crate::crashes::{DESCRIBED, ERROR_FILE};
use crate::kubernetes::GRID;
use crate::support::{paste, seeded};
use crate::{assert_says, stateful_set};

const SECRET: &str = "hunter2";

fn assert_keeps_secret(text: &str) {
    let import = paste(&[text], None);
    let mut shown = format!("{import:?}");
    if let Some(scenario) = &import.scenario {
        let adviser = ADVISERS.iter().find(|adviser| adviser.sheet == scenario.sheet).unwrap();
        shown += &format!("{}{:?}", link::write(scenario, None), adviser.settings(scenario));
    }
    assert!(!shown.contains(SECRET), "{text}");
}

#[test]
fn a_secret_in_the_place_of_any_value_is_not_kept() {
    let cluster = "kind: MemsqlCluster\napiVersion: a\nspec:\n  redundancyLevel: 2\n  leafSpec:\n    count: 2\n    \
                   height: 1\n    memoryMB: 1\n    globalVariables:\n      maximum_memory: 9\n";
    let compose = "services:\n  a:\n    image: apache/drill\n    mem_limit: 1g\n    cpus: 2\n    scale: 2\n    \
                   environment:\n      DRILL_HEAP: 1G\n      DRILLBIT_MAX_PROC_MEM: 9G\n";
    for sample in [GRID, DESCRIBED, ERROR_FILE, cluster, compose] {
        assert_keeps_secret(sample);
        for line in sample.lines() {
            if let Some((key, _)) = line.split_once(": ") {
                assert_keeps_secret(&sample.replace(line, &format!("{key}: {SECRET}")));
            }
        }
    }
}

#[test]
fn damaged_files_are_survived() {
    let mut random = seeded();
    for sample in [GRID, DESCRIBED, ERROR_FILE] {
        for _ in 0..40 {
            let mut text = sample.to_owned();
            let at = random.usize(..text.len() - 30);
            let litter = ["", "é", "\n", "{{", "*a ", "\t", ": ", "[", "$("][random.usize(..9)];
            text.replace_range(at..at + random.usize(..30), litter);
            assert_keeps_secret(&text);
        }
    }
}

#[test]
fn broken_yaml_is_reported_with_its_line() {
    let broken = stateful_set("apacheignite/ignite", "args: []")
        .replace("  replicas: 3", "  replicas: a: b");
    assert_says(&paste(&[&broken], None), "not well formed at line 5");
}

#[test]
fn aliases_and_nesting_are_capped() {
    let level =
        |n: usize| format!("k{n}: &k{n} [{}]\n", vec![format!("*k{}", n - 1); 9].join(", "));
    let multiplied =
        format!("apiVersion: v1\nk0: &k0 a\n{}", String::from_iter((1..20).map(level)));
    assert_says(&paste(&[&multiplied], None), "more than 200,000 parts");
    let many = "apiVersion: v1\nkind: Service\n---\n".repeat(2001);
    assert_says(&paste(&[&many], None), "Line 6001: The file is not read from here on");
    let nested = format!("apiVersion: v1\na: {}{}\n", "[".repeat(200), "]".repeat(200));
    assert_says(&paste(&[&nested], None), "levels deep");
}
