//! The pages of a B+ tree, whose full pages split in the middle (`BPlusTree`).

use std::f64::consts::LN_2;

#[derive(Clone, Copy)]
pub struct Tree {
    /// Items in a leaf.
    items: f64,
    /// Of an inner page.
    children: f64,
}

impl Tree {
    pub fn new(item: u64, page: u64) -> Self {
        let items = ((page - 58) / item).max(2);
        let children = ((page - 66) / (item + 8) + 1).max(3);
        Self { items: items as f64, children: children as f64 }
    }

    /// Keys that arrive in order leave every leaf half full.
    pub fn ordered_leaves(self, keys: f64, is_descending: bool) -> f64 {
        ordered(keys, self.items, is_descending)
    }

    /// With `is_mean`, `keys` is the mean of a random count.
    pub fn scattered_leaves(self, keys: f64, is_mean: bool) -> f64 {
        scattered(keys, self.items, is_mean)
    }

    /// With the waves of splits evened out.
    pub fn settled_leaves(self, keys: f64) -> f64 {
        keys / (self.items * LN_2)
    }

    pub fn has_split(self, keys: f64) -> bool {
        keys > self.items
    }

    /// The leaves and all levels above them.
    pub fn pages(self, leaves: f64, is_ordered: bool) -> f64 {
        if leaves < 2.0 {
            return 2.0 * leaves - 1.0;
        }
        let (mut level, mut pages) = (leaves, leaves);
        while level > 1.0 {
            let half_full = ordered(level, self.children, true);
            level = match is_ordered {
                true => half_full,
                false => scattered(level, self.children, false).round().min(half_full),
            };
            pages += level;
        }
        pages
    }
}

fn ordered(keys: f64, items: f64, is_descending: bool) -> f64 {
    let left_behind =
        if is_descending { (items / 2.0).ceil() } else { (items / 2.0).floor() + 1.0 };
    1.0 + ((keys - items) / left_behind).ceil().max(0.0)
}

/// Random keys fill 69% in the long run, but the leaves split in waves, each twice the last.
fn scattered(keys: f64, items: f64, is_mean: bool) -> f64 {
    let growth = (keys.max(1.0) / items).ln();
    let mut leaves = 1.0;
    for wave in 0..60 {
        let (number, splits) = (f64::from(wave), (1_u64 << wave) as f64);
        let variance = ((number - 0.5).max(0.0) + f64::from(is_mean) / splits) / items;
        let lead = growth - number * (LN_2 + 0.5 / items);
        let done =
            if variance > 0.0 { normal(lead / variance.sqrt()) } else { f64::from(lead > 0.0) };
        leaves += splits * done;
        if wave > 0 && done < 1e-9 {
            break;
        }
    }
    leaves
}

/// The standard normal distribution, to within 0.0002.
pub fn normal(x: f64) -> f64 {
    1.0 / (1.0 + (-1.5976 * x - 0.070_566 * x * x * x).exp())
}
