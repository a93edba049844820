//! Finds where a condition turns, among whole numbers.

/// A number at which `holds` is true, next to one at which it is not. It is taken to be true at
/// `with` and false at `without`, which may be on either side; neither is tried.
pub fn edge(mut with: u64, mut without: u64, mut holds: impl FnMut(u64) -> bool) -> u64 {
    while with.abs_diff(without) > 1 {
        let middle = with.midpoint(without);
        if holds(middle) { with = middle } else { without = middle }
    }
    with
}

/// The largest number up to `limit` that is allowed, or 0.
pub fn most(limit: u64, mut allowed: impl FnMut(u64) -> bool) -> u64 {
    if limit == 0 || allowed(limit) { limit } else { edge(0, limit, allowed) }
}

/// The least number from `first` to `last` that is enough. It strides out from `first`, so an
/// answer near it takes few tries, and a failure further on cannot hide it.
pub fn least(first: u64, last: u64, mut is_enough: impl FnMut(u64) -> bool) -> Option<u64> {
    let (mut too_few, mut tried, mut stride) = (first, first, 1_u64);
    while !is_enough(tried) {
        if tried >= last {
            return None;
        }
        too_few = tried;
        tried = tried.saturating_add(stride).min(last);
        stride = stride.saturating_mul(2);
    }
    Some(edge(tried, too_few, is_enough))
}

/// As [`most`], in few tries when the answer is close to `guess`.
pub fn most_near(guess: u64, limit: u64, mut allowed: impl FnMut(u64) -> bool) -> u64 {
    let guess = guess.min(limit);
    if guess > 0 && !allowed(guess) {
        return least(1, guess, |fewer| allowed(guess - fewer)).map_or(0, |fewer| guess - fewer);
    }
    if guess == limit {
        return limit;
    }
    least(guess + 1, limit, |number| !allowed(number)).map_or(limit, |refused| refused - 1)
}
