//! Pasted option tables, system tables, statements and `drill-env.sh`.

use crate::support::{
    GIB, errors, imported_report, inputs, number, paste, paste_on, sample, scenario,
};

const TUNED: &str = "planner.memory.percent_per_query=0.1&planner.memory.max_query_memory_per_node=4G&exec.queue.small=10";
const SESSION: &str = "session.planner.width.max_per_node=4&session.planner.slice_target=50000";

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    let import = paste(text);
    assert_eq!(import.unusable, []);
    assert!(import.scenario == Some(scenario(expected)), "read {}", inputs(&import));
}

#[test]
fn every_form_of_sys_options_gives_the_same_inputs() {
    for name in [
        "sys_options_tuned.table.txt",
        "sys_options_tuned.csv",
        "sys_options_tuned.json",
        "sys_options_changed_only.table.txt",
    ] {
        assert_reads(&sample(name), &format!("{TUNED}&{SESSION}"));
    }
}

#[test]
fn the_old_table_also_has_the_system_value_that_a_session_hides() {
    assert_reads(
        &sample("sys_options_old_tuned.table.txt"),
        &format!("{TUNED}&{SESSION}&planner.width.max_per_node=8"),
    );
}

#[test]
fn drill_override_gives_boot_settings_and_option_defaults() {
    assert_reads(
        &sample("drill-override.conf"),
        "drill.exec.rm.memory_per_node=48000000000&drill.memory.top.max=64G&planner.memory.percent_per_query=0.1&exec.queue.enable=true&\
         hinted=exec.queue.enable,planner.memory.percent_per_query",
    );
    let altered = "planner.slice_target=7";
    assert_eq!(
        inputs(&paste_on(altered, &["drill.exec.options.planner.slice_target: 5"])),
        altered
    );
    assert_reads("drill.exec.rm.memory_per_node = 48G", "drill.exec.rm.memory_per_node=48G");
    assert!(!paste("drill.memory.top.max: 64G").scenario.unwrap().evaluate().fits());
}

#[test]
fn default_rows_undo_earlier_values() {
    assert_eq!(inputs(&paste_on(TUNED, &[&sample("sys_options_default.table.txt")])), "");
}

#[test]
fn option_rows_are_read_without_a_header_and_from_old_releases() {
    assert_reads(
        "| exec.queue.memory_ratio | FLOAT | SYSTEM | 5.0 | CHANGED | SYSTEM | |\n| planner.slice_target | BIGINT | ALL | 7 | CHANGED | SESSION | |\n",
        "exec.queue.memory_ratio=5&session.planner.slice_target=7",
    );
    assert_reads(
        "name\tkind\ttype\tstatus\tnum_val\tbool_val\nexec.queue.large\tLONG\tSYSTEM\tDEFAULT\t10\tnull\n",
        "exec.queue.large=10",
    );
}

#[test]
fn a_value_or_name_that_is_cut_off_is_reported() {
    for row in ["planner.slice_target,1000...", "planner.memory.max_query_m...,4294967296"] {
        let import = paste(&format!("name,val,optionScope\n{row},SYSTEM\n"));
        assert_eq!((inputs(&import).as_str(), import.unusable.len()), ("", 1), "{row}");
    }
}

#[test]
fn system_tables_give_nodes_and_memory() {
    for name in ["sys_memory.table.txt", "sys_memory.csv"] {
        assert_reads(&sample(name), "nodes=1&direct_memory=32G&DRILL_HEAP=3113877504B");
    }
    assert_reads(&sample("sys_drillbits.table.txt"), "nodes=1");
    assert_reads("hostname,direct_max\na,8589934592\nb,4294967296\n", "nodes=2&direct_memory=4G");
    assert_reads(
        "hostname,user_port,control_port,state\na,1,2,ONLINE\nb,1,2,QUIESCENT\nc,1,2,ONLINE\n",
        "nodes=2",
    );
}

#[test]
fn statements_apply_in_order() {
    assert_reads(
        "apache drill> alter system set `exec.queue.large` = 7;\n-- ALTER SYSTEM SET `exec.queue.small` = 1;\n\
         SET planner.slice_target = '500';\nALTER SYSTEM SET `PLANNER.WIDTH.MAX_PER_NODE`\n  = 3;\n\
         ALTER SYSTEM RESET `exec.queue.large`;\nALTER SESSION SET `store.format` = 'csv';",
        "session.planner.slice_target=500&planner.width.max_per_node=3",
    );
}

#[test]
fn a_refused_statement_leaves_the_earlier_value() {
    let import = paste(
        "ALTER SYSTEM SET `planner.memory.percent_per_query` = 0.1;\nALTER SYSTEM SET `planner.memory.percent_per_query` = 0;",
    );
    assert_eq!(inputs(&import), "planner.memory.percent_per_query=0.1");
    assert_eq!(errors(&imported_report(&import)), ["statement_refused"]);
}

