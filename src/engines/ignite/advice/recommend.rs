//! Both quotas and the heap, from the hardware and the workload.

use crate::advice::Draft;
use crate::engines::ignite::inputs::*;
use crate::engines::ignite::model::Model;
use crate::engines::ignite::rules::host::SMALLEST_REGION;
use crate::engines::ignite::rules::quota::BLOCK;
use crate::quantity::Bytes;

use crate::text;
use crate::text::Text;

const MIB: Bytes = Bytes::mib(1);
const GIB: Bytes = Bytes::gib(1);
/// A round size at which references are still compressed.
const LARGEST_USUAL_HEAP: Bytes = Bytes::gib(31);

/// How much room a plan leaves. They are tried in this order.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// The heap can hold all that the global quota admits.
    Comfortable,
    /// The heap holds the rows and its reserve, but the quota admits more.
    Tight,
    /// The heap holds the rows and no more.
    Bare,
}

pub fn recommend(draft: &mut Draft) -> Result<(), Text> {
    let mut obstacle = Text::default();
    for fit in [Fit::Comfortable, Fit::Tight, Fit::Bare] {
        let mut plan = Plan(draft.clone());
        plan.avoid_failures();
        plan.size_regions(fit);
        plan.size_heap(fit);
        plan.size_quotas();

        let report = plan.0.scenario().evaluate();
        let crowds_host = report.findings.iter().any(|finding| finding.name == "host_close");
        if report.fits() && (fit == Fit::Bare || !crowds_host) {
            *draft = plan.0;
            return Ok(());
        }
        obstacle = report.verdict().reason;
    }
    Err(text!(
        "Even with the least memory that the queries need, {} Use larger hosts, spread the rows \
         over more nodes, run fewer queries at once or unlock a setting.",
        obstacle
    ))
}

struct Plan(Draft);

impl Plan {
    fn node(&self) -> Model<'_> {
        Model::read(self.0.scenario().top())
    }

    /// Deals with what no size can cure.
    fn avoid_failures(&mut self) {
        let before = self.0.scenario().clone();
        let (node, top) = (Model::read(before.top()), before.top());
        let operators = node.running().flat_map(|class| class.each_operator());
        for (item, _) in
            operators.filter(|(_, operator)| node.runs_calcite() && operator.fails_when_sized())
        {
            self.0.set(
                item.change(&SINGLE_PHASE, true),
                text!("In two phases, this aggregate fails under any quota."),
            );
        }
        for finding in before.evaluate().findings {
            match finding.name {
                "alignment_refused" => self
                    .0
                    .set(top.change(&OBJECT_ALIGNMENT, None), text!("It must be a power of two.")),
                "compact_headers_refused" => self.0.set(
                    top.change(&COMPACT_HEADERS, false),
                    text!("This Java does not have them."),
                ),
                _ => {}
            }
        }
    }

    fn size_regions(&mut self, fit: Fit) {
        let top = self.0.scenario().top();
        let Some(data) = top.get(&STORED_DATA) else { return };
        let (size, reason) = match fit {
            _ if top.get(&PERSISTENCE) && fit == Fit::Comfortable => return,
            Fit::Comfortable => {
                (with_margin(data), text!("{} of data, and a quarter more to grow.", data))
            }
            _ if top.get(&PERSISTENCE) => (
                self.node().data_regions().map_or(data, |regions| regions.min(data)),
                text!("No more than the {} of data, to leave room for the heap.", data),
            ),
            _ => (data, text!("The {} of data; the host has no room for more.", data)),
        };
        self.0.set(top.change(&DATA_REGIONS, Some(size.max(SMALLEST_REGION))), reason);
    }

    /// The heap decides the layout, which decides the heap: start small and grow until it holds.
    fn size_heap(&mut self, fit: Fit) {
        let mut heap = self.usual_heap(fit);
        loop {
            let change = self.0.scenario().top().change(&HEAP, heap);
            let Ok(trial) = self.0.scenario().with(std::slice::from_ref(&change)) else { return };
            let (needed, reason) = heap_needed(&Model::read(trial.top()), fit);
            if needed <= heap {
                return self.0.set(change, reason);
            }
            heap = needed;
        }
    }

    /// Ignite needs heap for more than queries, so a light workload does not get a tiny one.
    fn usual_heap(&self, fit: Fit) -> Bytes {
        let node = self.node();
        match (node.top.get(&HOST_MEMORY), node.budget()) {
            _ if fit != Fit::Comfortable => Bytes::mib(64),
            (Some(host), Some(budget)) => {
                let left = host.saturating_sub(budget.off_heap() + budget.os_reserve);
                (host / 4).min(left).down_to_multiple(GIB).clamp(GIB, LARGEST_USUAL_HEAP)
            }
            _ => node.jvm.heap.up_to_multiple(MIB),
        }
    }

    fn size_quotas(&mut self) {
        let before = self.0.scenario().clone();
        let (node, top) = (Model::read(before.top()), before.top());
        if !node.runs_calcite() {
            return;
        }
        let (largest, room) = (node.largest_query(), node.heap_room().down_to_multiple(MIB));
        let needed = node.demand().max(largest).max(BLOCK);
        let (global, reason) = if room >= needed {
            (
                room,
                text!(
                    "All of the heap that queries can have; together they reserve {}.",
                    node.demand()
                ),
            )
        } else {
            (
                needed,
                text!(
                    "What the queries reserve together, although the heap could fill before this \
                     is reached."
                ),
            )
        };
        self.0.set(top.change(&GLOBAL_QUOTA, Some(global)), reason);
        self.0.set(
            top.change(&QUERY_QUOTA, Some(with_margin(largest).min(global))),
            text!(
                "The largest query reserves {}; up to a quarter more lets it grow, and stops a \
                 runaway early.",
                largest
            ),
        );
    }
}

fn heap_needed(node: &Model<'_>, fit: Fit) -> (Bytes, Text) {
    let (occupied, reserve) = (node.occupied(), node.heap_reserve());
    match fit {
        Fit::Comfortable => {
            let charged = if node.runs_calcite() {
                node.demand().max(node.largest_query())
            } else {
                Bytes::ZERO
            };
            let room = with_margin(charged.max(occupied));
            let step = if node.jvm.heap >= node.heap_with_room(room, MIB) { MIB } else { GIB };
            let reason = text!(
                "Room for {} of queries, a quarter more than they need, beside {} for everything \
                 else.",
                room,
                reserve
            );
            (node.heap_with_room(room, step), reason)
        }
        Fit::Tight => (
            node.heap_with_room(occupied, Bytes::mib(64)),
            text!(
                "Room for the {} that the rows occupy, beside {} for everything else; the host \
                 allows no margin.",
                occupied,
                reserve
            ),
        ),
        Fit::Bare => {
            let (host, off_heap) =
                (node.top.get(&HOST_MEMORY), node.budget().map(|budget| budget.off_heap()));
            let left = host.unwrap_or_default().saturating_sub(off_heap.unwrap_or_default());
            let heap = node.heap_with_room(occupied, MIB).min(left.down_to_multiple(MIB));
            let reason = text!(
                "As near as the host allows to what {} of rows need. A larger host would be safer.",
                occupied
            );
            (heap.max(occupied.up_to_multiple(MIB)), reason)
        }
    }
}

fn with_margin(size: Bytes) -> Bytes {
    (size + size / 4).up_to_multiple(MIB).max(MIB)
}
