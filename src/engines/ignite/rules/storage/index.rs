//! A sorted index: its inline size and its pages (`InlineIndexTree`).

use super::lists::Values;
use super::record::Field;
use super::tree::Tree;
use crate::engines::ignite::rules::columns::Type;

const USUAL_MOST_INLINE: u64 = 64;
const MOST_INLINE: u64 = 2048;
const UNDECLARED_INLINE: u64 = 10;
const LINK: u64 = 8;
/// Later columns hardly decide where a row goes.
const DECIDING_COLUMNS: usize = 5;

#[derive(Clone)]
pub struct Index {
    pub name: String,
    pub inline_size: u64,
    /// What the longest of the usual values need.
    pub useful_inline_size: u64,
    /// Each column's share of nulls, and its other values.
    order: Vec<(f64, Values)>,
}

impl Index {
    /// `columns` are the index's own and then the key's, each with whether it is `DESC`.
    pub fn new(name: String, columns: &[(&Field, bool)], given: Option<u64>) -> Self {
        let inlined = || columns.iter().map(|it| it.0).take_while(|it| it.of != Type::Decimal);
        let declared: u64 = inlined().map(|field| inline(field, field.declared)).sum();
        let usual = declared.min(USUAL_MOST_INLINE);
        let is_fixed = inlined().all(|field| field.of.longest().is_none());
        let inline_size = match given {
            Some(given) if usual > 0 && !(is_fixed && usual < given) => given.min(MOST_INLINE),
            _ => usual,
        };
        let order = |&(field, is_descending): &(&Field, bool)| match field.values {
            Values::Ascending if is_descending => (field.nulls, Values::Descending),
            values => (field.nulls, values),
        };
        Self {
            name,
            inline_size,
            useful_inline_size: inlined().map(|field| inline(field, Some(field.length[1]))).sum(),
            order: columns.iter().take(DECIDING_COLUMNS).map(order).collect(),
        }
    }

    pub fn pages(&self, rows: f64, page: u64) -> f64 {
        self.pages_with(self.inline_size, rows, page)
    }

    pub fn pages_with(&self, inline_size: u64, rows: f64, page: u64) -> f64 {
        let tree = Tree::new(LINK + inline_size, page);
        let leaves = leaves(tree, rows, &self.order, 1.0);
        1.0 + tree.pages(leaves, leaves > tree.scattered_leaves(rows, false))
    }
}

fn inline(field: &Field, length: Option<u64>) -> u64 {
    match field.of {
        Type::Date => 9,
        Type::Timestamp => 17,
        of if of.longest().is_some() => length.map_or(UNDECLARED_INLINE, |length| 3 + length),
        _ => field.size(0),
    }
}

/// Earlier columns have divided the tree into `places`, at each of which rows arrive in this order.
fn leaves(tree: Tree, rows: f64, order: &[(f64, Values)], places: f64) -> f64 {
    let Some((&(nulls, values), rest)) = order.split_first().filter(|_| rows >= 1.0) else {
        return tree.scattered_leaves(rows, false);
    };
    let others = rows * (1.0 - nulls);
    let of_values = match values {
        Values::Few(count) => leaves(tree, others, rest, places * count as f64),
        Values::Random => tree.scattered_leaves(others, false),
        _ => {
            let half_full = tree.ordered_leaves(others, values == Values::Descending);
            let random = tree.scattered_leaves(others, false);
            // Many places do not split in step, as random keys do.
            let least = if places > 1.0 { random.max(tree.settled_leaves(others)) } else { random };
            least.max(half_full - (places / 2.0).floor())
        }
    };
    let of_nulls = if nulls > 0.0 { leaves(tree, rows * nulls, rest, places) } else { 0.0 };
    of_values + of_nulls - f64::from(nulls == 1.0)
}
