//! Values as people write them, and what is refused.

use headroom::sheet::{Place, link};

use crate::quarry::{SHEET, quarry};

fn read(key: &str, typed: &str, place: Place) -> Result<f64, String> {
    let value = SHEET.cell(key).unwrap().input.read(typed, place).map_err(|why| why.to_string())?;
    Ok(value.unwrap().number().unwrap())
}

fn assert_read(key: &str, spellings: &[&str], expected: f64) {
    for typed in spellings {
        assert_eq!(read(key, typed, Place::Link), Ok(expected), "{typed}");
    }
}

fn assert_refused(key: &str, spellings: &[&str], message: &str) {
    for typed in ["", "lots", "1e99", "1e999999999999", "-1", "NaN", "inf", "1,5", "1.2.3", "0x10"]
        .iter()
        .chain(spellings)
    {
        assert_eq!(read(key, typed, Place::Field), Err(message.into()), "{typed}");
    }
}

#[test]
fn sizes_are_binary() {
    let eight = ["8G", "8g", "8 GiB", "8gb", "8Gi", " 8 GB ", "8192m", "8,192 MiB", "8589934592B"];
    assert_read("memory", &eight, 8_589_934_592.0);
    assert_read("memory", &["1.5g", "1536M"], 1_610_612_736.0);
    assert_read("memory", &["1P", "1024T"], 1_125_899_906_842_624.0);
}

#[test]
fn a_bare_size_has_the_fields_unit_in_a_field_and_the_engines_elsewhere() {
    assert_eq!(read("memory", "2", Place::Field), Ok(2_147_483_648.0));
    assert_eq!(read("memory", "2", Place::Link), Ok(2.0));
    assert_eq!(read("buffer", "2", Place::Link), Ok(2_097_152.0));
}

#[test]
fn counts_and_shares_have_their_usual_spellings() {
    assert_read("workers", &["10000", "10,000", "10k", "10K", "1e4", "0.01m", "10000.0"], 10_000.0);
    assert_read("share", &["0.29", "29%", "29 %", ".29", "2.9e-1"], 0.29);
}

#[test]
fn a_bad_value_is_refused_with_what_is_accepted() {
    assert_refused(
        "workers",
        &["0", "10001", "2.5", "8G", "5%"],
        "Enter a whole number from 1 to 10,000.",
    );
    assert_refused(
        "memory",
        &["2P", "8X", "8 G B", "-1G", "5%"],
        "Enter a size from 0 B to 1 PiB, such as 512M or 8G.",
    );
    assert_refused(
        "share",
        &["5", "101%", "5k"],
        "Enter a share from 0% to 100%, such as 5% or 0.05.",
    );
}

#[test]
fn a_bad_pair_in_a_link_is_named_and_costs_only_itself() {
    let opened = link::read(&SHEET, "#v=1&workers=many&colour=red&buffer=2G");
    let notices: Vec<String> = opened.notices.iter().map(ToString::to_string).collect();

    assert_eq!(opened.scenario, quarry("buffer=2G"));
    assert!(
        notices.len() == 2 && notices[0].contains("workers=many") && notices[1].contains("colour")
    );
}

#[test]
fn a_newer_or_oversized_link_gets_a_notice() {
    assert_eq!(link::read(&SHEET, "v=2&workers=5").notices.len(), 1);

    let opened = link::read(&SHEET, &format!("name={}", "x".repeat(256 * 1024)));
    assert!(opened.notices[0].to_string().ends_with("the limit is 256 KiB."));
}

#[test]
fn no_share_is_written_with_one_zero() {
    let share = SHEET.cell("share").unwrap().input;
    assert_eq!(share.spell(&share.value_at(0.0), Place::Field), "0%");
}
