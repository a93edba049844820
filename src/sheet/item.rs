//! The tree that holds a scenario's values, and the typed view that rules read it through.

use std::rc::Rc;

use super::{Cell, Change, Group, Incident, Input, InputSpec, InputType, Member, Scope, Value};

/// Both lists stay sorted, so that equal scenarios compare equal whatever order built them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub entries: Vec<Entry>,
    pub children: Vec<Child>,
    /// Only the top has any. They stay in the order of their arrival.
    pub incidents: Vec<Incident>,
    /// Only at the top: the table of machines that a plan chooses from.
    pub machines: Option<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub input: &'static InputSpec,
    pub value: Option<Value>,
    /// Indexed by `Mark`.
    pub marks: [bool; 5],
    /// The value before a revision; the inner `None` is the default.
    pub earlier: Option<Option<Value>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Child {
    pub group: &'static Group,
    pub index: u8,
    pub node: Rc<Node>,
}

impl Node {
    pub fn new(members: &'static [Member]) -> Self {
        let mut node = Self::default();
        for member in Member::flatten(members) {
            if let Member::Group(group @ Group { required: true, .. }) = member {
                node.child_or_new(group, 1);
            }
        }
        node
    }

    pub fn entry(&self, input: &InputSpec) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.input == input)
    }

    pub fn edit(&mut self, input: &'static InputSpec, edit: &mut dyn FnMut(&mut Entry)) {
        let found = self.entries.binary_search_by_key(&input.key, |entry| entry.input.key);
        let position = found.unwrap_or_else(|position| {
            self.entries
                .insert(position, Entry { input, value: None, marks: [false; 5], earlier: None });
            position
        });
        let entry = &mut self.entries[position];
        edit(entry);
        if entry.value.is_none() && entry.marks == [false; 5] && entry.earlier.is_none() {
            self.entries.remove(position);
        }
    }

    pub fn child(&self, group: &Group, index: u8) -> Option<&Self> {
        Some(&self.children[self.search(group, index).ok()?].node)
    }

    pub fn child_or_new(&mut self, group: &'static Group, index: u8) -> &mut Self {
        let position = self.search(group, index).unwrap_or_else(|position| {
            let node = Rc::new(Self::new(group.members));
            self.children.insert(position, Child { group, index, node });
            position
        });
        Rc::make_mut(&mut self.children[position].node)
    }

    /// Removes the items that hold nothing.
    pub fn prune(&mut self) {
        for child in &mut self.children {
            Rc::make_mut(&mut child.node).prune();
        }
        self.children.retain(|child| {
            child.group.required && child.index == 1
                || *child.node != Self::new(child.group.members)
        });
    }

    fn search(&self, group: &Group, index: u8) -> Result<usize, usize> {
        self.children
            .binary_search_by_key(&(group.key, index), |child| (child.group.key, child.index))
    }
}

/// The top of a scenario or one item of a group. Read an input from the item that declares it.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub scope: Scope,
    pub(super) node: &'a Node,
}

/// Scenarios share the items that an edit did not touch, so most comparisons end at the address.
impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.node, other.node) || self.node == other.node
    }
}

impl<'a> Item<'a> {
    /// The value that is set, or else the default.
    pub fn get<T: InputType>(self, input: &'static Input<T>) -> T {
        T::from_value(self.ordinary_value(&input.spec))
    }

    pub fn is_set<T>(self, input: &'static Input<T>) -> bool {
        self.set_value(&input.spec).is_some()
    }

    pub fn items(self, group: &'static Group) -> impl Iterator<Item = Item<'a>> {
        let children = self.node.children.iter().filter(move |child| child.group == group);
        children.map(move |child| Item {
            scope: self.scope.item(group, child.index),
            node: &child.node,
        })
    }

    /// This item's number in its group. Numbers can have gaps.
    pub fn index(self) -> u8 {
        self.scope.steps().last().map_or(0, |(_, index)| index)
    }

    pub fn cell<T>(self, input: &'static Input<T>) -> Cell {
        self.scope.cell(&input.spec)
    }

    pub fn change<T: InputType>(self, input: &'static Input<T>, value: T) -> Change {
        self.scope.change(input, value)
    }

    pub fn set_value(self, input: &InputSpec) -> Option<&'a Value> {
        self.node.entry(input)?.value.as_ref()
    }

    /// The value of an unset input that follows from others.
    pub fn derived_value(self, input: &InputSpec) -> Option<Value> {
        let follows = input.follows.filter(|_| self.set_value(input).is_none())?;
        Some(input.value_at(follows(self)?)).filter(|value| input.check(value).is_ok())
    }

    /// Whether a revision returned this setting to its default, so that an export must undo it.
    pub fn is_reset(self, input: &InputSpec) -> bool {
        self.set_value(input).is_none() && self.earlier_value(input).is_some()
    }

    pub(super) fn earlier_value(self, input: &InputSpec) -> Option<Option<&'a Value>> {
        self.node.entry(input)?.earlier.as_ref().map(Option::as_ref)
    }

    /// The pasted errors, which only the top has.
    pub fn incidents(self) -> &'a [Incident] {
        &self.node.incidents
    }

    fn ordinary_value(self, input: &InputSpec) -> Option<Value> {
        let value = self.set_value(input).cloned().or_else(|| input.default());
        value.filter(|value| input.meaning(value).is_none())
    }
}

impl Scope {
    /// `None` gives an input its special value if it has one, and else unsets it.
    pub fn change<T: InputType>(self, input: &'static Input<T>, value: T) -> Change {
        let special = || input.spec.special.map(|special| Value::Whole(special.highest));
        Change { cell: self.cell(&input.spec), value: value.into_value().or_else(special) }
    }
}
