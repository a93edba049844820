//! The statements of a script or a terminal session that define or set something.

mod lexer;

pub use lexer::{overflow, statements};

use super::{Field, Flaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword or a bare name.
    Word,
    /// Between backticks or double quotes.
    QuotedName,
    /// Between single quotes.
    String,
    /// With any letters that follow it: `1.5e3`, `8G`.
    Number,
    /// One character.
    Symbol,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// Without its quotes.
    pub field: Field,
}

impl Token {
    /// Whether this is that keyword, in any case, or that symbol.
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Symbol) && self.field.is(word)
    }
}

/// Never empty, and without its semicolon.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement(Vec<Token>);

impl Statement {
    pub fn line(&self) -> usize {
        self.0[0].field.line
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens(&self.0)
    }
}

/// The tokens still to be read. A method that finds no match takes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tokens<'a>(pub &'a [Token]);

impl<'a> Tokens<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Takes these keywords or symbols, given with spaces between them: `"IF NOT EXISTS"`.
    pub fn eat(&mut self, words: &str) -> bool {
        let mut rest = *self;
        let found = words.split(' ').all(|word| rest.token().is_some_and(|token| token.is(word)));
        if found {
            *self = rest;
        }
        found
    }

    pub fn starts_with(mut self, words: &str) -> bool {
        self.eat(words)
    }

    /// Whether these words stand anywhere.
    pub fn contains(self, words: &str) -> bool {
        (0..self.0.len()).any(|start| Self(&self.0[start..]).starts_with(words))
    }

    pub fn token(&mut self) -> Option<&'a Token> {
        self.0.split_off_first()
    }

    /// Takes a name, its parts joined by dots: `PUBLIC."Event Log"` gives `PUBLIC.Event Log`.
    pub fn name(&mut self) -> Option<Field> {
        let is_name =
            |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::QuotedName);
        let mut name = self.0.first().filter(is_name)?.field.clone();
        self.token();
        while let [dot, part, rest @ ..] = self.0
            && dot.is(".")
            && is_name(&part)
        {
            name.text.extend([".", &part.field.text]);
            self.0 = rest;
        }
        Some(name)
    }

    /// All that is left, as one value: a literal with its sign. An expression is marked unresolved.
    pub fn value(self) -> Option<Field> {
        match self.0 {
            [] => None,
            [only] => Some(only.field.clone()),
            [sign, number] if sign.is("-") || sign.is("+") => {
                Some(number.field.with_text(sign.field.text.clone() + &number.field.text))
            }
            [first, ..] => {
                let parts = self.0.iter().map(|token| token.field.text.as_str());
                let text = parts.collect::<Vec<_>>().join(" ");
                Some(Field { text, line: first.field.line, flaw: Some(Flaw::Unresolved) })
            }
        }
    }

    /// Takes `( ... )` and gives its inside. `None` also when it is never closed.
    pub fn parenthesised(&mut self) -> Option<Self> {
        self.0.first().filter(|token| token.is("("))?;
        let end = self.depths().position(|depth| depth == 0)?;
        let inside = Self(&self.0[1..end]);
        self.0 = &self.0[end + 1..];
        Some(inside)
    }

    /// The parts between commas that are outside parentheses.
    pub fn list(self) -> Vec<Self> {
        let mut depths = self.depths();
        let parts = self.0.split(move |token| depths.next() == Some(0) && token.is(","));
        parts.filter(|part| !part.is_empty()).map(Self).collect()
    }

    /// How many parentheses are open after each token.
    fn depths(self) -> impl Iterator<Item = i32> {
        self.0.iter().scan(0, |depth, token| {
            *depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            Some(*depth)
        })
    }
}
