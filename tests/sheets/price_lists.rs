//! A list of machines gives the same plan however a spreadsheet saved it.

use headroom::advice::plan::{Machine, Machines};
use headroom::quantity::Bytes;

fn machine(name: &str, cores: u64, gib: u64, disk: Option<u64>, price: f64) -> Machine {
    let (memory, disk) = (Bytes::gib(gib), disk.map(Bytes::gib));
    Machine { name: name.into(), cores, memory, disk, price: Some(price) }
}

fn refusal(table: &str) -> String {
    Machines::read(table).unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_a_list_gives_the_same_machines() {
    let expected =
        [machine("small", 4, 32, None, 99.5), machine("large", 64, 1024, Some(3800), 1234.0)];
    let tables = [
        ("name,cores,memory,disk,price\nsmall,4,32,,99.5\nlarge,64,1024,3800,1234\n", ""),
        (
            "\u{feff}Prices, June\r\n\r\nName,vCPUs,RAM (GiB),Disk,Price\r\nsmall,4,32,-,$99.50\r\nlarge,64,\"1,024\",\"3,800\",\"$1,234.00\"\r\n,,,,\r\nTotal,68,1056,,\r\n",
            "$",
        ),
        (
            "Preisliste;;;;\nName;Cores;Memory;Disk;Price\nsmall;4;32;;99,50 €\nlarge;64;1.024;3.800;1.234,00 €\n",
            "€",
        ),
        (
            "sep=;\rmachine;cpu;ram;storage;cost (CHF)\rsmall;4.0;32 GB;n/a;99.50\rlarge;64;1 TB;3'800;1'234",
            "CHF",
        ),
        (
            "Instance name\tOn-Demand hourly rate\tvCPU\tInstance memory\tStorage\nsmall\t$99.5\t4\t32 GiB\tEBS Only\nlarge\t$1,234\t64\t1024 GiB\t2 x 1900 NVMe SSD\n",
            "$",
        ),
        (
            "| name | cores | memory (MiB) | disk | price |\n|---|---|---|---|---|\n| small | 4 | 32768 | | 99,5 |\n| large | 64 | 1\u{202f}048\u{202f}576 | 3800 | 1 234 |\n",
            "",
        ),
    ];
    for (table, currency) in tables {
        let machines = Machines::read(table).unwrap_or_else(|why| panic!("{table}: {why}"));
        assert_eq!(
            (&machines.list[..], machines.currency.as_str()),
            (&expected[..], currency),
            "{table}"
        );
        assert_eq!(Machines::read(&machines.spelled()).unwrap(), machines);
    }
}

#[test]
fn a_name_stays_text_and_an_hourly_price_stays_whole() {
    let machines =
        Machines::read("name,cores,memory,price\n\"a, \"\"b\"\" <c>\",2,8,1.008").unwrap();
    assert_eq!(machines.list, [machine("a, \"b\" <c>", 2, 8, None, 1.008)]);
    assert_eq!(Machines::read(&machines.spelled()).unwrap(), machines);
}

#[test]
fn a_doubtful_or_faulty_list_is_refused_with_its_line() {
    let cases = [
        ("a;4;16;1,234", "Line 2 of the list of machines: The mark in 1,234 could"),
        ("a;4;16;1\nb;four;16;2", "Line 3 of the list of machines: four is not a number"),
        ("a;4;16;-5", "-5 is not a number of 0 or more"),
        ("a;4;16;1.2k", "Write 1.2k in full"),
        ("a;4;16;1,23E+04", "Write 1,23E+04 in full"),
        ("a;0,5;16;1", "whole number"),
        ("a;4;16 KB;1", "too little"),
        ("a;4;16;1\na;8;16;1", "listed before"),
        ("a;4;16;$1\nb;8;16;2 €", "both $ and €"),
        ("a;4;16;1;50", "more cells than the header"),
        ("", "no machine"),
    ];
    for (rows, words) in cases {
        let refusal = refusal(&format!("name;cores;memory;price\n{rows}"));
        assert!(refusal.contains(words), "{rows}: {refusal}");
    }
    assert!(refusal("name,price\na,1").contains("needs a header"));
    let many: String = (0..1001).map(|number| format!("m{number},4,16\n")).collect();
    assert!(refusal(&format!("name,cores,memory\n{many}")).contains("the limit is 1,000"));
}
