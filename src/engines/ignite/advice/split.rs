//! Splits a host's RAM between the heap and the data regions, taking as little as it can from
//! what the user has.

use super::needs::{Fit, LARGEST_USUAL_HEAP, Needs};
use crate::engines::ignite::inputs::{HEAP, HOST_MEMORY, OS_RESERVE};
use crate::engines::ignite::model::{Region, known_heap};
use crate::engines::ignite::rules::region::WORKABLE;
use crate::engines::ignite::rules::{host, rounding};
use crate::quantity::Bytes;
use crate::sheet::outlook::FULL_SPEED;

const SMALLEST_HEAP: Bytes = Bytes::mib(64);

/// What the system keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    AsIgniteAsks,
    /// Less than that on a very large host.
    Ample,
    Little,
    Nothing,
}

/// Which settings may be lowered.
#[derive(Clone, Copy, PartialEq)]
pub enum Cuts {
    None,
    WhatIsSpare,
    /// Also regions whose data is not known.
    Blind,
}

const WITHOUT_WARNING: [(Fit, Kept); 5] = [
    (Fit::Comfortable, Kept::AsIgniteAsks),
    (Fit::Tight, Kept::AsIgniteAsks),
    (Fit::Narrow, Kept::AsIgniteAsks),
    (Fit::Tight, Kept::Ample),
    (Fit::Narrow, Kept::Ample),
];
/// The first of those leave no finding at all.
const AT_FULL_SPEED: usize = 2;
const CROWDED: [(Fit, Kept); 3] =
    [(Fit::Narrow, Kept::Little), (Fit::Bare, Kept::Little), (Fit::Bare, Kept::Nothing)];

pub struct Split {
    pub fit: Fit,
    pub kept: Kept,
    /// `None` when nothing known justifies a value, as for a region.
    pub heap: Option<Bytes>,
    pub regions: Vec<Option<Bytes>>,
}

/// A setting that can have any size from `least` to `most`.
#[derive(Clone, Copy)]
struct Range {
    least: Bytes,
    most: Bytes,
}

impl Range {
    fn exactly(size: Bytes) -> Self {
        Self { least: size, most: size }
    }
}

/// The error is the least RAM that any attempt asked for, unless locks ruled them all out.
pub fn find(needs: &Needs<'_>) -> Result<Split, Option<Bytes>> {
    let is_full_speed = needs.model.top.get(&FULL_SPEED);
    let clean = if is_full_speed { &WITHOUT_WARNING[..AT_FULL_SPEED] } else { &WITHOUT_WARNING };
    let crowded = if is_full_speed { &[][..] } else { &CROWDED };
    let rounds = [
        (clean, Cuts::None, true),
        (clean, Cuts::WhatIsSpare, !needs.is_planning),
        (clean, Cuts::Blind, !needs.is_planning && is_overfull(needs) && !is_small(needs)),
        (crowded, Cuts::None, true),
        (crowded, Cuts::WhatIsSpare, !needs.is_planning),
        (crowded, Cuts::Blind, !needs.is_planning),
    ];
    let mut least_ram = None;
    for (attempts, cuts, _) in rounds.into_iter().filter(|&(_, _, applies)| applies) {
        for &(fit, kept) in attempts {
            match (Attempt { needs, fit, kept, cuts }).split() {
                Ok(split) => return Ok(split),
                Err(ram) => least_ram = ram.into_iter().chain(least_ram).min(),
            }
        }
    }
    Err(least_ram)
}

/// Ignite's 4 GiB would idle half of the RAM, which is not worth a blind cut.
fn is_small(needs: &Needs<'_>) -> bool {
    needs.model.top.get(&HOST_MEMORY).is_some_and(|host| host::usual_os_reserve(host) * 2 >= host)
}

fn is_overfull(needs: &Needs<'_>) -> bool {
    let model = &needs.model;
    let host = model.top.get(&HOST_MEMORY);
    let process = model.budget().map(host::Budget::resident);
    process.zip(host).is_some_and(|(process, host)| process > host)
}

struct Attempt<'n, 'a> {
    needs: &'n Needs<'a>,
    fit: Fit,
    kept: Kept,
    cuts: Cuts,
}

impl Attempt<'_, '_> {
    fn split(&self) -> Result<Split, Option<Bytes>> {
        let Self { needs, fit, kept, .. } = *self;
        let model = &needs.model;
        let host = model.top.get(&HOST_MEMORY);
        let heap = self.heap(host)?;
        let regions = (0..model.regions.len()).map(|position| self.region(position));
        let regions = regions.collect::<Result<Vec<_>, _>>()?;
        let Some(host) = host else {
            let regions = regions.iter().map(|range| Some((*range)?.least)).collect();
            return Ok(Split { fit, kept, heap: heap.map(|heap| heap.least), regions });
        };

        // A heap that is not known is most likely the JVM's default.
        let least_heap = heap.map_or(host / 4, |heap| heap.least);
        let with_buffer = |(region, range): (&Region<'_>, &Option<Range>)| {
            range.map_or(Bytes::ZERO, |range| range.least + region.buffer_at(range.least))
        };
        let off_heap: Bytes = model.regions.iter().zip(&regions).map(with_buffer).sum();
        let ram = least_heap
            + off_heap
            + host::system_regions(model.is_persistent())
            + self.reserve(host);
        if ram > host {
            return Err(Some(ram));
        }
        let spare = host.saturating_sub(ram);
        let heap = heap.map(|range| self.widest_heap(range, spare));
        let spare = spare.saturating_sub(heap.unwrap_or_default().saturating_sub(least_heap));
        Ok(Split { fit, kept, heap, regions: self.share_out(&regions, spare) })
    }

