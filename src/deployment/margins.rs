//! kubectl and Compose accept a bracketed or quoted value whose later lines are not indented, as
//! vendors' own manifests have them. YAML does not.

use super::documents::indentation;

const WIDEST_MARGIN: usize = 40;

/// The same lines, with those that continue such a value moved to the right.
pub(super) fn indented(text: &str) -> String {
    let (mut mended, mut open) = (String::with_capacity(text.len()), Open::default());
    let mut margin = 0;
    for line in text.split_inclusive('\n') {
        if open.is_closed() {
            let value = line.split_once(": ").map_or(line, |(_, value)| value);
            let value = value.trim_start_matches([' ', '-']);
            margin =
                (line.len() - line.trim_start_matches([' ', '-']).len() + 1).min(WIDEST_MARGIN);
            if value.starts_with(['[', '{', '"', '\'']) {
                open.follow(value);
            }
        } else {
            let missing =
                if line.trim().is_empty() { 0 } else { margin.saturating_sub(indentation(line)) };
            mended += &" ".repeat(missing);
            open.follow(line);
        }
        mended += line;
    }
    mended
}

#[derive(Default)]
struct Open {
    brackets: usize,
    quote: Option<char>,
}

impl Open {
    fn is_closed(&self) -> bool {
        self.brackets == 0 && self.quote.is_none()
    }

    fn follow(&mut self, line: &str) {
        let mut characters = line.chars();
        while let Some(character) = characters.next() {
            match (self.quote, character) {
                (Some('"'), '\\') => _ = characters.next(),
                (Some(quote), _) if quote == character => self.quote = None,
                (Some(_), _) => {}
                (None, '#') => return,
                (None, '"' | '\'') => self.quote = Some(character),
                (None, '[' | '{') => self.brackets += 1,
                (None, ']' | '}') => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
        }
    }
}
