//! Each format gives the same values, with their lines, however a client or an editor wrote it.

use headroom::formats::sql::{self, TokenKind};
use headroom::formats::table::{self, Gap, Table};
use headroom::formats::{
    Damage, Field, Flaw, Settings, hocon, json, log, pattern, properties, shell, xml,
};

fn tables(text: &str) -> Vec<Table> {
    table::read(text, &json::documents(text))
}

/// `name=value@line` for each row of the tables that have those two columns.
fn pairs(text: &str) -> Vec<String> {
    let tables = tables(text);
    let rows = tables.iter().filter(|table| table.has(&["name", "value"])).flat_map(Table::rows);
    rows.map(|row| format!("{}={}", row.text("name"), shown(row.get("value").unwrap()))).collect()
}

fn shown(field: &Field) -> String {
    let flaw = field.flaw.map_or(String::new(), |flaw| format!(" {flaw:?}"));
    format!("{}@{}{flaw}", field.text, field.line)
}

fn listed(settings: &Settings) -> Vec<String> {
    settings.iter().map(|setting| format!("{}={}", setting.key, shown(&setting.value))).collect()
}

#[test]
fn tables_of_every_client_give_the_same_rows() {
    let cases = [
        (
            "db> show;\n+---+---+\n| Name | Value |\n+---+---+\n| a | 1 |\n| b | x y |\n+---+---+\n2 rows in set",
            5,
            6,
        ),
        (
            "+--+--+\n| VALUE | NAME |\n+--+--+\n| 1 | a |\n+--+--+\n| VALUE | NAME |\n+--+--+\n\n| x y | b |\n+--+--+",
            4,
            9,
        ),
        ("  | name | value |\n  |---|:--|\n  | a | 1 |\n  | b | x y |", 3, 4),
        ("┌──┬──┐\n│ name │ value │\n├──┼──┤\n│ a │ 1 │\n├──┼──┤\n│ b │ x y │\n└──┴──┘", 4, 6),
        (
            "*** 1. row ***\n Name: a\nValue: 1\n*** 2. row ***\n Name: b\nValue: x y\n2 rows in set (0.1 sec)",
            3,
            6,
        ),
        ("1/1   SELECT a, b FROM t;\n'name','value'\n'a','1'\n'b','x y'\n2 rows selected", 3, 4),
        ("Export,,\n,,\nName,Value,\na, 1 ,\n\n,,\n\"b\",\"x y\",\n", 4, 7),
        ("name|value|\n----+-----+\na   |    1|\nb   |x y  |\n\n2 row(s) fetched.", 3, 4),
        (" name | value\n------+------\n a    | 1\n b    | x y\n(2 rows)", 3, 4),
        ("Name   Value\n-----  -----\na      1\nb      x y\n\n2 rows", 3, 4),
        ("drill> go;\nname   a\nvalue  1\n\nname   b\nvalue  x y\n\n2 rows selected", 3, 6),
        ("'name', 'value'\n'a', '1.0'\n'b', 'x y'", 2, 3),
        ("sep=;\nname;value\na;1\nname;value\nb;x y\nTotal;1", 3, 5),
        ("name\tvalue\n\na\t1\nb\tx y\n\nhost\tport\tstate\nh\t1\tup", 3, 4),
        ("name\tvalue\na\t1\nb\tx y\nstat\tvalue\nc\t2", 2, 3),
        ("[\n{\"name\": \"a\", \"value\": 1},\n{\"value\": \"x y\", \"name\": \"b\"}\n]", 2, 3),
        ("$ query\n{\"name\":\"a\",\"value\":\"1\"}\n{\"name\":\"b\",\"value\":\"x y\"}", 2, 3),
        (
            "{\"columns\":[\"name\"],\"rows\":[{\"name\":\"a\",\"value\":1},\n{\"name\":\"b\",\"value\":\"x y\"}]}",
            1,
            2,
        ),
    ];
    for (text, first, second) in cases {
        assert_eq!(pairs(text), [format!("a=1@{first}"), format!("b=x y@{second}")], "{text}");
        assert!(tables(text).iter().all(|table| table.gap.is_none()), "{text}");
    }
}

