//! Searches the sizes of a cluster. More nodes mostly help, but they can also do harm, as when
//! connections multiply, so the sizes that work may be a narrow stretch.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::advice::Draft;
use crate::sheet::Cell;
use crate::text::Text;
use crate::{bisect, text};

/// A size that shows what more nodes do not cure, without being absurd.
const LARGE_CLUSTER: u64 = 1000;
const MOST_GAPS: usize = 3;

pub(super) enum Miss {
    Unknown(Vec<Cell>),
    Unfit(Text),
}

struct Tries<'a> {
    draft_at: &'a dyn Fn(u64) -> Result<Draft, Miss>,
    passes: BTreeMap<u64, Draft>,
    failures: BTreeMap<u64, Text>,
    missing: Option<Vec<Cell>>,
}

/// Sizes are counted in steps of `step` nodes.
pub(super) fn fewest(
    sizes: RangeInclusive<u64>,
    guess: u64,
    step: u64,
    draft_at: &dyn Fn(u64) -> Result<Draft, Miss>,
) -> Result<(u64, Draft), Miss> {
    let mut tries =
        Tries { draft_at, passes: BTreeMap::new(), failures: BTreeMap::new(), missing: None };
    let (first, last) = sizes.into_inner();
    let passing = bisect::least(guess, last, |size| tries.passes(size))
        .or_else(|| bisect::least(first, guess, |size| tries.passes(size)))
        .or_else(|| tries.look_between_failures());
    if let Some(passing) = passing {
        bisect::most_near(0, passing - first, |fewer| tries.passes(passing - fewer));
    }
    let smallest = tries.passes.pop_first();
    smallest.ok_or_else(|| {
        tries.missing.take().map_or_else(|| Miss::Unfit(tries.why_not(step)), Miss::Unknown)
    })
}

impl Tries<'_> {
    fn passes(&mut self, size: u64) -> bool {
        let is_known = self.passes.contains_key(&size) || self.failures.contains_key(&size);
        if !is_known && self.missing.is_none() {
            match (self.draft_at)(size) {
                Ok(draft) => drop(self.passes.insert(size, draft)),
                Err(Miss::Unfit(why)) => drop(self.failures.insert(size, why)),
                Err(Miss::Unknown(cells)) => self.missing = Some(cells),
            }
        }
        self.passes.contains_key(&size)
    }

    /// Each two neighbours among the sizes tried that fail for different reasons, smallest first.
    fn turns(&self) -> Vec<(u64, u64)> {
        let pairs = self.failures.iter().zip(self.failures.iter().skip(1));
        let turns = pairs.filter(|((_, one), (_, next))| !one.is_worded_like(next));
        turns.map(|((&smaller, _), (&larger, _))| (smaller, larger)).collect()
    }

    fn look_between_failures(&mut self) -> Option<u64> {
        self.turns().into_iter().take(MOST_GAPS).find_map(|(smaller, larger)| {
            let obstacle = self.failures[&smaller].clone();
            bisect::edge(larger, smaller, |size| {
                self.passes(size)
                    || self.failures.get(&size).is_none_or(|why| !why.is_worded_like(&obstacle))
            });
            self.passes.keys().next().copied()
        })
    }

    fn why_not(&self, step: u64) -> Text {
        let at = |size: u64| text!("{} nodes: {}", size * step, self.failures[&size].clone());
        let large = self.failures.keys().min_by_key(|&size| (size * step).abs_diff(LARGE_CLUSTER));
        match (self.turns().last(), large) {
            (Some(&(smaller, larger)), _) => text!("With {} With {}", at(smaller), at(larger)),
            (None, Some(&large)) => text!("Even with {}", at(large)),
            (None, None) => text!("No cluster is large enough to lose so many nodes."),
        }
    }
}
