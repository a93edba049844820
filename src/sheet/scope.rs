//! Addresses within a scenario, and the keys that name them.

use super::{Group, InputSpec, Member, Sheet};
use crate::text;
use crate::text::Text;

/// A sentence names no more inputs.
const MOST_LABELS: usize = 5;

/// The top of a scenario, or one item of a group in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scope([Option<(&'static Group, u8)>; 2]);

/// One input in one scope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub scope: Scope,
    pub input: &'static InputSpec,
}

impl Scope {
    pub const TOP: Self = Self([None, None]);

    pub fn item(self, group: &'static Group, index: u8) -> Self {
        let step = Some((group, index));
        Self(if self.0[0].is_none() { [step, None] } else { [self.0[0], step] })
    }

    /// Whether `inner` is this scope or lies within it.
    pub fn holds(self, inner: Self) -> bool {
        self == inner || self == Self([inner.0[0], None]) || self == Self::TOP
    }

    pub fn cell(self, input: &'static InputSpec) -> Cell {
        Cell { scope: self, input }
    }

    /// Each group and index on the way here, outermost first.
    pub fn steps(self) -> impl Iterator<Item = (&'static Group, u8)> {
        self.0.into_iter().flatten()
    }

    /// `name` behind this scope's prefix: `class.2.operator.1.rows`.
    pub fn key(self, name: &str) -> String {
        let mut key = String::new();
        for (group, index) in self.named_steps() {
            key += &format!("{}.{index}.", group.key);
        }
        key + name
    }

    /// For people: `query class 2, operator 1`. Empty when the keys have no prefix.
    pub fn label(self) -> String {
        let names: Vec<String> =
            self.named_steps().map(|(group, index)| format!("{} {index}", group.label)).collect();
        names.join(", ")
    }

    /// `label` with the item that it belongs to: `Rows (operator 2)`.
    pub fn qualify(self, label: &str) -> String {
        match self.label() {
            item if item.is_empty() => label.into(),
            item => format!("{label} ({item})"),
        }
    }

    fn named_steps(self) -> impl Iterator<Item = (&'static Group, u8)> {
        self.steps().filter(|(group, index)| !(group.first_is_bare && *index == 1))
    }
}

impl Cell {
    pub fn key(self) -> String {
        self.scope.key(self.input.key)
    }

    pub fn label(self) -> String {
        self.scope.qualify(self.input.label)
    }
}

/// `“Nodes”, “Cores” and “RAM”`
pub fn labels(cells: &[Cell]) -> Text {
    let mut names: Vec<Text> = cells.iter().map(|cell| text!("“{}”", cell.label())).collect();
    if names.len() > MOST_LABELS {
        names.truncate(MOST_LABELS - 1);
        names.push(text!("{} more", cells.len() - names.len()));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => text!("{} and {}", Text::list(names), last),
        only => only.unwrap_or_default(),
    }
}

/// What a key names.
pub(super) enum Target {
    Cell(Cell),
    /// A group's item as such (`pool.2`), which is how a link keeps an item that is all defaults.
    Item(Scope),
    IndexOutOfRange(&'static Group),
}

impl Sheet {
    pub fn cell(&self, key: &str) -> Option<Cell> {
        match self.target(key)? {
            Target::Cell(cell) => Some(cell),
            _ => None,
        }
    }

    pub(super) fn target(&self, key: &str) -> Option<Target> {
        find(self.form, Scope::TOP, key)
    }
}

fn find(members: &'static [Member], scope: Scope, key: &str) -> Option<Target> {
    members.iter().find_map(|member| match *member {
        Member::Input(input) => (input.key == key || !key.is_empty() && input.alias == key)
            .then_some(Target::Cell(scope.cell(input))),
        Member::Section(section) => find(section.members, scope, key),
        Member::Group(group) => find_in_group(group, scope, key),
    })
}

fn find_in_group(group: &'static Group, scope: Scope, key: &str) -> Option<Target> {
    let Some(rest) = key.strip_prefix(group.key).and_then(|rest| rest.strip_prefix('.')) else {
        return group.first_is_bare.then(|| find(group.members, scope.item(group, 1), key))?;
    };
    let (index, name) = rest.split_once('.').unwrap_or((rest, ""));
    if index.is_empty() || !index.bytes().all(|c| c.is_ascii_digit()) {
        return None;
    }
    match index.parse() {
        Ok(index @ 1..=Group::MOST_ITEMS) if name.is_empty() => {
            Some(Target::Item(scope.item(group, index)))
        }
        Ok(index @ 1..=Group::MOST_ITEMS) => find(group.members, scope.item(group, index), name),
        _ => Some(Target::IndexOutOfRange(group)),
    }
}
