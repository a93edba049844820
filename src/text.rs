//! Sentences and workings, kept as data until something shows them.

use std::rc::Rc;

use crate::quantity::{Quantity, USUAL_DIGITS};

/// Builds a [`Text`]. Each `{}` takes a quantity, a user's text or another `Text`, and backticks in
/// the template mark code.
#[macro_export]
macro_rules! text {
    ($template:literal $(, $arg:expr)* $(,)?) => {{
        const { assert!($crate::text::count_gaps($template) == <[&str]>::len(&[$(stringify!($arg)),*])) };
        $crate::text::Text::fixed($template)$(.with($arg))*
    }};
}

#[doc(hidden)]
pub const fn count_gaps(template: &str) -> usize {
    let (bytes, mut position, mut gaps) = (template.as_bytes(), 0, 0);
    while position < bytes.len() {
        gaps += (bytes[position] == b'{') as usize;
        position += 1;
    }
    gaps
}

/// One pointer, which wasm passes in a register. That makes the code which builds texts much smaller.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Parts {
    template: &'static str,
    args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Quantity(Quantity),
    /// Shown as it is, and never read as markup.
    Verbatim(Rc<str>),
    Text(Text),
    /// Texts with a separator between them.
    Joined(&'static str, Vec<Text>),
}

/// A run of rendered text.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub code: bool,
}

const MOST_DIGITS: u32 = 13;

impl Text {
    /// Fixed words, such as an input's help, whose backticks mark code.
    #[inline(never)]
    pub fn fixed(template: &'static str) -> Self {
        Self(Box::new(Parts { template, args: Vec::new() }))
    }

    /// Fills the next gap. Use [`text!`], which checks that the arguments match the gaps.
    #[inline(never)]
    pub fn with(mut self, arg: impl Into<Arg>) -> Self {
        self.0.args.push(arg.into());
        self
    }

    pub fn join(separator: &'static str, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::fixed("{}").with(Arg::Joined(separator, parts.into_iter().collect()))
    }

    pub fn list(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(", ", parts)
    }

    /// Whether the two say the same but for their numbers and names.
    pub fn is_worded_like(&self, other: &Self) -> bool {
        let is_like = |pair: (&Arg, &Arg)| match pair {
            (Arg::Text(one), Arg::Text(other)) => one.is_worded_like(other),
            _ => true,
        };
        self.0.template == other.0.template && self.0.args.iter().zip(&other.0.args).all(is_like)
    }

    /// Plain and code runs in turn, starting with a plain one. Some may be empty.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans = vec![Span { text: String::new(), code: false }];
        self.render(&mut spans);
        spans
    }

    /// With its code between backticks.
    pub fn marked_up(&self) -> String {
        self.spans().into_iter().map(|span| span.text).collect::<Vec<_>>().join("`")
    }

    fn render(&self, spans: &mut Vec<Span>) {
        let mut args = self.0.args.iter();
        let mut rest = self.0.template;
        while let Some(position) = rest.find(['`', '{']) {
            let (words, marker) = rest.split_at(position);
            append(spans, words);
            if let Some(after) = marker.strip_prefix("{}") {
                if let Some(arg) = args.next() {
                    self.render_arg(arg, spans);
                }
                rest = after;
                continue;
            }
            if marker.starts_with('`') {
                spans.push(Span { text: String::new(), code: spans.len() % 2 == 1 });
            } else {
                append(spans, "{");
            }
            rest = &marker[1..];
        }
        append(spans, rest);
    }

    fn render_arg(&self, arg: &Arg, spans: &mut Vec<Span>) {
        match arg {
            Arg::Quantity(quantity) => append(spans, &self.distinguished(*quantity)),
            Arg::Verbatim(words) => append(spans, words),
            Arg::Text(text) => text.render(spans),
            Arg::Joined(separator, parts) => {
                for (position, part) in parts.iter().enumerate() {
                    append(spans, if position == 0 { "" } else { separator });
                    part.render(spans);
                }
            }
        }
    }

    /// Adds digits rather than say that 8 GiB is more than 8 GiB.
    fn distinguished(&self, quantity: Quantity) -> String {
        let is_close = |other: Quantity| match (quantity.number(), other.number()) {
            (Some(this), Some(that)) => this != that && (this - that).abs() < this.abs() / 50.0,
            _ => false,
        };
        let is_confusable = |digits: u32| {
            self.0.args.iter().any(|arg| {
                matches!(*arg, Arg::Quantity(other) if is_close(other) && other.rounded(digits) == quantity.rounded(digits))
            })
        };
        quantity.rounded(
            (USUAL_DIGITS..MOST_DIGITS)
                .find(|&digits| !is_confusable(digits))
                .unwrap_or(MOST_DIGITS),
        )
    }
}

fn append(spans: &mut [Span], words: &str) {
    if let Some(last) = spans.last_mut() {
        last.text += words;
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.spans().iter().try_for_each(|span| out.write_str(&span.text))
    }
}

impl<T: Into<Quantity>> From<T> for Arg {
    fn from(quantity: T) -> Self {
        Self::Quantity(quantity.into())
    }
}

impl From<Text> for Arg {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Rc<str>> for Arg {
    fn from(words: Rc<str>) -> Self {
        Self::Verbatim(words)
    }
}

impl From<String> for Arg {
    fn from(words: String) -> Self {
        Self::Verbatim(words.into())
    }
}
