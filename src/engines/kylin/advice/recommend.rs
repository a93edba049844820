//! The least change with which every application gets what it asks for: first more of what the
//! nodes have, then executors that pack better. What works is left alone.

use super::executors::Demand;
use super::reasons;
use super::trial::Trial;
use crate::advice::Draft;
use crate::engines::kylin::inputs::{
    CORES, CUBOIDS, HOST_MEMORY, LEAF_TASKS, MAXIMUM, NODE_MEMORY, NODE_VCORES, NODES, QUERY_TASKS,
    REQUIRED_CORES, SOURCE_SIZE,
};
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Finding, FixCandidate};
use crate::text;
use crate::text::Text;

/// Findings whose first fix is right whatever room there is for it.
const NEEDS: [&str; 12] = [
    "minimum_above_maximum",
    "executor_heap_too_small",
    "sparder_heap_too_small",
    "driver_heap_too_small",
    "off_heap_empty",
    "sparder_off_heap_empty",
    "overhead_thin",
    "sparder_overhead_thin",
    "task_heap_short",
    "container_outgrown",
    "query_tasks_short",
    "job_limit_reached",
];
/// A larger heap can call for more overhead in turn.
const ROUNDS_OF_NEEDS: usize = 3;

pub(super) fn recommend(draft: &mut Draft) -> Result<(), Text> {
    let start = Trial::new(draft.scenario().clone());
    let top = start.top();
    if !top.is_set(&NODES) || !top.is_set(&NODE_MEMORY) && !top.is_set(&HOST_MEMORY) {
        ask_for_unknowns(&start, draft);
        return Ok(());
    }
    let is_planning = draft.is_planning();
    let search = Search {
        start: &start,
        is_planning,
        in_full: is_planning || top.get(&FULL_SPEED) || draft.is_solving(),
        sets_limits: is_planning || !top.is_set(&NODE_MEMORY) && !top.is_set(&MAXIMUM),
    };
    let base = start.with_vcores(is_planning);
    let Some(first_offer) = base.offers(is_planning).into_iter().next() else {
        return Err(no_room(&base));
    };
    let (found, needs) = if start.model.knows_heap() || start.setup().builds == 0 {
        let (base, needs) = with_needs(base, &first_offer);
        (search.run(&base).inspect_err(|_| ask_for_more_room(&start, draft))?, needs)
    } else {
        (first_offer.with_container_limits(search.sets_limits), Vec::new())
    };
    ask_for_unknowns(&start, draft);
    reasons::explain(&start, &found, &needs, draft);
    Ok(())
}

fn ask_for_unknowns(start: &Trial, draft: &mut Draft) {
    let (top, setup) = (start.top(), start.setup());
    let has_builds = setup.builds > 0;
    // What only refines a count can wait until there is a cluster to count on.
    let has_nodes = top.is_set(&NODES);
    let is_counted = has_nodes && has_builds && setup.wanted_build().count.is_some();
    let wanted = [
        (top.cell(&NODES), true),
        (top.cell(&HOST_MEMORY), true),
        (top.cell(&CORES), !start.model.knows_cores),
        (
            top.cell(&SOURCE_SIZE),
            has_builds && !(start.model.knows_heap() && start.model.knows_overhead()),
        ),
        (top.cell(&CUBOIDS), is_counted),
        (top.cell(&LEAF_TASKS), is_counted && !top.is_set(&REQUIRED_CORES)),
        (
            top.cell(&QUERY_TASKS),
            has_nodes && setup.query_servers > 0 && setup.sparder.executors.is_none(),
        ),
    ];
    for (cell, matters) in wanted {
        if matters && start.scenario.set_value(cell).is_none() {
            draft.ask_for(cell);
        }
    }
}

/// Where nothing fits, these could still show that the nodes have more to offer.
fn ask_for_more_room(start: &Trial, draft: &mut Draft) {
    let top = start.top();
    if !top.is_set(&HOST_MEMORY) {
        draft.ask_for(top.cell(&HOST_MEMORY));
    }
    let is_guessed = !top.is_set(&CORES) && !top.is_set(&NODE_VCORES);
    if is_guessed && start.setup().yarn.scheduler.counts_vcores() {
        draft.ask_for(top.cell(&CORES));
    }
}

