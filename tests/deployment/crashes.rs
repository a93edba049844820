use headroom::engines::ignite;
use headroom::sheet::Scenario;

use crate::support::paste;
use crate::{assert_gives, assert_holds, assert_says, said};

pub const DESCRIBED: &str = include_str!("samples/describe.txt");
pub const ERROR_FILE: &str = include_str!("samples/hs_err.log");
const VICTIM: &str =
    "Killed process 7 (java) total-vm:99999999kB, anon-rss:8283750kB, file-rss:0kB\n";

#[test]
fn a_described_pod_gives_its_sizes_and_its_kill() {
    let wanted = "nodes= cores=4 host_memory=10G DRILL_HEAP=3G direct_memory=9G";
    assert_says(&assert_gives(DESCRIBED, "drill", wanted), "The container's limit: 10 GiB");
}

#[test]
fn a_sidecars_kill_is_not_the_engines() {
    let sidecar = "State:          Terminated\n      Reason:  OOMKilled";
    let described =
        DESCRIBED.replace("OOMKilled", "Error").replace("State:          Running", sidecar);
    assert_eq!(assert_gives(&described, "drill", "host_memory=10G").diagnoses, []);
}

#[test]
fn an_excerpt_names_no_engine_and_gives_its_limit() {
    let excerpt = "State:  Running\n    Last State:  Terminated\n      Reason:  OOMKilled\n    Limits:\n      memory:  16Gi\n";
    let import = paste(&[excerpt], None);
    assert_eq!(import.scenario, None);
    assert_says(&import, "16 GiB");
}

#[test]
fn the_kernel_tells_a_containers_limit_from_the_hosts_ram() {
    let usage = "[1.5] memory: usage 8388608kB, limit 8388608kB, failcnt 9\n[1.5] kmem: usage 9kB, limit 9007199254740988kB\n";
    let open = Scenario::new(&ignite::SHEET);
    let import =
        paste(&[&format!("{usage}[1.6] Memory cgroup out of memory: {VICTIM}")], Some(&open));
    assert_holds(&import, "ignite", "host_memory=8G");
    assert_says(&import, "The container's limit: 8 GiB. Held by the killed process: 7.9 GiB.");

    let of_host = said(&paste(&[&format!("Out of memory: {VICTIM}")], None));
    assert!(of_host.contains("7.9 GiB") && !of_host.contains("container's limit"), "{of_host}");
}

#[test]
fn an_error_file_gives_the_process_and_what_it_asked_for() {
    let import = assert_gives(ERROR_FILE, "ignite", "heap=6G host_memory=4G java=17 nodes=");
    assert_says(&import, "-Xms): 6 GiB");
    let unlimited = ERROR_FILE.replace("4194304 k", "unlimited");
    assert_gives(&unlimited, "ignite", "host_memory=64000M");
}

#[test]
fn docker_inspect_shows_a_kill_only_if_there_was_one() {
    let kills = |flag| paste(&[&format!("\"OOMKilled\": {flag},\n")], None).diagnoses.len();
    assert_eq!((kills(false), kills(true)), (0, 1));
}
