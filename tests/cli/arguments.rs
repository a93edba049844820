//! Exit statuses, links as arguments, and refusals.

use crate::{command, headroom};

const SORT: &str = "ignite heap=2G queryMemoryQuota=1m";

#[test]
fn the_exit_status_tells_whether_the_workload_fits() {
    for (line, status) in [
        (format!("calc {SORT} operator.1.rows=3692"), 0),
        (format!("calc {SORT} operator.1.rows=3693"), 1),
        (format!("calc {SORT} operator.1.rows=3693 --json"), 1),
        (format!("calc {SORT} operator.1.rows=3692 assumed=heap --strict"), 1),
        (format!("recommend {SORT} operator.1.rows=3693"), 0),
        (format!("recommend {SORT} operator.1.rows=3693 locked=queryMemoryQuota"), 1),
        (format!("solve {SORT} --most operator.1.rows"), 0),
        (format!("solve {SORT} operator.1.rows=3693 --least heap"), 1),
        (format!("export {SORT} operator.1.rows=3693"), 0),
    ] {
        let run = headroom(&line);
        assert_eq!(run.status, status, "{line}: {}", run.stderr);
        assert!(!run.stdout.is_empty(), "{line}");
    }
}

#[test]
fn a_printed_fix_can_be_added_to_the_command() {
    let failing = format!("calc {SORT} operator.1.rows=5000");
    let report = headroom(&failing).stdout;
    let fix = report.lines().find_map(|line| line.trim().strip_prefix("Fix: ")).unwrap();

    assert_eq!(headroom(&format!("{failing} {fix}")).status, 0);
}

#[test]
fn a_link_in_any_form_gives_the_same_report_as_pairs() {
    let expected = headroom("calc ignite heap=2G concurrency=3 --json").json();
    for line in [
        "ignite 'v=1&heap=2G&concurrency=3'",
        "ignite 'heap=2G&concurrency=3'",
        "ignite '#heap=2G' concurrency=3",
        "ignite concurrency=3 '#v=1&heap=2G&concurrency=9'",
        "'ignite/#v=1&heap=2G&concurrency=3'",
        "'https://example.com/tools/ignite/index.html?from=wiki#v=1&heap=2G' concurrency=3",
        "ignite 'https://example.com/ignite/#v=1&heap=2G&concurrency=3'",
    ] {
        assert_eq!(headroom(&format!("calc {line} --json")).json(), expected, "{line}");
    }
}

#[test]
fn an_address_without_a_fragment_opens_the_first_example() {
    let opening = headroom::engines::sheet("kylin").unwrap().opening();
    let report = headroom("calc https://example.com/kylin/ --json").json();

    assert_eq!(report["link"], headroom::sheet::link::write(&opening, None));
}

#[test]
fn a_name_may_hold_what_joins_a_link() {
    let report = headroom("calc singlestore 'pool.1.name=r&d#1' --json").json();

    assert_eq!(report["inputs"]["pool.1.name"], "r&d#1");
}

#[test]
fn bad_input_exits_with_2_and_says_what_to_do() {
    for (line, said) in [
        ("calc dril", "Did you mean `drill`?"),
        ("calc drill direct_memroy=8G", "Did you mean `direct_memory`?"),
        ("calc drill percent_per_query=0.1", "Did you mean `planner.memory.percent_per_query`?"),
        ("calc ignite querymemoryquota=1m", "Did you mean `queryMemoryQuota`?"),
        ("calc ignite operator.3.row=5", "Did you mean `operator.3.rows`?"),
        ("calc ignite operator.65.rows=5", "from 1 to 64"),
        ("calc drill xyzzy=1", "sheet. `headroom inputs drill` lists them."),
        ("calc drill cores", "Write `KEY=VALUE`."),
        ("calc drill cores=", "Enter a whole number"),
        ("calc drill nodes=10001", "to 10,000."),
        ("calc drill direct_memory=1e99", "Enter a size"),
        ("calc drill v=2", "links of version 1"),
        ("calc drill 'v=1&cores=many'", "`cores=many` was not used."),
        ("calc drill 'kylin/#v=1'", "The link is to the kylin sheet"),
        ("calc drill '#v=1' '#v=1'", "one link at most"),
        ("calc drill --jsno", "--json"),
        ("inputs ignit", "Did you mean `ignite`?"),
        ("solve drill --least cores --at-least max_concurent=3", "Did you mean `max_concurrent`?"),
        ("solve drill --least cores --at-least max_concurrent", "Write `FIGURE=TARGET`."),
        ("solve drill --question 0", "numbered from 1"),
        ("explore drill --vary exec.queue.enable --figure query_memory", "is not a number"),
        ("export drill --format markdwon", "Did you mean `markdown`?"),
        ("compare drill", "--with"),
    ] {
        let run = headroom(line);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{line}");
        assert!(run.stderr.contains(said), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_scenario_whose_link_is_too_long_is_refused() {
    let columns = vec!["DECIMAL(18,2)"; 1000].join(",");
    let pairs = (1..=16).map(|operator| format!("'operator.{operator}.columns={columns}'"));
    let run = headroom(&format!("calc ignite {}", pairs.collect::<Vec<_>>().join(" ")));

    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("the limit is 256 KiB"), "{}", run.stderr);
}

#[test]
fn a_control_character_does_not_reach_the_terminal() {
    let run = headroom("calc ignite '\u{1b}[2J=1'");

    assert!(run.stderr.contains(r"\u{1b}[2J") && !run.stderr.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command("inputs kylin").stdout(writer).output().unwrap();

    assert!(output.status.success() && output.stderr.is_empty());
}
