//! How many parts of a text are kept. A part takes far more memory than its few bytes, so each
//! format keeps what any real file has, and beyond that only a number in proportion to the text.

/// A setting takes about 130 bytes.
pub fn settings(text: &str) -> usize {
    20_000 + text.len() / 256
}

/// A table's cell takes about 80 bytes.
pub fn cells(text: &str) -> usize {
    (text.len() / 32).max(400_000)
}

/// A token of SQL takes about 80 bytes.
pub fn tokens(text: &str) -> usize {
    (text.len() / 64).max(200_000)
}

/// A tag or an attribute takes about 400 bytes.
pub fn tags(text: &str) -> usize {
    (text.len() / 256).max(100_000)
}

/// A JSON document takes about 100 bytes.
pub fn documents(text: &str) -> usize {
    20_000 + text.len() / 96
}
