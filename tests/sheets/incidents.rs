//! A pasted error is a fact about the user's system.

use headroom::engines::SHEETS;
use headroom::sheet::{Cause, Incident, Outcome, Scenario, link};

use crate::quarry::{SHEET, quarry};
use crate::scenarios::{Reach, for_any};
use crate::support::fix;
use crate::{assert_unique, open};

fn verdict(fragment: &str) -> String {
    quarry(fragment).evaluate().verdict().to_string()
}

#[test]
fn an_error_is_the_verdict_until_its_limit_passes_what_was_needed() {
    let overrun = "Does not fit: A worker overran its buffer.";
    for buffer in ["256M", "512M", "699M"] {
        assert_eq!(verdict(&format!("error.overrun=512M+700M&buffer={buffer}")), overrun);
    }
    assert!(verdict("error.overrun=512M+700M&buffer=700M").starts_with("Fits"));
    assert!(verdict("error.overrun=512M+700M&buffer=1M&error.overrun=false").starts_with("Fits"));
}

#[test]
fn its_fix_is_a_round_value_above_the_need_or_else_as_much_more_as_there_is_room_for() {
    let fixed = |fragment| fix(&quarry(fragment), "overrun");
    assert_eq!(fixed("error.overrun=512M+700M&buffer=512M").unwrap(), "buffer=896M");
    assert_eq!(fixed("error.overrun=512M&buffer=512M").unwrap(), "buffer=1G");
    assert_eq!(fixed("error.overrun=512M&buffer=512M&workers=10").unwrap(), "buffer=800M");
    assert_eq!(fixed("error.overrun=512M&buffer=512M&workers=16"), None);
}

#[test]
fn an_error_without_numbers_asks_for_its_limit_and_takes_the_first_answer() {
    let report = quarry("error.overrun=").evaluate();
    assert_eq!(report.missing, [SHEET.cell("buffer").unwrap()]);

    let mut scenario = quarry("error.overrun=&buffer=512M");
    scenario.anchor_incidents();
    let link = link::write(&scenario, None);
    assert_eq!(link, "v=1&buffer=512M&error.overrun=&error.overrun.limit=536870912");
    assert!(verdict(&link).starts_with("Does not fit"));

    let raised = quarry(&(link + "&buffer=1G")).evaluate();
    assert_eq!((raised.outcome(), raised.unchecked.len()), (Outcome::Fits, 1));
}

#[test]
fn no_fix_takes_from_a_limit_that_ran_out() {
    assert_eq!(fix(&quarry("workers=20&buffer=512M"), "over").unwrap(), "buffer=400M");
    assert_eq!(fix(&quarry("workers=20&buffer=512M&error.overrun=512M"), "over"), None);
}

#[test]
fn a_refused_value_stands_until_the_input_is_given_anew() {
    let mut scenario = quarry("refused=buffer");
    assert_eq!(scenario.evaluate().outcome(), Outcome::DoesNotFit);
    scenario.assign("buffer", "1G").unwrap();
    assert_eq!(scenario.evaluate().outcome(), Outcome::Fits);
}

#[test]
fn a_damaged_error_in_a_link_costs_only_itself() {
    for pair in
        ["error.nothing=", "error.overrun=1+2+3", "error.overrun=x", "error.overrun.limit=x"]
    {
        let opened = link::read(&SHEET, &format!("{pair}&workers=2"));
        assert_eq!((opened.notices.len(), opened.scenario), (1, quarry("workers=2")), "{pair}");
    }
}

#[test]
fn every_error_alone_is_the_verdict_and_survives_its_link() {
    for sheet in SHEETS {
        assert_unique("error", sheet.incidents.iter().map(|kind| kind.id.into()));
        for kind in sheet.incidents.iter().filter(|kind| kind.cause != Cause::Harmless) {
            let mut scenario = Scenario::new(sheet);
            scenario.record(Incident::new(kind, Vec::new()));
            let reopened = open(sheet, &link::write(&scenario, None));
            assert_eq!(reopened, scenario);
            assert_eq!(reopened.evaluate().findings[0].id(), kind.id);
        }
    }
}

#[test]
fn advice_never_lowers_a_limit_that_ran_out() {
    let turn = std::cell::Cell::new(0);
    for_any(Reach::Everyday, 60, |adviser, scenario| {
        let kinds = adviser.sheet.incidents.iter().filter(|kind| kind.cause == Cause::Limit);
        let kinds: Vec<_> = kinds.collect();
        let incident = Incident::new(kinds[turn.replace(turn.get() + 1) % kinds.len()], Vec::new());
        let mut scenario = scenario.clone();
        scenario.record(incident.clone());
        let in_force = |scenario: &Scenario| incident.limit(scenario.top())?.in_force;
        if let Some(before) = in_force(&scenario).filter(|limit| limit.is_finite())
            && let Ok(recommended) = adviser.recommend(&scenario)
        {
            assert!(in_force(&recommended.scenario) >= Some(before), "{}", incident.kind.id);
        }
    });
}
