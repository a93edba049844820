//! How rows share data pages (`AbstractDataPageIO`, `AbstractFreeList`).

use super::tree::normal;
use crate::bisect;

const PAGE_HEADER: u64 = 66;
/// A part-filled page waits in one of these, by its free space. A page has no more rows either.
const BUCKETS: u64 = 255;
const SHORT_RUN: usize = 1024;
const SHORT_RUNS: usize = 32;
const LONG_RUN: usize = 16_384;
/// Eight equally likely values of the standard normal distribution, up to their sign.
const OCTILES: [f64; 4] = [0.16, 0.49, 0.89, 1.53];

pub enum Packing {
    Equal {
        whole_pages: u64,
        per_page: Option<u64>,
    },
    /// Rows of varying size have no closed form, so the free list is replayed.
    Varied {
        first_rows: Vec<Usage>,
        long_run: Usage,
        pages_per_row: f64,
    },
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub pages: f64,
    /// Each takes a page of the free list.
    pub buckets: f64,
}

impl Packing {
    pub fn of(sizes: &[u64], page: u64) -> Self {
        match *sizes {
            [size] => Self::equal(size, page),
            _ => Self::replayed(sizes, page),
        }
    }

    fn equal(size: u64, page: u64) -> Self {
        let (room, width) = (page - PAGE_HEADER, page / 256);
        let (whole_pages, rest) = (size / room, size % room);
        // A rest goes only to a bucket strictly above its own.
        let sharing = || room.saturating_sub((rest / width + 1) * width) / stored(size, room) + 1;
        Self::Equal { whole_pages, per_page: (rest > 0).then(|| sharing().min(BUCKETS)) }
    }

    fn replayed(sizes: &[u64], page: u64) -> Self {
        let mut first_rows = vec![Usage::default(); SHORT_RUN + 1];
        for run in 0..SHORT_RUNS {
            // Each run strides through the sample in an order of its own.
            let rows = (0..).map(|row| sizes[(row * (2 * run + 1) + 127 * run) % sizes.len()]);
            let mut list = FreeList::new(page);
            for (usage, size) in first_rows[1..].iter_mut().zip(rows) {
                list.insert(size);
                usage.pages += list.usage.pages / SHORT_RUNS as f64;
                usage.buckets += list.usage.buckets / SHORT_RUNS as f64;
            }
        }
        let mut rows = sizes.iter().copied().cycle();
        let mut list = FreeList::new(page);
        let [half_way, long_run] = [(); 2].map(|()| {
            rows.by_ref().take(LONG_RUN / 2).for_each(|size| list.insert(size));
            list.usage
        });
        let pages_per_row = (long_run.pages - half_way.pages) / (LONG_RUN / 2) as f64;
        Self::Varied { first_rows, long_run, pages_per_row }
    }

    /// Of one free list after `rows`. With `is_mean`, that is the mean of a random count.
    pub fn usage(&self, rows: f64, is_mean: bool) -> Usage {
        match *self {
            Self::Equal { whole_pages, per_page } => {
                let shared = per_page.map(|per_page| match is_mean {
                    true => mean_rounded_up(rows, per_page as f64),
                    false => (rows / per_page as f64).ceil(),
                });
                let shared = shared.unwrap_or_default();
                // The full pages wait in one bucket, and the last page in another.
                Usage { pages: rows * whole_pages as f64 + shared, buckets: shared.min(2.0) }
            }
            _ if !is_mean => self.replayed_usage(rows),
            _ => {
                let counts = OCTILES.iter().flat_map(|z| [-z, *z]).map(|z| rows + z * rows.sqrt());
                let usages = counts.map(|rows| self.replayed_usage(rows.max(0.0)));
                usages.fold(Usage::default(), |mean, usage| Usage {
                    pages: mean.pages + usage.pages / 8.0,
                    buckets: mean.buckets + usage.buckets / 8.0,
                })
            }
        }
    }

    fn replayed_usage(&self, rows: f64) -> Usage {
        let Self::Varied { first_rows, long_run, pages_per_row } = self else {
            return Usage::default();
        };
        let between = |from: Usage, to: Usage, share: f64| Usage {
            pages: from.pages + (to.pages - from.pages) * share,
            buckets: from.buckets + (to.buckets - from.buckets) * share,
        };
        let [short, long] = [SHORT_RUN as f64, LONG_RUN as f64];
        if rows < short {
            between(first_rows[rows as usize], first_rows[rows as usize + 1], rows.fract())
        } else if rows < long {
            between(first_rows[SHORT_RUN], *long_run, (rows - short) / (long - short))
        } else {
            Usage { pages: long_run.pages + (rows - long) * pages_per_row, ..*long_run }
        }
    }

    /// The buckets that a list has used once it has been written for long.
    pub fn settled_buckets(&self) -> f64 {
        match *self {
            Self::Equal { per_page, .. } => (per_page.unwrap_or(1) + 1).min(BUCKETS) as f64,
            Self::Varied { .. } => BUCKETS as f64,
        }
    }

    pub fn pages_per_row(&self) -> f64 {
        match *self {
            Self::Equal { whole_pages, per_page } => {
                whole_pages as f64 + per_page.map_or(0.0, |rows| 1.0 / rows as f64)
            }
            Self::Varied { pages_per_row, .. } => pages_per_row,
        }
    }

    /// For equal rows just past a cliff: how many bytes less would save a tenth of the pages or
    /// more, and the share that it would save.
    pub fn cliff(size: u64, page: u64) -> Option<(u64, f64)> {
        let pages = |shorter: u64| Self::equal(size - shorter, page).pages_per_row();
        let saving = |shorter| 1.0 - pages(shorter) / pages(0);
        let shorter = bisect::least(0, size / 20, |shorter| saving(shorter) >= 0.1)?;
        Some((shorter, saving(shorter)))
    }
}

/// What the part of a row that shares a page takes of it.
fn stored(size: u64, room: u64) -> u64 {
    size % room + if size < room { 4 } else { 12 }
}

/// The mean of `ceil(count / per_page)` for a random count.
fn mean_rounded_up(mean: f64, per_page: f64) -> f64 {
    if mean > per_page * per_page || mean == 0.0 {
        return mean / per_page + 0.5 - 0.5 / per_page;
    }
    let is_begun = |page: u64| normal((mean - page as f64 * per_page - 0.5) / mean.sqrt());
    (0..(mean / per_page) as u64 + 8).map(is_begun).sum()
}

struct FreeList {
    page: u64,
    /// The free bytes of each waiting page.
    buckets: Vec<Vec<u64>>,
    usage: Usage,
}

impl FreeList {
    fn new(page: u64) -> Self {
        Self { page, buckets: vec![Vec::new(); BUCKETS as usize], usage: Usage::default() }
    }

    fn insert(&mut self, size: u64) {
        let (room, width) = (self.page - PAGE_HEADER, self.page / 256);
        self.usage.pages += (size / room) as f64;
        if size.is_multiple_of(room) {
            return;
        }
        let mut larger = self.buckets.iter_mut().skip((size % room / width + 1) as usize);
        let waiting = larger.find_map(|bucket| Some((bucket.pop()?, bucket.is_empty())));
        self.usage.pages += f64::from(waiting.is_none());
        let (free, was_last) = waiting.unwrap_or((room, false));
        self.usage.buckets -= f64::from(was_last);

        let free = free.saturating_sub(stored(size, room));
        if free > 8 {
            let bucket = &mut self.buckets[(free / width).min(BUCKETS - 1) as usize];
            self.usage.buckets += f64::from(bucket.is_empty());
            bucket.push(free);
        }
    }
}
