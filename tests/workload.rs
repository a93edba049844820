//! Many of Drill's profiles, and its query log, make a workload.

mod support;

use headroom::engines::{IMPORTERS, drill};
use headroom::import::{self, File, Import};
use headroom::sheet::{Scenario, link};
use serde_json::{Value, json};

const MIB: u64 = 1 << 20;
const SECRET: &str = "hunter2";
const OUT_OF_MEMORY: &str =
    "RESOURCE ERROR: One or more nodes ran out of memory while executing the query.";

#[derive(Clone, Copy, Debug)]
struct Query {
    mib: u64,
    sorts: usize,
    start: u64,
    end: u64,
}

impl Query {
    fn new(mib: u64, start: u64, end: u64) -> Self {
        Self { mib, sorts: 1, start, end }
    }

    fn profile(self) -> Value {
        let sorts = (1..=self.sorts).map(|id| format!("00-{id:02}    Sort(sort0=[$0])\n"));
        let plan = format!(
            "00-00    Screen\n{}00-99    Scan(table=[[{SECRET}]])\n",
            String::from_iter(sorts)
        );
        let minor = json!({"maxMemoryUsed": self.mib * MIB, "endpoint": {"address": SECRET}});
        json!({
            "start": 1000 + self.start, "end": 1000 + self.end, "state": 2, "foreman": {},
            "query": SECRET, "user": SECRET, "plan": plan, "optionsJson": "[]",
            "fragmentProfile": [{"minorFragmentProfile": [minor]}],
        })
    }

    fn logged(self) -> Value {
        json!({
            "queryText": SECRET, "username": SECRET, "outcome": "COMPLETED",
            "start": 1000 + self.start, "finish": 1000 + self.end,
        })
    }
}

fn profiles(queries: &[Query]) -> Vec<String> {
    queries.iter().map(|query| query.profile().to_string()).collect()
}

fn log(queries: &[Query]) -> String {
    queries.iter().map(|query| format!("{}\n", query.logged())).collect()
}

fn read(texts: &[String], base: &str) -> Import {
    let files: Vec<_> = texts.iter().map(|text| File::new("file", text)).collect();
    import::read(IMPORTERS, &files, Some(&support::open(&drill::SHEET, base)), &[]).unwrap()
}

fn number(scenario: &Scenario, key: &str) -> Option<u64> {
    Some(scenario.set_value(scenario.sheet.cell(key)?)?.number()? as u64)
}

/// Each class's memory in MiB, its sorts and its concurrency.
fn classes(import: &Import) -> Vec<(u64, u64, u64)> {
    let scenario = import.scenario.as_ref().unwrap();
    let class = |index: u8| {
        let prefix = if index == 1 { String::new() } else { format!("class.{index}.") };
        let value = |key: &str| number(scenario, &format!("{prefix}{key}"));
        Some((value("observed_query_memory")? / MIB, value("sorts")?, value("concurrency")?))
    };
    (1..).map_while(class).collect()
}

fn remarks(import: &Import) -> String {
    import.preview(None).remarks.iter().map(|remark| format!("{}\n", remark.text)).collect()
}

/// Twenty small queries at a time all day, three large ones at noon, and a huge one among them.
fn day() -> Vec<Query> {
    let small = (0..200).map(|n| Query::new(60 + n % 5, n / 20 * 100, n / 20 * 100 + 100));
    let large = (0..6).map(|n| Query::new(1000 + n, 400 + n / 3 * 200, 500 + n / 3 * 200));
    small.chain(large).chain([Query::new(8000, 420, 450)]).collect()
}

#[test]
fn profiles_make_a_few_classes_and_their_peak() {
    let import = read(&profiles(&day()), "");
    assert_eq!(classes(&import), [(8000, 1, 1), (1005, 1, 3), (64, 1, 20)]);
    assert!(remarks(&import).contains("At most 24 ran at once"), "{}", remarks(&import));

    let preview = import.preview(None);
    let picture = preview.workload.as_ref().unwrap();
    assert_eq!((&*preview.files[0].name, preview.files.len()), ("207 files", 1));
    assert_eq!(picture.distribution.iter().map(|band| band.queries).sum::<u64>(), 207);
    let load = picture.load.iter().map(|moment| moment.queries);
    assert_eq!((load.clone().min(), load.max()), (Some(20), Some(24)));
    assert!(!format!("{import:?}{preview:?}").contains(SECRET));
}

