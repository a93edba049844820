//! The heap, direct memory and code cache that a host has room for.

use crate::advice::Draft;
use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::node::{CODE_CACHE, DIRECT, HEAP, PROCESS_CAP};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::process::split_of_host;
use crate::quantity::Bytes;
use crate::sheet::{Exhausted, Input, Scenario};
use crate::text;
use crate::text::Text;

const BY_SCRIPT: &str = "What Drill's start script gives a Drillbit of this size.";
const SMALL_STEP: Bytes = Bytes::mib(128);

pub fn split_host(draft: &mut Draft) {
    let scenario = draft.scenario().clone();
    let model = Model::read(scenario.top());
    let (top, Some(host)) = (model.top, model.host) else { return };
    let room = room_on(host);
    if !draft.is_planning() && (is_sized_well(&model, host) || awaits_present_sizes(&model)) {
        return;
    }
    let is_locked =
        |input: &'static Input<Option<Bytes>>| !scenario.is_open_to_advice(top.cell(input));
    if model.cap != Cap::Unset && !scenario.is_open_to_advice(top.cell(&PROCESS_CAP)) {
        return;
    }
    let (split, present) = (split_of_host(host), model.process);
    let keeps = |input| is_locked(input) || top.is_set(input) && !draft.is_planning();

    let code_cache = if keeps(&CODE_CACHE) { present.code_cache } else { split.code_cache };
    let rest = room.saturating_sub(code_cache);
    let usual_heap = split.heap.max(Bytes::gib(1));
    let heap = if is_locked(&HEAP)
        || keeps(&HEAP) && present.heap * 2 <= rest
        || ran_out_of_heap(&scenario)
    {
        present.heap
    } else if is_locked(&DIRECT) {
        usual_heap.min(round_down(rest.saturating_sub(present.direct)))
    } else {
        usual_heap
    };
    let direct =
        if is_locked(&DIRECT) { present.direct } else { round_down(rest.saturating_sub(heap)) };
    if direct == Bytes::ZERO || heap == Bytes::ZERO {
        return;
    }

    let mut changes = vec![top.change(&DIRECT, Some(direct))];
    changes.extend((model.cap != Cap::Unset).then(|| top.change(&PROCESS_CAP, "".into())));
    changes.push(top.change(&HEAP, Some(heap)));
    if code_cache != present.code_cache || heap + direct <= Bytes::gib(10) {
        changes.push(top.change(&CODE_CACHE, Some(code_cache)));
    }
    draft.set_each(&changes, &|change| match change.cell.input {
        input if input == &DIRECT.spec => text!(
            "What {} of RAM leaves beside {} of heap, {} of code cache and {} for the operating \
             system.",
            host,
            heap,
            code_cache,
            host.saturating_sub(direct + heap + code_cache)
        ),
        input if input == &PROCESS_CAP.spec => text!("With the sizes set, a cap adds nothing."),
        input if input == &HEAP.spec && heap == present.heap => text!("It stays as it is."),
        input if input == &HEAP.spec && heap != usual_heap => {
            text!("What the locked {} of direct memory leaves.", direct)
        }
        _ => Text::fixed(BY_SCRIPT),
    });
}

/// All but a tenth, and at least 1 GiB, for the operating system.
fn room_on(host: Bytes) -> Bytes {
    host.saturating_sub((host / 10).max(Bytes::gib(1)))
}

fn round_down(size: Bytes) -> Bytes {
    size.down_to_multiple(if size < Bytes::gib(4) { SMALL_STEP } else { Bytes::gib(1) })
}

/// Sizes that already use most of the RAM, and leave some, are not worth a restart.
fn is_sized_well(model: &Model<'_>, host: Bytes) -> bool {
    let total = model.process.total();
    model.knows_direct_memory()
        && total * 10 >= room_on(host) * 9
        && total <= host.saturating_sub(host / 20)
}

/// New sizes could be smaller than those that ran out.
fn awaits_present_sizes(model: &Model<'_>) -> bool {
    let is_unknown = |limit: Exhausted| limit.in_force.is_none();
    model.top.incidents().iter().filter_map(|it| it.limit(model.top)).any(is_unknown)
}

fn ran_out_of_heap(scenario: &Scenario) -> bool {
    let top = scenario.top();
    top.incidents().iter().filter_map(|it| it.limit(top)).any(|it| it.cell == top.cell(&HEAP))
}
