//! What each sheet declares is complete and refers to things that exist.

use headroom::engines::{ADVISERS, SHEETS};
use headroom::sheet::{Place, Value};

use crate::{assert_unique, examples};

#[test]
fn every_sheet_has_an_adviser() {
    assert_eq!(ADVISERS.iter().map(|adviser| adviser.sheet).collect::<Vec<_>>(), SHEETS);
}

#[test]
fn every_example_opens_without_a_notice_and_has_charts_and_key_figures() {
    for sheet in SHEETS {
        assert_unique("example", sheet.examples.iter().map(|example| example.name.into()));
        for (scenario, example) in examples(sheet).zip(sheet.examples) {
            let report = scenario.evaluate_with_charts();
            assert!(report.charts.len() >= 2, "{}", example.name);
            assert!(report.figures.iter().any(|figure| figure.is_key), "{}", example.name);
        }
    }
}

#[test]
fn every_input_is_reached_by_its_key_and_explained() {
    for sheet in SHEETS {
        assert_unique("key", sheet.declared().iter().map(|declared| declared.pattern()));
        for declared in sheet.declared() {
            let cell = declared.first_cell();
            assert_eq!(sheet.cell(&cell.key()), Some(cell));
            assert!(cell.input.help.ends_with('.'), "`{}` has no help", cell.key());
        }
    }
}

#[test]
fn defaults_and_slider_stops_are_legal_and_read_back() {
    for declared in SHEETS.iter().flat_map(|sheet| sheet.declared()) {
        let input = declared.input;
        let stops = if input.is_numeric() { input.stops() } else { Vec::new() };
        assert!(stops.is_sorted_by(|low, high| low < high), "{}", input.key);
        let values = stops.into_iter().map(|stop| input.value_at(stop));
        for value in values.chain([Value::from(input.usual)]) {
            for place in [Place::Field, Place::Link] {
                let read = input.read(&input.spell(&value, place), place);
                assert_eq!(read, Ok(Some(value.clone())), "{}", input.key);
            }
        }
    }
}

#[test]
fn every_ready_made_question_has_an_answer_for_some_example() {
    for adviser in ADVISERS {
        assert!(!adviser.questions.is_empty());
        for question in adviser.questions {
            let solutions =
                examples(adviser.sheet).map(|scenario| scenario.solve(&question.query()));
            assert!(
                solutions.flatten().any(|solved| solved.answer.is_some()),
                "{}",
                question.title
            );
        }
    }
}
