//! `headroom check` and `--from`, through the real program.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}", self.errors))
    }
}

/// Runs in the folder of the engines' tests.
fn headroom(words: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_headroom"))
        .args(words.split(' '))
        .current_dir("tests/engines")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        errors: text(output.stderr),
    }
}

#[test]
fn files_apply_after_the_link_and_before_the_pairs() {
    let words = "calc singlestore #leaves=9&partitions=8 --from singlestore/samples/show_leaves.txt \
                 --from singlestore/samples/show_aggregators.txt aggregators=5 --json";
    let json = headroom(words, "").json();
    let inputs = ["leaves", "partitions", "aggregators"].map(|key| &json["inputs"][key]);
    assert_eq!(inputs, ["4", "8", "5"]);
}

#[test]
fn check_names_the_engine_and_where_each_value_stands() {
    let run = headroom("check singlestore/samples/show_variables.txt leaves=6", "");
    assert_eq!(run.status, 0);
    assert!(
        run.out.contains(
            "maximum_memory = 58,982 MiB (singlestore/samples/show_variables.txt, line 4)"
        ),
        "{}",
        run.out
    );
    assert!(run.out.contains("Link: singlestore/#") && run.out.contains("leaves=6"));
}

#[test]
fn utf_16_gives_the_same_result_for_every_engine() {
    for sample in [
        "drill/samples/sys_options_changed_only.table.txt",
        "ignite/samples/quota-spring.xml",
        "kylin/samples/kylin4.properties",
        "singlestore/samples/show_variables.json",
    ] {
        let text = std::fs::read_to_string(format!("tests/engines/{sample}")).unwrap();
        let clean = headroom("check - --json", &text).json();
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let bytes: Vec<u8> = windows.encode_utf16().flat_map(order).collect();
            assert_eq!(headroom("check - --json", bytes).json(), clean, "{sample}");
        }
    }
}

#[test]
fn a_files_fault_is_a_finding_that_counts() {
    let refused = "spark.executor.memory 1.5g";
    let run = headroom("calc kylin --from -", refused);
    assert_eq!(run.status, 1);
    assert!(
        run.out.starts_with("Does not fit") && run.out.lines().next().unwrap().contains("1.5g")
    );
    assert!(headroom("recommend kylin --from -", refused).errors.contains("1.5g"));

    let cut_off =
        headroom("check - --json", "'Variable_name','Value'\n'maximum_memory','58").json();
    assert_eq!(cut_off["inputs"]["maximum_memory"], Value::Null);
    assert!(cut_off["unchecked"].to_string().contains("standard input, line 2"));
}

#[test]
fn a_message_without_an_engine_is_explained() {
    let run = headroom("check - --json", "java.lang.OutOfMemoryError: Java heap space");
    assert_eq!((run.status, &run.json()["findings"][0]["id"]), (1, &"java_heap_space".into()));
}

#[test]
fn a_choice_can_be_answered() {
    let json = headroom("check ignite/samples/tables.sql --choose table=country --json", "").json();
    assert_eq!(json["inputs"]["operator.1.columns"], "code CHAR(2), name VARCHAR(60)");
}

#[test]
fn what_cannot_be_read_is_bad_input() {
    for (words, input, reason) in [
        ("check missing.txt", "", "missing.txt: "),
        ("check -", "", "It is empty."),
        ("check -", "password=hunter2", "No known setting"),
        ("check -", "<configuration>\n<property></property>", "cut off at line 2"),
        ("calc drill --from kylin/samples/yarn-site.xml", "", "belong to Kylin, not to Drill"),
        (
            "check kylin/samples/yarn-site.xml singlestore/samples/pools.sql",
            "",
            "belongs to SingleStore",
        ),
        ("check ignite/samples/tables.sql --choose table=none", "", "choose one of"),
    ] {
        let run = headroom(words, input);
        assert_eq!((run.status, &*run.out), (2, ""), "{words}");
        assert!(run.errors.contains(reason) && !run.errors.contains("hunter2"), "{}", run.errors);
    }
}

#[test]
fn text_that_names_no_engine_is_asked_about() {
    let ddl = "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20));";
    let asked = headroom("check - --json", ddl);
    assert_eq!((asked.status, &asked.json()["sheet"]), (0, &Value::Null));
    assert_eq!(asked.json()["read"]["choices"][0]["id"], "engine");
    assert!(headroom("check -", ddl).out.contains("--choose engine="));
    assert_eq!(headroom("check - --strict", ddl).status, 1);
    for words in
        ["check - --choose engine=ignite", "check - queryMemoryQuota=1G", "calc ignite --from -"]
    {
        assert_eq!(headroom(&format!("{words} --json"), ddl).json()["sheet"], "ignite", "{words}");
    }
}

#[test]
fn a_folder_may_hold_other_files_and_says_which() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("conf");
    std::fs::create_dir_all(folder.join("hadoop")).unwrap();
    std::fs::copy("tests/engines/kylin/samples/yarn-site.xml", folder.join("hadoop/yarn-site.xml"))
        .unwrap();
    std::fs::write(folder.join("notes.txt"), "Ask before restarting.").unwrap();
    std::fs::write(folder.join(".hidden.crc"), [0, 1]).unwrap();

    let json = headroom(&format!("check {} --json", folder.display()), "").json();
    let files = json["read"]["files"].as_array().unwrap();
    let problems: Vec<_> = files.iter().map(|file| file["problem"].is_string()).collect();
    assert_eq!((&json["sheet"], problems), (&"kylin".into(), vec![false, true]));
}

#[test]
fn a_heap_error_belongs_to_the_engine_whose_frames_follow_it() {
    for sheet in ["drill", "ignite", "kylin"] {
        let log =
            format!("java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.{sheet}.A.b");
        let run = headroom("check - --json", log);
        assert_eq!((run.status, &run.json()["sheet"]), (1, &sheet.into()));
    }
}