#[test]
fn the_worst_by_memory_and_by_shape_are_judged_and_the_peak_is_never_understated() {
    let mut random = support::seeded();
    for _ in 0..12 {
        let query = |_| {
            let start = random.u64(..1000);
            let mib = (1 << random.u32(..14)) + random.u64(..100);
            Query { mib, sorts: random.usize(1..9), start, end: start + random.u64(1..300) }
        };
        let mut queries: Vec<_> = (0..40).map(query).collect();
        let import = read(&profiles(&queries), "");
        let found = classes(&import);

        assert!(found.len() <= 5, "{found:?}");
        assert_eq!(Some(found[0].0), queries.iter().map(|query| query.mib).max());
        assert_eq!(
            found.iter().map(|class| class.1 as usize).max(),
            queries.iter().map(|it| it.sorts).max()
        );
        for now in queries.iter().map(|query| query.start) {
            let running = queries.iter().filter(|query| (query.start..query.end).contains(&now));
            let memory: u64 = running.clone().map(|query| query.mib).sum();
            assert!(found.iter().map(|(mib, _, count)| mib * count).sum::<u64>() >= memory);
            assert!(found.iter().map(|class| class.2).sum::<u64>() >= running.count() as u64);
        }
        random.shuffle(&mut queries);
        assert_eq!(read(&[profiles(&queries).join("\n")], "").scenario, import.scenario);
    }
}

#[test]
fn what_is_left_out_is_counted_and_a_failure_is_kept_as_an_error() {
    let query = Query::new(100, 0, 10);
    let changed = |key: &str, value: Value| {
        let mut profile = query.profile();
        profile[key] = value;
        profile
    };
    let mut failed = changed("state", json!(4));
    failed["error"] = json!(OUT_OF_MEMORY);
    let cut_off = query.profile().to_string().replace("]}]", "");
    let others = [failed, changed("state", json!(3)), changed("plan", json!(""))];
    let texts = [profiles(&[query; 2]), others.map(|it| it.to_string()).into(), vec![cut_off]];
    let import = read(&texts.concat(), "");

    let said = remarks(&import);
    for part in ["cut off or damaged: 1.", "1 with no plan", "1 cancelled or still running"] {
        assert!(said.contains(part), "{said}");
    }
    assert!(!import.scenario.unwrap().top().incidents().is_empty());
}

#[test]
fn the_query_log_gives_how_many_ran_at_once() {
    let alone = read(&[log(&day())], "nodes=7&sorts=2");
    assert_eq!(
        link::write(alone.scenario.as_ref().unwrap(), None),
        "v=1&nodes=7&concurrency=24&sorts=2"
    );
    assert!(!format!("{alone:?}").contains(SECRET));

    let one = profiles(&[Query::new(500, 0, 10)]).remove(0);
    assert_eq!(classes(&read(&[one, log(&day())], "")), [(500, 1, 24)]);
}

#[test]
fn other_kinds_beside_the_profiles_are_read_and_an_entered_node_count_stays() {
    let text =
        format!("export DRILL_MAX_DIRECT_MEMORY=20G\n{}", profiles(&day()[198..]).join("\n"));
    let scenario = read(&[text], "nodes=7").scenario.unwrap();
    assert_eq!(
        ["direct_memory", "nodes"].map(|key| number(&scenario, key)),
        [Some(20 << 30), Some(7)]
    );
    assert_eq!(number(&scenario, "observed_query_memory"), Some(8000 * MIB));
}

#[test]
fn the_rows_of_a_table_of_profiles_are_a_workload() {
    let rows: String = profiles(&day()[198..]).iter().map(|it| format!("| q | {it} |\n")).collect();
    let table = format!("+--+--+\n| queryId | json |\n+--+--+\n{rows}+--+--+\n");
    assert_eq!(classes(&read(&[table], "")), classes(&read(&profiles(&day()[198..]), "")));
}
