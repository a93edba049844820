//! The JVM model, against answers of real JVMs. `JAVA_HOMES=a:b cargo test --test jvm -- --ignored`
//! asks those JVMs afresh.

use std::process::Command;

use headroom::formats::{self, Field, Flaw, shell};
use headroom::jvm::memory::{Heap, direct_limit, processors};
use headroom::jvm::{Flag, Flags, read_size};
use headroom::quantity::Bytes;

fn flags(command_line: &str) -> Flags {
    Flags::of([&Field::new(command_line, 1)])
}

fn found(text: &str, java: Option<u64>) -> Flags {
    Flags::found_in(&shell::read(text), formats::lines(text), java)
}

/// Memory in MiB, flags, and the heap in MiB on Java 11 and on Java 17.
const HEAPS: [(u64, &str, u64, u64); 14] = [
    (128, "", 64, 64),
    (200, "-XX:MaxRAMPercentage=90.0", 100, 100),
    (256, "", 126, 126),
    (512, "", 128, 128),
    (4096, "", 1024, 1024),
    (16384, "", 4096, 4096),
    (16384, "-XX:MaxRAMPercentage=50", 8192, 8192),
    (65536, "-XX:MaxRAMPercentage=75.0", 30688, 49152),
    (65536, "-XX:MaxRAMPercentage=75.0 -XX:-UseCompressedOops", 49152, 49152),
    (65536, "-XX:MaxRAMPercentage=75.0 -XX:+UseCompressedOops", 30688, 30688),
    (4096, "-Xmx8g -XX:MaxRAMPercentage=50.0", 8192, 8192),
    (4096, "-Xms2g", 2048, 2048),
    (4096, "-Xmx8g -Xmx3g", 3072, 3072),
    (4096, "-Xmx8g -XX:MaxHeapSize=1610612736", 1536, 1536),
];

const REFUSED: [(&str, &str); 11] = [
    ("-Xmx1.5g", "Invalid maximum heap size"),
    ("-Xmx1gb", "Invalid maximum heap size"),
    ("-Xmx1Gi -Xmx1g", "Invalid maximum heap size"),
    ("-Xmx0", "Invalid maximum heap size"),
    ("-Xmx4096", "Too small"),
    ("-Xms1.5g", "Invalid initial heap size"),
    ("-Xms2g -Xmx1g", "Initial heap size set to a larger value than the maximum heap size"),
    ("-XX:MaxDirectMemorySize=1.5g", "Improperly specified VM option"),
    ("-XX:MaxRAMPercentage=75%", "Improperly specified VM option"),
    ("-XX:MaxRAMPercentage=101", "Improperly specified VM option"),
    ("-XX:ReservedCodeCacheSize=3g", "Invalid ReservedCodeCacheSize"),
];

#[test]
fn the_heap_is_the_jvms() {
    for (memory, line, on_11, on_17) in HEAPS {
        let heap = |java| flags(line).heap(java).within(Bytes::mib(memory)).whole_mib();
        assert_eq!((heap(11), heap(17)), (on_11, on_17), "{line} in {memory} MiB");
        assert_eq!(flags(line).refusals(Some(17)), [], "{line}");
    }
}

#[test]
fn without_flags_the_heap_keeps_compressed_references() {
    assert_eq!(Heap::default().within(Bytes::gib(512)), Bytes::mib(30688));
}

#[test]
fn what_the_jvm_refuses_is_named_once() {
    for (line, error) in REFUSED {
        let said: Vec<_> = flags(line).refusals(None).iter().map(|r| r.jvm_says).collect();
        assert_eq!(said, [error], "{line}");
    }
    assert_eq!(flags("-XX:MaxRAMPercentage=75").refusals(Some(8)).len(), 1);
    assert_eq!(flags("-XX:MaxRAMPercentage=75.0").refusals(Some(8)), []);
}

