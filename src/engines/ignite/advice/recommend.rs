//! The heap, the data regions and both quotas, each with its reason.

use super::needs::{Fit, Needs};
use super::split::{self, Kept, Split};
use crate::advice::{Advice, Draft};
use crate::engines::ignite::inputs::{
    CLASS, COMPACT_HEADERS, HEAP, HOST_MEMORY, JAVA, OBJECT_ALIGNMENT, OPERATOR, ROWS,
    SINGLE_PHASE, STORED_DATA, TABLE, table,
};
use crate::engines::ignite::model::{Demand, Model, known_heap, quota_input};
use crate::engines::ignite::rules::quota::Level;
use crate::engines::ignite::rules::rounding;
use crate::quantity::{Bytes, Quantity};
use crate::sheet::outlook::NODES_DOWN;
use crate::sheet::{Cell, Scope};
use crate::text;
use crate::text::Text;

/// On a heap that is not known, rows are sized for the widest references.
const WIDE_HEAP: Bytes = Bytes::gib(48);
/// A new query quota lets at least this many queries share the global one.
const FEWEST_SHARES: u64 = 4;

pub fn recommend(draft: &mut Draft) -> Result<(), Text> {
    avoid_failures(draft);
    let before = draft.scenario().clone();
    let needs = Needs::of(&before, draft.is_planning());
    let split = split::find(&needs).map_err(|least_ram| obstacle(&needs, least_ram))?;

    let regions = (0..split.regions.len()).filter_map(|it| region(&needs, &split, it));
    let advice: Vec<_> =
        heap(&needs, &split).into_iter().chain(regions).chain(quotas(&needs, &split)).collect();
    if !before.top().incidents().is_empty() {
        // A crowded host takes no more of one thing until it has less of another.
        draft.take(advice.clone());
    }
    draft.take(advice);
    if !draft.is_planning() && draft.scenario().evaluate().fits() {
        unknowns(&needs).into_iter().for_each(|cell| draft.ask_for(cell));
    }
    Ok(())
}

/// Deals with what no size can cure.
fn avoid_failures(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let top = before.top();
    let down = top.get(&NODES_DOWN);
    for item in top.items(&TABLE).filter(|item| down > 0 && !item.get(&table::REPLICATED)) {
        draft.choose(
            item.change(&table::BACKUPS, down),
            text!("No row is lost with {} down.", down),
        );
    }
    if top.get(&OBJECT_ALIGNMENT).is_some_and(|alignment| !alignment.is_power_of_two()) {
        draft.set(top.change(&OBJECT_ALIGNMENT, None), text!("It must be a power of two."));
    }
    if top.get(&COMPACT_HEADERS) && top.is_set(&JAVA) && top.get(&JAVA) < 24 {
        draft.set(top.change(&COMPACT_HEADERS, false), text!("This Java does not have them."));
    }
    let model = Model::read(top);
    let gets_quota = model.quotas.any() || known_heap(top).or(top.get(&HOST_MEMORY)).is_some();
    let operators = model.running().flat_map(|class| class.each_operator());
    for (item, operator) in operators.filter(|_| model.runs_calcite() && gets_quota) {
        if operator.fails_when_sized() && item.is_set(&ROWS) {
            let reason = text!("In two phases, this aggregate fails under any quota.");
            draft.set(item.change(&SINGLE_PHASE, true), reason);
        }
    }
}

fn obstacle(needs: &Needs<'_>, least_ram: Option<Bytes>) -> Text {
    let Some((ram, host)) = least_ram.zip(needs.model.top.get(&HOST_MEMORY)) else {
        return text!(
            "The heap or a region is held at a size that is too small for this workload."
        );
    };
    let is_per_node = needs.is_planning && needs.model.top.is_set(&STORED_DATA);
    let remedy = match is_per_node {
        true => {
            text!("More nodes do not share out `stored_data`; give `cluster_data` or the tables.")
        }
        false => {
            text!("Use larger hosts, spread the rows over more nodes or run fewer queries at once.")
        }
    };
    text!("The heap, the regions and the system need {} of a host's {}. {}", ram, host, remedy)
}

/// Says so when the host has forced a size that leaves a warning.
fn shortage(split: &Split) -> Text {
    match split.kept {
        Kept::AsIgniteAsks | Kept::Ample => Text::default(),
        Kept::Little | Kept::Nothing => {
            text!(" The host is short of RAM; a larger one would be safer.")
        }
    }
}

fn heap(needs: &Needs<'_>, split: &Split) -> Option<Advice> {
    let (top, heap) = (needs.model.top, split.heap?);
    if !top.is_set(&HEAP) && known_heap(top) == Some(heap) && !needs.is_planning {
        return None;
    }
    let cell = top.cell(&HEAP);
    let reserve = needs.model.reserve().of(heap);
    let reason = match needs.ran_out(cell) {
        Some(failed) => text!("The heap ran out at {}.", failed),
        None if needs.knows_queries && split.fit != Fit::Bare => text!(
            "It leaves {} for queries, which occupy {}, and {} for the node and the collector.",
            heap.saturating_sub(reserve),
            needs.demand_on(heap).occupied,
            reserve
        ),
        None if needs.knows_queries => {
            text!("It just holds the queries' {}.", needs.demand_on(heap).occupied)
        }
        None if known_heap(top) == Some(heap) && !needs.is_planning => return None,
        None if known_heap(top) > Some(heap) && !needs.is_planning => {
            text!("What the host has left beside the regions. Describe the queries to check it.")
        }
        None => text!(
            "For the node itself, with {} for queries, which are not described.",
            heap.saturating_sub(reserve)
        ),
    };
    Some(Advice { change: top.change(&HEAP, heap), reason: text!("{}{}", reason, shortage(split)) })
}

