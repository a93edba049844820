//! Looks up what a user named, and suggests the nearest name after a slip.

use super::{Cell, Figure, Group, InputSpec, Member, Report, Scope, Sheet, link};
use crate::text;
use crate::text::Text;

const LEAST_LIKENESS: f64 = 0.6;
/// Longer than any name, so that comparing stays quick whatever was typed.
const LONGEST_NAME: usize = 200;

/// One input as the sheet declares it, whether or not a scenario has an item that holds it.
pub struct Declared {
    /// Of the innermost section.
    pub section: &'static str,
    /// Outermost first.
    pub groups: Vec<&'static Group>,
    pub input: &'static InputSpec,
}

impl Declared {
    /// The input in the first item of each of its groups.
    pub fn first_cell(&self) -> Cell {
        self.groups.iter().fold(Scope::TOP, |scope, group| scope.item(group, 1)).cell(self.input)
    }

    /// Its key with `N` for an item's number, and in brackets what item 1 leaves out:
    /// `[class.N.]operator.N.rows`.
    pub fn pattern(&self) -> String {
        let prefix = |group: &&Group| match group.first_is_bare {
            true => format!("[{}.N.]", group.key),
            false => format!("{}.N.", group.key),
        };
        self.groups.iter().map(prefix).collect::<String>() + self.input.key
    }
}

impl Sheet {
    /// Every input, in the form's order.
    pub fn declared(&self) -> Vec<Declared> {
        declared(self.form, "", &[])
    }

    pub fn named_cell(&self, key: &str) -> Result<Cell, Text> {
        self.cell(key).ok_or_else(|| self.unknown_key(key))
    }

    pub fn unknown_key(&self, key: &str) -> Text {
        let numbers: Vec<u8> = key.split('.').filter_map(|part| part.parse().ok()).collect();
        let keys = self.declared().into_iter().map(|declared| {
            let mut numbers = numbers.iter().map(|number| *number.clamp(&1, &Group::MOST_ITEMS));
            let scope = declared.groups.iter().fold(Scope::TOP, |scope, group| {
                let is_bare = group.first_is_bare && !key.contains(&format!("{}.", group.key));
                scope.item(group, if is_bare { 1 } else { numbers.next().unwrap_or(1) })
            });
            scope.key(declared.input.key)
        });
        unknown(key, text!("an input of the {} sheet", self.name), keys)
    }
}

impl Report {
    pub fn named_figure(&self, id: &str) -> Result<&Figure, Text> {
        let ids = self.figures.iter().map(Figure::id);
        self.find(id).ok_or_else(|| unknown(id, text!("a figure of this scenario"), ids))
    }
}

/// Says that `typed` is not `what`, and which of the names may have been meant.
pub fn unknown(typed: &str, what: Text, names: impl IntoIterator<Item = String>) -> Text {
    let refusal = text!("`{}` is not {}.", link::quote(typed), what);
    match nearest(typed, names) {
        Some(name) => text!("{} Did you mean `{}`?", refusal, name),
        None => refusal,
    }
}

fn nearest(typed: &str, names: impl IntoIterator<Item = String>) -> Option<String> {
    let typed = typed.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let scored = names.into_iter().map(|name| (likeness(&typed, &name.to_lowercase()), name));
    let close = scored.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
    close
        .min_by(|one, other| other.0.total_cmp(&one.0).then(one.1.len().cmp(&other.1.len())))
        .map(|(_, name)| name)
}

/// A long setting is often typed without its prefix, so a part of a name is like it too.
fn likeness(typed: &str, name: &str) -> f64 {
    let like = |name: &str| strsim::normalized_damerau_levenshtein(typed, name);
    let tails = name.match_indices('.').map(|(dot, _)| 0.9 * like(&name[dot + 1..]));
    let is_part = typed.len() >= 4 && name.contains(typed);
    let as_part = if is_part { LEAST_LIKENESS + like(name) / 4.0 } else { 0.0 };
    tails.fold(like(name).max(as_part), f64::max)
}

fn declared(
    members: &'static [Member],
    section: &'static str,
    groups: &[&'static Group],
) -> Vec<Declared> {
    let within = |member: &Member| match *member {
        Member::Input(input) => vec![Declared { section, groups: groups.to_vec(), input }],
        Member::Section(inner) => declared(inner.members, inner.title, groups),
        Member::Group(group) => declared(group.members, section, &[groups, &[group]].concat()),
    };
    members.iter().flat_map(within).collect()
}
