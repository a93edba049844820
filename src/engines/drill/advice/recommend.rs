//! A whole set of settings from the hardware and the workload.

use crate::advice::{Advice, Draft};
use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::{FLOOR, MAX_PER_NODE, PERCENT, RESERVE_RATIO};
use crate::engines::drill::inputs::{CODE_CACHE, DIRECT, HEAP, PROCESS_CAP};
use crate::engines::drill::model::Model;
use crate::engines::drill::report::allotment::{self, SlotPlan};
use crate::engines::drill::rules::process::split_of_host;
use crate::engines::drill::rules::queues::{Queue, Queues};
use crate::quantity::{Bytes, Quantity::Fraction};
use crate::sheet::{Change, Severity};
use crate::text;
use crate::text::Text;

/// The least floor that still suits sorts and two-phase aggregates.
const FLOOR_WITHOUT_JOINS: Bytes = Bytes::mib(20);

pub fn recommend(draft: &mut Draft) -> Result<(), Text> {
    let step = |draft: &mut Draft, advise: fn(&Model<'_>) -> Vec<Advice>| {
        let advice = advise(&Model::read(draft.scenario().top()));
        draft.take(advice);
    };
    step(draft, split_memory);
    step(draft, start_from_defaults);
    draft.mend(Severity::Refusal);
    step(draft, lower_floor_if_needed);
    let model = Model::read(draft.scenario().top());
    let sized = if model.has_queues() { size_queues(&model) } else { size_budgets(&model) }?;
    draft.take(sized);
    Ok(())
}

fn because(changes: impl IntoIterator<Item = Change>, reason: &Text) -> Vec<Advice> {
    changes.into_iter().map(|change| Advice { change, reason: reason.clone() }).collect()
}

fn split_memory(model: &Model<'_>) -> Vec<Advice> {
    let (top, Some(host)) = (model.top, model.host) else { return Vec::new() };
    let split = split_of_host(host);
    let for_system = host.saturating_sub(split.total());
    let no_cap = (model.cap != Cap::Unset).then(|| top.change(&PROCESS_CAP, "".into()));
    [
        because(
            [top.change(&DIRECT, Some(split.direct))],
            &text!(
                "What {} of RAM leaves after heap, code cache and {} for the operating system.",
                host,
                for_system
            ),
        ),
        because(
            [top.change(&HEAP, Some(split.heap))],
            &text!("What Drill's start script gives a Drillbit of this size."),
        ),
        because(
            [top.change(&CODE_CACHE, Some(split.code_cache))],
            &text!("What Drill's start script gives a Drillbit of this size."),
        ),
        because(no_cap, &text!("With all three sizes set, a cap adds nothing.")),
    ]
    .concat()
}

fn start_from_defaults(model: &Model<'_>) -> Vec<Advice> {
    let reset = |option: &'static OptionSpec, reason: Text| {
        let sessions = model.classes().map(|class| class.values.cell(option));
        because(sessions.chain([option.system_cell()]).map(|cell| option.reset(cell)), &reason)
    };
    [
        reset(&MAX_PER_NODE.spec, text!("Memory allows the automatic number of threads.")),
        reset(&FLOOR.spec, text!("Drill's default, which is enough for a hash join to spill.")),
    ]
    .concat()
}

fn lower_floor_if_needed(model: &Model<'_>) -> Vec<Advice> {
    let has_joins = model
        .classes()
        .any(|class| class.query.operators.hash_joins + class.query.operators.set_operations > 0);
    let is_needed = !model.has_queues() && !has_joins && allotment::affordable_width(model) == 0;
    because(
        is_needed.then(|| FLOOR.set(FLOOR_WITHOUT_JOINS)),
        &text!("Memory is short, and without joins this is enough to spill."),
    )
}

fn size_budgets(model: &Model<'_>) -> Result<Vec<Advice>, Text> {
    let (workload, width) = (&model.workload, allotment::affordable_width(model));
    if width == 0 {
        return Err(shortfall(model));
    }
    let (unmanaged, concurrency) = (Fraction(workload.unmanaged_share), workload.concurrency());
    let changes = allotment::set_budgets(model, &allotment::budgets(model), model.process.direct);
    let explained = changes.into_iter().map(|change| {
        let reason = match workload.queries.len() {
            _ if !change.cell.input.key.ends_with(PERCENT.spec.name()) => {
                text!("Drill takes the greater of the two, so this must match the share.")
            }
            1 => text!("(1 − {}) ÷ {} at once.", unmanaged, concurrency.max(1)),
            _ => text!(
                "The classes share {} in proportion to what their operators need.",
                workload.managed()
            ),
        };
        Advice { change, reason }
    });
    Ok(explained.chain(narrow(model, width)).collect())
}

fn shortfall(model: &Model<'_>) -> Text {
    let (workload, least) = (&model.workload, allotment::least_demand(model));
    let cure = match workload.direct_memory_for(least) {
        Some(direct) => text!("It takes {} of direct memory, or queues to make some wait.", direct),
        None => text!(
            "No direct memory is enough with an unmanaged share of {}.",
            Fraction(workload.unmanaged_share)
        ),
    };
    text!(
        "Even on one thread each, {} at once would need {} on a node, and {} is there for \
         budgets. {}",
        workload.concurrency(),
        least,
        workload.managed(),
        cure
    )
}

fn size_queues(model: &Model<'_>) -> Result<Vec<Advice>, Text> {
    let unmanaged = model.workload.unmanaged_share;
    let available = Queues { reserve_ratio: unmanaged, ..model.queues }.available();
    let plan = SlotPlan::new(model, available);
    if plan.width == 0 {
        return Err(text!(
            "{} for budgets cannot hold even one small and one large query. Add direct memory.",
            available
        ));
    }
    let slots = |queue: Queue, slots: u64| match model.workload.arrivals(queue) {
        0 => text!("No query is {}, but Drill needs one slot.", queue.name()),
        arrivals if arrivals > slots => {
            text!("As many as memory holds; the other {} wait.", arrivals - slots)
        }
        _ => text!("One for each {} query at once.", queue.name()),
    };
    let reasons = [
        slots(Queue::Small, plan.small),
        slots(Queue::Large, plan.large),
        text!("In proportion to what the operators of large and small queries need."),
    ];
    let sized =
        plan.changes().into_iter().zip(reasons).map(|(change, reason)| Advice { change, reason });
    let reserve = because(
        [RESERVE_RATIO.set(unmanaged)],
        &text!("The unmanaged share, for scans and exchanges."),
    );
    Ok(sized.chain(reserve).chain(narrow(model, plan.width)).collect())
}

fn narrow(model: &Model<'_>, width: u64) -> Vec<Advice> {
    because(
        allotment::narrow_to(model, width),
        &text!("With more threads, the operators' floors and needs would outgrow the budget."),
    )
}