#[test]
fn values_are_spelled_as_links_spell_them() {
    let flags = flags("-Xmx4294967296 -Xms1.5g -XX:MaxRAMFraction=2 -XX:-UseCompressedOops");
    let text = |flag| flags.get(flag).map(|value| value.text);
    assert_eq!(text(Flag::MaxHeap).as_deref(), Some("4G"));
    assert_eq!(text(Flag::InitialHeap), None);
    assert_eq!(text(Flag::HeapShare).as_deref(), Some("50%"));
    assert_eq!(text(Flag::CompressedOops).as_deref(), Some("false"));
    assert_eq!(read_size("99999999999t"), None);
}

#[test]
fn option_variables_surround_the_command_line() {
    let heap = |text, java| found(text, Some(java)).size(Flag::MaxHeap).map(Bytes::whole_mib);
    assert_eq!(heap("OPTS=-Xmx2g\nJAVA_TOOL_OPTIONS=-Xmx1g", 17), Some(2048));
    assert_eq!(heap("_JAVA_OPTIONS=-Xmx1g\nOPTS=-Xmx2g", 17), Some(1024));
    assert_eq!(heap("JDK_JAVA_OPTIONS=-Xmx3g\nJAVA_TOOL_OPTIONS=-Xmx1g", 17), Some(3072));
    assert_eq!(heap("JDK_JAVA_OPTIONS=-Xmx3g\nJAVA_TOOL_OPTIONS=-Xmx1g", 8), Some(1024));
}

#[test]
fn a_script_gives_its_final_values_with_their_doubts() {
    let heap = |text| found(text, None).get(Flag::MaxHeap).map(|value| (value.text, value.flaw));
    assert_eq!(heap("O=-Xmx2g\nO=-server"), None);
    assert_eq!(heap("# -Xmx2g\nRaise -Xmx, or else -Xmx."), None);
    assert_eq!(heap("O=\"$OTHER -Xmx2g\""), Some(("2G".into(), None)));
    assert_eq!(heap("O=-Xmx2g\nO=$(more \"$O\")"), Some(("2G".into(), Some(Flaw::Conditional))));
    assert_eq!(heap("O=-Xmx${SIZE}g").and_then(|(_, flaw)| flaw), Some(Flaw::Unresolved));
    assert_eq!(heap("7 java -Xmx1g -Xmx3g Main"), Some(("3G".into(), None)));
}

#[test]
fn direct_memory_and_processors_have_the_jvms_defaults() {
    assert_eq!(direct_limit(None, Bytes::gib(3)), Bytes::gib(3));
    assert_eq!(direct_limit(Some(Bytes::ZERO), Bytes::gib(3)), Bytes::ZERO);
    assert_eq!([0.5, 2.0, 2.001].map(processors), [1, 2, 3]);
}

/// What a JVM prints when it starts with these flags.
fn start(home: &str, line: &str) -> String {
    let mut java = Command::new(format!("{home}/bin/java"));
    java.args(["-XX:+UseG1GC", "-XX:+PrintFlagsFinal"]).args(line.split_whitespace());
    let output = java.arg("-version").output().expect("a JVM");
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
#[ignore = "starts the JVMs of JAVA_HOMES"]
fn real_jvms_agree() {
    for home in std::env::var("JAVA_HOMES").expect("JAVA_HOMES").split(':') {
        let banner = start(home, "");
        let (_, version) = banner.split_once("version \"").expect("a version");
        let major = version.trim_start_matches("1.").split(['.', '"']).next();
        let java = major.and_then(|major| major.parse().ok()).expect("a number");
        for (memory, line, _, _) in HEAPS {
            let printed = start(home, &format!("-XX:MaxRAM={memory}m {line}"));
            if !flags(line).refusals(Some(java)).is_empty() {
                assert!(printed.contains("Could not create"), "{line} on {java}");
                continue;
            }
            let row = printed.lines().find(|row| row.contains(" MaxHeapSize ")).expect("a heap");
            let real = row.split_whitespace().find_map(|word| word.parse().ok()).map(Bytes);
            let ours = flags(line).heap(java).within(Bytes::mib(memory));
            assert_eq!(Some(ours), real, "{line} in {memory} MiB on {java}");
        }
        for (line, error) in REFUSED {
            let printed = start(home, line);
            assert!(!printed.contains("version \""), "{line} starts on {java}");
            // Java 8 words some errors differently.
            assert!(java == 8 || printed.contains(error), "{line} on {java}");
        }
    }
}