#[test]
fn a_cell_can_hold_bars_quotes_and_lines() {
    let boxed = "+------+-------+\n| name | value |\n+------+-------+\n| a|b  | 1     |\n| c\nd | 2 |\n+------+-------+";
    assert_eq!(pairs(boxed), ["a|b=1@4", "c\nd=2@6"]);
    assert_eq!(pairs("'name','value'\n'it''s\nso','1,x'\n'b','3'"), ["it's\nso=1,x@3", "b=3@4"]);
}

#[test]
fn rows_without_a_header_are_kept() {
    let tables = tables("$ mysql | grep max\n| max_a | 10 |\n| max_b | ON |");
    assert!(tables[0].columns.is_empty());
    assert_eq!(
        tables[0].rows().map(|row| shown(&row.cells[1])).collect::<Vec<_>>(),
        ["10@2", "ON@3"]
    );
}

#[test]
fn what_is_cut_off_or_doubtful_says_so() {
    let head = "+---+---+\n| name | value |\n+---+---+\n";
    let narrow =
        "+---+---+\n| name |      value |\n+---+---+\n| a | 42949 |\n| b | 7     |\n+---+---+";
    let cases: [(&str, &[&str], _); 8] = [
        (&format!("{head}| a | 42"), &["a=42@4 CutOff"], Some((4, Gap::Unfinished))),
        (&format!("{head}| a | 4... |\n+---+---+"), &["a=4...@4 CutOff"], None),
        (
            &format!("{head}| a | 1 |\n+---+---+\n9 rows selected"),
            &["a=1@4"],
            Some((6, Gap::Rows(9))),
        ),
        (narrow, &["a=42949@4 CutOff", "b=7@5"], Some((2, Gap::Narrow))),
        ("'name','value'\n'a','42", &["a=42@2 CutOff"], Some((2, Gap::Unfinished))),
        ("name,value\na,1\nb,1,000\nc,3", &["a=1@2", "c=3@4"], Some((3, Gap::Ragged))),
        ("name,value\na,4.29497E+09\nb,3.0E7", &["a=4.29497E+09@2 Rounded", "b=3.0E7@3"], None),
        ("name;value\na;0,050\nb;1,500", &["a=0.050@2", "b=1,500@3 Ambiguous"], None),
    ];
    for (text, rows, gap) in cases {
        assert_eq!(pairs(text), rows, "{text}");
        assert_eq!(tables(text)[0].gap, gap, "{text}");
    }
}

#[test]
fn properties_are_read_as_java_reads_them() {
    let text = "# Память \\\na=1\n! b=9\nb : 2 \nc   3g\nd=x \\\n    y\ne\\:f=hdfs\\:\\u0041\\\\\na=4 # four\nempty";
    let settings = properties::read(text);
    let expected =
        ["a=1@2", "b=2@4", "c=3g@5", "d=x y@6", "e:f=hdfs:A\\@8", "a=4 # four@9", "empty=@10"];
    assert_eq!(listed(&settings), expected);
    assert_eq!(settings.get("a").unwrap().line, 9);
}

#[test]
fn hocon_keys_are_joined_and_its_comments_and_lists_skipped() {
    let text = "# a: 0\nsize = 8G // as agreed\na.b: {\n  url: \"http://x:1,y\", list: [\n  1, 2 ]\n  c { \"d\": ${size} }\n}\ne = 5";
    assert_eq!(
        listed(&hocon::read(text)),
        ["size=8G@2", "a.b.url=http://x:1,y@4", "a.b.c.d=8G@6", "e=5@8"]
    );
}

#[test]
fn references_resolve_or_are_marked() {
    let settings = properties::read("a=${b}g\nb=${c:-4}\nd=${HOME}\ne=${e}");
    let expected = ["a=4g@1", "b=4@2", "d=${HOME}@3 Unresolved", "e=${e}@4 Unresolved"];
    assert_eq!(listed(&settings.clone().resolved()), expected);
    assert_eq!(settings.resolved_with(&[&properties::read("c=8")]).get("a").unwrap().text, "8g");
}

#[test]
fn only_numbers_pass_through_a_reference() {
    let text = "secret=hunter2\nsizes=1g, 2g\nqueue=${secret}\nlist=${sizes},3g\nname=${x:-etl}";
    let expected = ["queue=${secret}@3 Unresolved", "list=1g, 2g,3g@4", "name=etl@5"];
    assert_eq!(listed(&properties::read(text).resolved())[2..], expected);
}

