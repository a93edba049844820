//! Ignite's error messages, and GridGain's that are mistaken for them.

use crate::engines::ignite::errors;
use crate::engines::ignite::inputs::DATA_REGIONS;
use crate::engines::ignite::model::Region;
use crate::import::{Message, Reading, Sighting};
use crate::sheet::Scope;
use crate::text;

const OUTER: &[&str] = &["remote_query_failed"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        &errors::QUERY_QUOTA_ERROR,
        &["Query quota exceeded [quota={}]", "Query quota exceeded"],
    )
    .instead_of(OUTER),
    Message::new(
        &errors::GLOBAL_QUOTA_ERROR,
        &[
            "Global memory quota for SQL queries exceeded [quota={}]",
            "Global memory quota for SQL queries exceeded",
        ],
    )
    .instead_of(OUTER),
    Message::new(
        &errors::ACCUMULATOR_NOT_SIZABLE,
        &[
            "can't get field offset on a hidden class",
            "Unable to make field * java.nio.charset.Charset",
        ],
    )
    .instead_of(OUTER),
    Message::new(
        &errors::REMOTE_QUERY_FAILED,
        &["query executing - Remote query execution", "RemoteException: Remote query execution"],
    ),
    Message::new(
        &errors::DATA_REGION_ERROR,
        &["Out of memory in data region [name=* maxSize={}", "Out of memory in data region"],
    )
    .refine(take_region),
    Message::new(&errors::NO_PAGE_TO_REPLACE, &["Failed to find a page for eviction"]),
    Message::new(
        &errors::HOST_OVERCOMMITTED,
        &[
            "Nodes started on local machine require more than * [required={}MB, available={}MB]",
            "Nodes started on local machine require more than",
        ],
    ),
    Message::new(
        &errors::GRIDGAIN_QUOTA,
        &[
            "Global quota was exceeded",
            "Query quota was exceeded",
            "Node quota was exceeded",
            "Statement quota was exceeded",
        ],
    ),
];

/// The region is taken for the default one, unless the scenario already says what that has.
fn take_region(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let Some(stated) = sighting.incident.size(0) else { return };
    let top = reading.scenario().top();
    let has_it =
        |region: &Region<'_>| region.size.is_some_and(|it| errors::is_stated_size(it, stated));
    let cell = top.cell(&DATA_REGIONS);
    if !Region::all(top).iter().any(has_it) && !reading.is_given(cell) {
        reading
            .suggest(Scope::TOP.change(&DATA_REGIONS, Some(stated)), sighting.line)
            .assumed(text!("The message names one region; add any others."));
    }
}