fn region(needs: &Needs<'_>, split: &Split, position: usize) -> Option<Advice> {
    let (region, size) = (&needs.model.regions[position], split.regions[position]?);
    let data = needs.data(position);
    if region.size == Some(size) && (data.is_none() || !region.item.is_set(region.size_input)) {
        return None;
    }
    let capacity = region.pages.capacity(size).as_f64();
    let failed = needs.ran_out(region.item.cell(region.size_input));
    let reason = match (data, failed) {
        (Some(data), _) if region.is_persistent() => {
            let share = Quantity::Fraction((capacity / data.as_f64().max(1.0)).min(1.0));
            text!("It keeps {} of the busiest node's {} of data in RAM.", share, data)
        }
        (Some(data), _) => {
            let share = Quantity::Fraction(data.as_f64() / capacity);
            text!("The busiest node's {} of data fills {} of it.", data, share)
        }
        (None, Some(failed)) => text!("The region was full at {}.", failed),
        (None, None) => text!(
            "The RAM that the heap and the system leave. The data is not described: check that it \
             fits before you apply this."
        ),
    };
    let change = region.item.change(region.size_input, Some(size));
    Some(Advice { change, reason: text!("{}{}", reason, shortage(split)) })
}

fn quotas(needs: &Needs<'_>, split: &Split) -> Vec<Advice> {
    let model = &needs.model;
    let demand = needs.demand_on(split.heap.unwrap_or(WIDE_HEAP));
    let room =
        split.heap.map(|heap| rounding::finely_down(heap.saturating_sub(model.reserve().of(heap))));
    let global = quota(needs, split, Level::Global, room, room);
    let shares = demand.queries.max(FEWEST_SHARES);
    let fair_share = global.map(|global| rounding::finely_down(global / shares));
    let query =
        quota(needs, split, Level::Query, global.or(room), fair_share.filter(|_| room.is_some()));
    let advice = |(level, size): (Level, Option<Bytes>)| {
        let change = model.top.change(quota_input(level), Some(size?));
        Some(Advice { change, reason: quota_reason(needs, level, demand, size == room) })
    };
    [(Level::Global, global), (Level::Query, query)].into_iter().filter_map(advice).collect()
}

/// It stays within `ceiling` if it can. One that was off starts from `usual`.
fn quota(
    needs: &Needs<'_>,
    split: &Split,
    level: Level,
    ceiling: Option<Bytes>,
    usual: Option<Bytes>,
) -> Option<Bytes> {
    let model = &needs.model;
    let is_locked = needs.is_locked(model.top.cell(quota_input(level)));
    let now = model.quotas.at(level).filter(|_| is_locked || !needs.is_planning);
    if is_locked {
        return now;
    }
    let demand = needs.demand_on(split.heap.unwrap_or(WIDE_HEAP));
    let Some(least) = needs.quota(level, demand, split.fit.tolerated()) else {
        let within =
            ceiling.filter(|&ceiling| ceiling > Bytes::ZERO && split.heap < known_heap(model.top));
        return now.map(|now| within.map_or(now, |ceiling| now.min(ceiling)));
    };
    let comfortable = needs.quota(level, demand, Fit::Comfortable).unwrap_or(least);
    let wanted = match now {
        Some(now) if now >= least => now,
        Some(_) if level == Level::Query => comfortable,
        Some(_) => usual.unwrap_or(comfortable),
        None => usual?.max(comfortable),
    };
    Some(ceiling.map_or(wanted, |ceiling| wanted.min(ceiling)).max(least))
}

fn quota_reason(needs: &Needs<'_>, level: Level, demand: Demand, is_all_room: bool) -> Text {
    let failed = needs.ran_out(needs.model.top.cell(quota_input(level)));
    let error = failed.map(|failed| text!("It ran out at {}.", failed));
    let claim = needs.knows_queries.then(|| match level {
        Level::Query => {
            text!("The largest query reserves {}; a runaway is stopped early.", demand.largest)
        }
        Level::Global => text!("All queries together reserve {}.", demand.reserved),
    });
    let room = is_all_room.then(|| text!("This is all the heap that queries can have."));
    match [error, claim, room] {
        [None, None, None] => text!("Nothing known speaks against it."),
        sentences => Text::join(" ", sentences.into_iter().flatten()),
    }
}

/// The inputs that would let the advice say more.
fn unknowns(needs: &Needs<'_>) -> Vec<Cell> {
    let (model, top) = (&needs.model, needs.model.top);
    let mut cells = Vec::from_iter((!top.is_set(&HOST_MEMORY)).then(|| top.cell(&HOST_MEMORY)));
    if !model.has_queries {
        cells.push(Scope::TOP.item(&CLASS, 1).item(&OPERATOR, 1).cell(&ROWS.spec));
    }
    if !model.has_data() {
        cells.push(top.cell(&STORED_DATA));
    }
    let open = model.tables.iter().filter(|table| table.shape.least_packing.is_some());
    cells.extend(open.map(|table| table.item.cell(&table::LENGTHS)));
    cells
}