#[test]
fn a_long_text_keeps_few_parts_and_still_its_settings() {
    let log = "at some frame\n".repeat(50_000) + "spark.executor.cores=4";
    let settings = properties::read(&log);
    assert_eq!(
        (settings.0.len(), settings.get("spark.executor.cores").unwrap().line),
        (10_001, 50_001)
    );

    let [table] = &tables(&("name,value\n".to_owned() + &"1,2\n".repeat(140_000)))[..] else {
        panic!()
    };
    assert_eq!(table.gap, Some((133_335, Gap::TooLong)));

    let attributes: String = (0..101).map(|number| format!(" a{number}='1'")).collect();
    assert_eq!(
        xml::read(&format!("<a{attributes}/>")),
        Some(Err(Damage::TooManyAttributes { line: 1 }))
    );
}

#[test]
fn references_cannot_multiply_without_end() {
    let doubling: String = (0..60).map(|n| format!("v{}=${{v{n}}}${{v{n}}}\n", n + 1)).collect();
    let text = format!("v0=1\n{doubling}");
    for settings in [properties::read(&text).resolved(), shell::read(&text)] {
        assert_eq!(settings.get("v3").unwrap().text, "11111111");
        assert_eq!(settings.get("v60").unwrap().flaw, Some(Flaw::Unresolved));
    }
}

#[test]
fn shell_assignments_are_expanded_and_never_run() {
    let text = r#"Here's my file:
#export A=1G
export A=${A:-"8G"}  # it's direct
B='4G' C=$A; OPTS="$OPTS -Xmx$B \
-Dx=1"
D=$(free -g | tail -1)
if [ -n "$BIG" ]; then
  export E=16G
fi
: "${F:=2G}"
A=${A:-1G}
G=${OTHER}G
unset B
echo H=1
I="cut"#;
    let expected = [
        "A=8G@3",
        "B=4G@4",
        "C=8G@4",
        "OPTS= -Xmx4G -Dx=1@4",
        "D=$(free@6 Unresolved",
        "E=16G@8 Conditional",
        "F=2G@10",
        "A=8G@11",
        "G=G@12 Unresolved",
        "B=@13",
        "I=@15 CutOff",
    ];
    assert_eq!(listed(&shell::read(text)), expected);
}

#[test]
fn hadoop_xml_is_read_whole_or_in_fragments() {
    let property = |name: &str, value: &str, more: &str| {
        format!("<property><name> {name} </name>\n<value>{value}</value>{more}</property>\n")
    };
    let body = property("a", "1", "<final>true</final>")
        + &property("a", "2", "")
        + "<!-- <property><name>b</name><value>9</value></property> -->\n"
        + &property("c", "", "")
        + &property("d", "<![CDATA[3]]>", "");
    let whole = format!("$ cat\n<?xml version=\"1.0\"?><configuration>{body}</configuration>\n$");
    for text in [whole, format!("\n{body}")] {
        let root = xml::read(&text).unwrap().unwrap();
        assert_eq!(listed(&root.hadoop_settings()), ["a=1@3", "d=3@10"]);
    }
}

#[test]
fn broken_xml_is_refused_by_line() {
    let damage = |text: &str| xml::read(text).unwrap().unwrap_err();
    let external = "<!DOCTYPE a [<!ENTITY e SYSTEM \"other.xml\">]>\n<a>&e;</a>";
    let large =
        format!("<!DOCTYPE a [<!ENTITY e \"{}\">]><a>{}</a>", "x".repeat(999), "&e;".repeat(999));
    assert_eq!(damage("<a>\n<b>1</b>\n<b"), Damage::CutOff { line: 2 });
    assert_eq!(damage("<a>\n<b></c></a>"), Damage::Malformed { line: 2 });
    assert_eq!(damage(external), Damage::Entity { line: 2 });
    assert_eq!(damage(&large), Damage::Entity { line: 1 });
    assert_eq!(damage(&"<a b='/>'>".repeat(100_000)), Damage::TooDeep { line: 1 });
}

#[test]
fn json_documents_are_found_among_other_text() {
    let documents = json::documents("$ curl\n{\"a\": \"}\\\"\"}\n[2024] x\n{\"b\": [1,\n2");
    assert_eq!((documents[0].text, documents[0].line), ("{\"a\": \"}\\\"\"}", 2));
    assert_eq!(documents[1].damage, Some(Damage::CutOff { line: 5 }));
    assert_eq!(json::documents(&"[".repeat(999))[0].damage, Some(Damage::TooDeep { line: 1 }));
}

