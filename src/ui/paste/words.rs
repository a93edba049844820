//! The worker's sentences, whose backticks mark code.

use yew::Html;

use crate::text;
use crate::text::Text;
use crate::ui::prose::prose;

pub fn marked(sentence: &str) -> Text {
    let span = |(position, span): (usize, &str)| match position % 2 {
        0 => text!("{}", span.to_owned()),
        _ => text!("`{}`", span.to_owned()),
    };
    Text::join("", sentence.split('`').enumerate().map(span))
}

pub fn words(sentence: &str) -> Html {
    prose(&marked(sentence))
}

pub fn counted(count: usize, thing: &str) -> String {
    text!("{} {}{}", count, thing.to_owned(), if count == 1 { "" } else { "s" }).to_string()
}