    fn reserve(&self, host: Bytes) -> Bytes {
        let model = &self.needs.model;
        let given = model.top.get(&OS_RESERVE);
        let jvm = host::jvm_itself(model.is_persistent());
        jvm.max(match self.kept {
            Kept::AsIgniteAsks => given.unwrap_or(host::usual_os_reserve(host)),
            Kept::Ample => given.unwrap_or(host::least_os_reserve(host)),
            Kept::Little => jvm + host / 16,
            Kept::Nothing => Bytes::ZERO,
        })
    }

    /// Ignite needs heap for more than queries, so a light workload does not get a tiny one.
    fn usual_heap(&self, host: Bytes) -> Bytes {
        let (share, most) = match self.fit {
            Fit::Comfortable if self.needs.model.has_data() => (8, Bytes::gib(16)),
            Fit::Comfortable => (4, LARGEST_USUAL_HEAP),
            Fit::Tight | Fit::Narrow => (16, Bytes::gib(8)),
            Fit::Bare => return SMALLEST_HEAP,
        };
        rounding::finely_down(host / share).clamp(Bytes::gib(1), most)
    }

    fn heap(&self, host: Option<Bytes>) -> Result<Option<Range>, Option<Bytes>> {
        let Self { needs, fit, .. } = *self;
        let top = needs.model.top;
        let is_locked = needs.is_locked(top.cell(&HEAP));
        let now = known_heap(top).filter(|_| is_locked || !needs.is_planning);
        let Some(now) = now else {
            let has_data = (0..needs.model.regions.len()).any(|it| needs.data(it).is_some());
            let is_justified = !is_locked && (needs.is_planning || needs.knows_queries || has_data);
            let usual = host.filter(|_| is_justified).map(|host| self.usual_heap(host));
            return Ok(usual.map(|usual| Range::exactly(needs.heap_from(usual, fit))));
        };
        let will_do = needs.heap_from(now, fit.tolerated()) == now;
        if !will_do {
            return if is_locked {
                Err(None)
            } else {
                Ok(Some(Range::exactly(needs.heap_from(now, fit))))
            };
        }
        let floor = match host.filter(|_| self.cuts != Cuts::None && !is_locked) {
            Some(host) if needs.knows_queries => self.usual_heap(host),
            Some(host) if is_overfull(needs) => rounding::finely_down(host / 4).max(SMALLEST_HEAP),
            _ => now,
        };
        let least = needs.heap_from(floor.min(now), fit).min(now);
        // A blind cut leaves the regions all that it can.
        Ok(Some(Range { least, most: if self.cuts == Cuts::Blind { least } else { now } }))
    }

    fn widest_heap(&self, range: Range, spare: Bytes) -> Bytes {
        let widest = match range.least + spare {
            most if most >= range.most => range.most,
            most => rounding::finely_down(most).max(range.least),
        };
        let will_do = self.needs.heap_from(widest, self.fit.tolerated()) == widest;
        if will_do { widest } else { range.least }
    }

    fn region(&self, position: usize) -> Result<Option<Range>, Option<Bytes>> {
        let Self { needs, fit, .. } = *self;
        let region = &needs.model.regions[position];
        let is_locked = needs.is_locked(region.item.cell(region.size_input));
        let Some(wanted) = needs.region(position, fit) else {
            let may_cut = self.cuts == Cuts::Blind && !is_locked;
            let range = |now: Bytes| Range {
                least: if may_cut { now.min(WORKABLE) } else { now },
                most: now,
            };
            return Ok(region.size.map(range));
        };
        let tolerated = needs.region(position, fit.tolerated()).unwrap_or(wanted);
        let best = needs.region_at_best(position, fit.tolerated());
        let now = region.size.filter(|_| is_locked || !needs.is_planning);
        // Any size that holds the data will do, even one below what advice would write.
        let will_do = now >= Some(tolerated)
            || now >= best
                && !region.is_persistent()
                && needs.ran_out(region.item.cell(region.size_input)).is_none();
        let Some(now) = now.filter(|_| will_do) else {
            let takes_spare =
                best.is_some() && self.kept != Kept::Little && self.kept != Kept::Nothing;
            let most = if takes_spare { Bytes::LIMIT } else { wanted };
            let is_optional = region.is_persistent() && region.size.is_none();
            return if is_locked {
                Err(None)
            } else {
                Ok((!is_optional).then_some(Range { least: wanted, most }))
            };
        };
        let may_cut = self.cuts != Cuts::None && !is_locked && best.is_some();
        let could_use_more = Some(now) < best && !is_locked && self.kept == Kept::AsIgniteAsks;
        Ok(Some(Range {
            least: if may_cut { wanted.min(now) } else { now },
            most: if could_use_more { Bytes::LIMIT } else { now },
        }))
    }

    /// Each region that can grow gets a part of the spare RAM, by its data or else its size.
    fn share_out(&self, ranges: &[Option<Range>], spare: Bytes) -> Vec<Option<Bytes>> {
        let weight = |position: usize| match ranges[position] {
            Some(range) if range.most > range.least => {
                self.needs.data(position).unwrap_or(range.most).as_f64().max(1.0)
            }
            _ => 0.0,
        };
        let all: f64 = (0..ranges.len()).map(weight).sum();
        let size = |(position, region): (usize, &Region<'_>)| {
            let Range { least, most } = ranges[position]?;
            let with_part =
                least + Bytes((spare.as_f64() * weight(position) / all.max(1.0)) as u128);
            let larger_buffer = region.buffer_at(with_part).saturating_sub(region.buffer_at(least));
            let size = with_part.saturating_sub(larger_buffer);
            Some(if size >= most { most } else { rounding::finely_down(size).max(least) })
        };
        self.needs.model.regions.iter().enumerate().map(size).collect()
    }
}