#[test]
fn statements_are_found_in_a_session() {
    let text = "apache drill (dfs.tmp)> alter system\n. . . . .semicolon> set `a.b` = -1;\n| ok | it's |\n\
        -- SET c = 1;\n/* SET d = 1;\n*/ SELECT 'x;\nSET e = 1'; UPDATE t\nSET f = 1;\n\
        1/2          SET g = 'it''s'\nmysql> SET h =\n    -> 1.5e+3\nQuery OK";
    let words = |statement: &sql::Statement| {
        let words: Vec<_> = statement.tokens().0.iter().map(|t| t.field.text.as_str()).collect();
        format!("{}@{}", words.join(" "), statement.line())
    };
    let found: Vec<_> = sql::statements(text).iter().map(words).collect();
    assert_eq!(found, ["alter system set a.b = - 1@1", "SET g = it's@9", "SET h = 1.5e+3@10"]);
}

#[test]
fn tokens_give_names_lists_and_values() {
    let statements = sql::statements("CREATE TABLE s.\"My t\" (a DECIMAL(9, 2),\nb INT) X = -5");
    let mut tokens = statements[0].tokens();
    assert!(!tokens.eat("CREATE INDEX") && tokens.eat("create table"));
    assert_eq!(tokens.name().unwrap().text, "s.My t");
    let columns = tokens.parenthesised().unwrap().list();
    assert_eq!(columns.iter().map(|column| column.0.len()).collect::<Vec<_>>(), [7, 2]);
    assert_eq!((columns[1].0[0].kind, columns[1].0[0].field.line), (TokenKind::Word, 2));
    assert_eq!(tokens.value().unwrap().flaw, Some(Flaw::Unresolved));
    assert!(tokens.eat("X ="));
    assert_eq!(shown(&tokens.value().unwrap()), "-5@2");
}

#[test]
fn log_prefixes_are_removed() {
    for line in [
        "2024-04-18 09:14:02,118 INFO  [pool-1] job.CubeBuildJob : a.b = 1",
        "24/04/18 09:14:02 WARN YarnAllocator: a.b = 1",
        "2024-04-18 09:14:02,118 [main] INFO  o.a.d.Drillbit - a.b = 1",
        "[2024-04-18T09:14:02,118][INFO ][main][Kernal] a.b = 1",
        "2024-04-18T09:14:02.118Z a.b = 1",
        "kylin-1  | a.b = 1",
        "conf/kylin.properties:a.b = 1",
        "kylin.properties:212:a.b = 1",
        "212:a.b = 1",
        "a.b = 1",
    ] {
        assert_eq!(log::message(line), "a.b = 1");
    }
    for line in ["00-01    Sort(INFO)", "a.b:1", "node-1|3307", "2025-03-04 09:15:02\t40"] {
        assert_eq!(log::message(line), line);
    }
    let found: Vec<_> = log::after("x\ny set: 1 \nset: 2", "set:").map(|f| shown(&f)).collect();
    assert_eq!(found, ["1@2", "2@3"]);
}

#[test]
fn patterns_ignore_case_and_wrapping_and_take_numbers() {
    let mut found = Vec::new();
    let text = "nobuffer of 1. BUFFER of\n  65,536 (rounded) limit 2.5 GB. Buffer of ten";
    pattern::search(text, &["buffer of {} * limit {}", "buffer of"], &mut |hit| {
        found.push((hit.pattern, hit.numbers.iter().map(|(n, _)| n.to_f64()).collect::<Vec<_>>()));
    });
    assert_eq!(found, [(0, vec![65536.0, 2.5]), (1, vec![])]);
}

#[test]
fn only_a_number_with_a_unit_is_ever_quoted() {
    for (text, is_quoted) in [
        ("1.5g", true),
        ("-1", true),
        ("5 GiB", true),
        ("hunter2", false),
        ("10.0.0.7", false),
        ("4 horses", false),
        ("eel", false),
    ] {
        assert_eq!(Field::new(text, 1).harmless_text().is_some(), is_quoted, "{text}");
    }
}