/// Gives what pasted errors and stated needs call for. They are judged on `offer`, where no input is missing.
fn with_needs(mut base: Trial, offer: &Trial) -> (Trial, Vec<Finding>) {
    let mut judged = offer.clone();
    let mut needs = Vec::new();
    let is_need = |it: &Finding| NEEDS.contains(&it.name) || it.is_incident;
    for _ in 0..ROUNDS_OF_NEEDS {
        let before = needs.len();
        for finding in judged.scenario.evaluate().findings.into_iter().filter(is_need) {
            if let Some(FixCandidate::Set(changes)) = finding.candidates.first()
                && let Some(changed) = base.with_all(changes)
                && changed.scenario != base.scenario
            {
                base = changed;
                judged = judged.with(changes);
                needs.push(finding);
            }
        }
        if needs.len() == before {
            break;
        }
    }
    (base, needs)
}

struct Search<'a> {
    start: &'a Trial,
    is_planning: bool,
    /// Whether builds get all that Kylin's rules want, and not only what there is room for.
    in_full: bool,
    /// Whether the limits on a container are set even where their defaults would do.
    sets_limits: bool,
}

impl Search<'_> {
    fn run(&self, base: &Trial) -> Result<Trial, Text> {
        let base = if self.in_full { base.clone() } else { base.with_cores_to_go_round() };
        let usual = Demand::of(&base, self.in_full);
        let last_resort = Demand::halved(&base).filter(|_| !self.in_full);
        let is_automatic = base.setup().wanted_build().count.is_some();
        let first = (!is_automatic || base.has_cores_for(usual)).then_some(usual);
        let found =
            first.into_iter().chain(last_resort).find_map(|demand| self.meet(&base, demand));
        found.ok_or_else(|| self.obstacle(&base, last_resort.unwrap_or(usual)))
    }

    fn meet(&self, base: &Trial, demand: Demand) -> Option<Trial> {
        let shapes = if self.is_planning { vec![base.clone()] } else { base.shapes() };
        shapes.iter().find_map(|shape| {
            let offers = shape.offers(self.is_planning);
            let mut suitable = offers.iter().filter(|offer| offer.is_wide_enough(base));
            suitable.find_map(|offer| self.complete(offer, demand))
        })
    }

    fn complete(&self, offer: &Trial, demand: Demand) -> Option<Trial> {
        let placed = if self.is_planning { offer.clone() } else { offer.with_sparder_on_nodes() };
        let admitted = placed.with_container_limits(self.sets_limits);
        // Only at full speed does a count that Kylin lowers by itself show as a miss.
        let is_fixed = self.is_planning && !offer.top().get(&FULL_SPEED);
        let counted = admitted.with_count(demand, is_fixed)?;
        let mut found = counted.with_master_share()?;
        if found.setup().yarn.maximum.memory != self.start.setup().yarn.maximum.memory {
            found = found.with_room_for_retries();
        }
        (!self.start.scenario.loses_ground_in(&found.scenario)).then_some(found)
    }

    fn obstacle(&self, base: &Trial, demand: Demand) -> Text {
        let offers = base.offers(self.is_planning);
        let roomiest = offers.iter().rev().max_by_key(|offer| offer.setup().yarn.total().memory);
        let Some(offer) = roomiest else { return no_room(base) };
        let nearest = offer.with_container_limits(true).at_its_least(demand);
        let report = nearest.scenario.evaluate();
        let predicted = report.findings.iter().find(|finding| !finding.is_incident);
        let why = predicted.map(|finding| finding.message.clone()).unwrap_or_default();
        if self.is_planning {
            return why;
        }
        text!(
            "With {} a node for YARN, the work needs more than there is. {} Add memory or nodes, \
             or choose fewer executors, builds or query servers: advice does not shrink the work.",
            nearest.setup().yarn.nodes[0].size.memory,
            why
        )
    }
}

fn no_room(trial: &Trial) -> Text {
    let host = &trial.setup().host;
    text!(
        "A node of {} has no room for YARN beside the system's {} and the Kylin server's {}. Add \
         memory, or give Kylin a machine of its own.",
        host.memory.unwrap_or_default(),
        host.system,
        host.server_heap
    )
}
