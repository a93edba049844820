//! Classes stay with their pools while the user edits those.

use headroom::engines::singlestore::{ADVISER, SHEET};
use headroom::sheet::{Change, Mark, Scenario, Scope, Value};

use crate::common;
use crate::support::{completed, scenario, values};

fn renamed(before: &Scenario, name: Option<&str>) -> Option<Scenario> {
    let cell = SHEET.cell("pool.1.name").unwrap();
    before.edited(&Change { cell, value: name.map(|name| Value::Text(name.into())) }).ok()
}

#[test]
fn renaming_a_pool_takes_its_classes_along() {
    let link = |name: &str, pool: &str| {
        scenario(&format!(
            "pool.1.name={name}&pool.2.name=loads&resource_pool={pool}&default_resource_pool={pool}&class.2.resource_pool=loads"
        ))
    };
    let before = link("bi", "BI");
    assert_eq!(
        values(&renamed(&before, Some("reports")).unwrap()),
        values(&link("reports", "reports"))
    );
    assert_eq!(values(&renamed(&before, None).unwrap()), values(&link("", "pool_1")));
    assert_eq!(renamed(&before, Some("LOADS")), None);
}

#[test]
fn removing_a_pool_moves_no_class_to_another() {
    let before = scenario(
        "pool.1.max_concurrency=2&pool.2.max_concurrency=8&resource_pool=pool_1&class.2.resource_pool=pool_2",
    );
    let (pools, _) = SHEET.cell("pool.1.name").unwrap().scope.steps().next().unwrap();
    assert_eq!(
        values(&before.without_item(Scope::TOP, pools, 1)),
        values(&scenario("pool.1.max_concurrency=8&class.2.resource_pool=pool_1"))
    );
}

#[test]
fn a_lock_on_a_proposed_pool_holds_and_adds_none() {
    let before = completed("concurrency=8&reshuffles=1&class.2.concurrency=2&class.2.reshuffles=2");
    let proposed = ADVISER.recommendation_view(&before).settings;
    let row = proposed.iter().find(|row| row.key == "pool.1.max_concurrency").unwrap();
    let mut locked = before.clone();
    locked.set_mark(SHEET.cell(&row.lock).unwrap(), Mark::Locked, true);

    assert_eq!(locked.cells(), before.cells());
    let after = values(&common::recommended(&ADVISER, &locked).unwrap());
    assert!(after.iter().all(|(_, value)| value != "class_1"), "{after:?}");
}
