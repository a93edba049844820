//! Why each option has its recommended value, in the numbers that it leads to.

use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::{
    BLOCK_SIZE, FIXED, FLOOR, LARGE_SLOTS, MAX_PER_NODE, MEMORY_RATIO, PERCENT, QUEUES,
    RESERVE_RATIO, SMALL_SLOTS, THRESHOLD, TIMEOUT,
};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::allotment::fair_budgets;
use crate::engines::drill::rules::query::Query;
use crate::engines::drill::rules::queues::Queue;
use crate::engines::drill::rules::spread::Spread;
use crate::engines::drill::rules::workload::Workload;
use crate::quantity::{Bytes, Quantity::Fraction};
use crate::sheet::Change;
use crate::text;
use crate::text::Text;

pub fn of(change: &Change, model: &Model<'_>, allotted: &Workload) -> Text {
    let is = |option: &OptionSpec| sets(change, option);
    if is(&PERCENT.spec) || is(&FIXED.spec) {
        budget(change, model, allotted)
    } else if is(&MAX_PER_NODE.spec) {
        width(model, allotted)
    } else if is(&FLOOR.spec) {
        text!("Memory is short, and these operators can spill within this.")
    } else if is(&BLOCK_SIZE.spec) {
        text!("Memory is short, and each writing thread holds one block.")
    } else if is(&QUEUES.spec) {
        text!(
            "Only queues keep to {} at once. They need ZooKeeper, so an embedded Drillbit has none.",
            allotted.all_running()
        )
    } else if is(&SMALL_SLOTS.spec) {
        slots(Queue::Small, allotted)
    } else if is(&LARGE_SLOTS.spec) {
        slots(Queue::Large, allotted)
    } else if is(&MEMORY_RATIO.spec) && allotted.arrivals(Queue::Large) == 0 {
        text!("The idle large slot then takes no more than a small one.")
    } else if is(&MEMORY_RATIO.spec) {
        text!("In proportion to what the operators of large and small queries need.")
    } else if is(&RESERVE_RATIO.spec) {
        text!("The slots share {}, and the rest is for scans and exchanges.", allotted.managed())
    } else if is(&THRESHOLD.spec) {
        text!("The queries' costs are not given, so all of them share the small slots.")
    } else if is(&TIMEOUT.spec) {
        text!("Five minutes for each turn, so that a query does not fail while it waits.")
    } else {
        tied_observation()
    }
}

pub fn tied_observation() -> Text {
    text!("Nothing to set in Drill: it records the threads that the given peak was seen with.")
}

pub fn documented_share(change: &Change, workload: &Workload) -> Text {
    if sets(change, &PERCENT.spec) {
        let kept = Fraction(workload.unmanaged_share);
        text!("(1 − {}) ÷ {} at once.", kept, workload.concurrency().max(1))
    } else {
        text!("Drill takes the greater of the two, so this must match the share.")
    }
}

fn sets(change: &Change, option: &OptionSpec) -> bool {
    [&option.system, &option.session].contains(&change.cell.input)
}

fn budget(change: &Change, model: &Model<'_>, allotted: &Workload) -> Text {
    let has_own = |position: usize| {
        let class = model.classes().nth(position);
        class.is_some_and(|class| class.item.scope == change.cell.scope)
    };
    let is_given = |query: &Query| {
        [
            PERCENT.set(query.class.options.percent_per_query),
            FIXED.set(query.class.options.max_query_memory),
        ]
        .iter()
        .any(|own| own.value == change.value)
    };
    let queries = &allotted.queries;
    let position = (0..queries.len()).find(|&it| has_own(it));
    let query = &queries[position.or_else(|| queries.iter().position(is_given)).unwrap_or(0)];
    let fair = fair_budgets(allotted, 1.0)[0];
    let is_documented =
        queries.len() == 1 && fair.as_f64() / query.budget.as_f64() < 1.001 && query.budget <= fair;
    if is_documented || sets(change, &FIXED.spec) {
        return documented_share(change, allotted);
    }
    let effect = match Spread::of(query) {
        Some(spread) if spread.spilled == 0.0 => "so nothing spills",
        Some(_) => "the most that the node has room for",
        None => "which leaves room for scans and exchanges",
    };
    text!(
        "A budget of {} gives each operator {}, {}.",
        query.budget,
        query.operator_limit(),
        effect
    )
}

fn width(model: &Model<'_>, allotted: &Workload) -> Text {
    let most = Bytes(allotted.usage.most() as u128);
    let caveat = if model.is_measured() {
        ""
    } else {
        " That allows for wide rows; a profile may allow more."
    };
    text!(
        "Each thread has buffers and operators of its own. With this many, the queries use up to \
         {} of {}.{}",
        most,
        allotted.cluster.direct,
        caveat
    )
}

fn slots(queue: Queue, allotted: &Workload) -> Text {
    let slots = allotted.cluster.queues.map_or(0, |queues| queues.slots(queue));
    match allotted.arrivals(queue) {
        0 => text!("No query is {}, but Drill needs one slot.", queue.name()),
        arrivals if arrivals > slots => {
            text!("As many as memory and cores hold; the other {} wait.", arrivals - slots)
        }
        _ => text!("One for each {} query at once.", queue.name()),
    }
}