#[test]
fn the_scope_is_checked_before_the_literal() {
    let import = paste("ALTER SESSION SET `exec.queue.memory_ratio` = -1;");
    assert!(
        import.findings[0]
            .1
            .engine_error
            .as_ref()
            .unwrap()
            .to_string()
            .starts_with("PERMISSION ERROR")
    );
}

#[test]
fn drill_env_is_read_as_a_script() {
    assert_reads("#export DRILL_HEAP=${DRILL_HEAP:-\"4G\"}\n", "direct_memory=8G");
    assert_reads(
        "export DRILL_HEAP=${DRILL_HEAP:-\"8g\"} # tuned\nM=24G\nexport DRILL_MAX_DIRECT_MEMORY=$M\n",
        "DRILL_HEAP=8G&direct_memory=24G",
    );
    assert_reads("export DRILL_MAX_DIRECT_MEMORY=8589934592\n", "direct_memory=8G");
    assert_reads(
        "DRILL_HEAP=4G\nexport DRILLBIT_JAVA_OPTS=\"$OTHER -Xmx6g -XX:ActiveProcessorCount=12\"\n",
        "DRILL_HEAP=6G&cores=12&direct_memory=8G",
    );
}

#[test]
fn a_pasted_cap_decides_the_sizes_that_the_file_leaves_unset() {
    let import =
        paste_on("direct_memory=96G&host_memory=64G", &["export DRILLBIT_MAX_PROC_MEM=50%\n"]);
    assert_eq!(number(&imported_report(&import), "direct_memory"), 23 * GIB);
}

#[test]
fn sizes_that_the_script_or_the_jvm_refuses_are_not_repaired() {
    for script in [
        "DRILL_HEAP=1.5G",
        "DRILL_HEAP=8GB",
        "export DRILL_JAVA_OPTS=\"$DRILL_JAVA_OPTS -Xmx2G\"",
        "DRILLBIT_MAX_PROC_MEM=32",
        "DRILLBIT_MAX_PROC_MEM=32G\nDRILL_HEAP=4194304K",
    ] {
        let import = paste(script);
        assert_eq!(import.findings[0].1.name, "size_refused", "{script}");
        assert!(!import.scenario.unwrap().evaluate().fits(), "{script}");
    }
}

#[test]
fn what_a_drillbit_reports_beats_its_file_in_either_order() {
    let (script, table) =
        ("DRILL_HEAP=3G\nDRILL_MAX_DIRECT_MEMORY=16G\n", sample("sys_memory.csv"));
    for files in [[script, &table], [&table, script]] {
        assert_eq!(
            paste_on("", &files).scenario.unwrap(),
            scenario("nodes=1&direct_memory=32G&DRILL_HEAP=3G")
        );
    }
}

#[test]
fn secrets_and_host_names_are_never_kept() {
    let profile = sample("profile_out_of_memory.sys.drill");
    let files = [
        "export DRILL_JAVA_OPTS=\"-Dpassword=hunter2 -Xmxhunter2\"\nDRILL_HEAP=hunter2\nDRILLBIT_MAX_PROC_MEM=hunter2\nDRILL_HOST_NAME=drillbit1\n",
        "ALTER SYSTEM SET `exec.queue.small` = 'hunter2';\nALTER SYSTEM SET `store.hunter2` = 'hunter2';",
        "name,val\nplanner.slice_target,hunter2\nsecurity.admin.users,hunter2\n",
        &sample("sys_memory.csv"),
        &profile,
    ];
    let kept = format!("{:?}", paste_on("", &files));
    for secret in ["hunter2", "drillbit1", "analyst", "orders"] {
        assert!(!kept.contains(secret), "{secret}");
    }
}

#[test]
fn a_newer_script_replaces_all_that_an_older_one_set() {
    let older = "DRILL_HEAP=8G&direct_memory=96G&DRILLBIT_CODE_CACHE_SIZE=2G";
    assert_eq!(
        inputs(&paste_on(older, &["export DRILL_HEAP=6G\n"])),
        "direct_memory=8G&DRILL_HEAP=6G"
    );
}

#[test]
fn a_variable_that_is_only_mentioned_is_not_taken_for_the_default() {
    let import = paste("log \"starting with DRILL_MAX_DIRECT_MEMORY=1G\"\n");
    assert_eq!((inputs(&import).as_str(), import.unusable.len()), ("", 1));
}

#[test]
fn a_dotted_key_in_quotes_has_no_effect() {
    let import = paste(
        "drill.exec.options: {\n  \"planner.width.max_per_node\": 1\n  planner.slice_target: \"5\"\n}\n",
    );
    assert_eq!(inputs(&import), "planner.slice_target=5&hinted=planner.slice_target");
    assert_eq!(import.findings[0].1.name, "quoted_key");
}

#[test]
fn a_refused_fixed_amount_names_the_direct_memory_as_its_bound() {
    let statement = "ALTER SYSTEM SET `planner.memory.max_query_memory_per_node` = -1;";
    let import = paste_on("direct_memory=3414163456B", &[statement]);
    let error = import.findings[0].1.engine_error.as_ref().unwrap().to_string();
    assert!(error.ends_with("must be between 1048576 and 3414163456."), "{error}");
}
