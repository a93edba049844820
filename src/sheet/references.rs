//! Items that other inputs refer to by name. Renaming or removing one takes its references along.

use std::rc::Rc;

use super::{Cell, Change, Group, InputSpec, Item, Member, Scenario, Scope, Value};
use crate::text;
use crate::text::Text;

impl Group {
    /// An item without a name goes by its number: `pool_2`.
    pub fn name_of(&self, item: Item<'_>) -> Rc<str> {
        match self.naming.and_then(|naming| item.set_value(naming.name)) {
            Some(Value::Text(name)) => name.clone(),
            _ => text!("{}_{}", self.key, item.index()).to_string().into(),
        }
    }
}

impl Scenario {
    /// With one change that the user made by hand. A new name that another item has is refused,
    /// since the two items' references could never be told apart again.
    pub fn edited(&self, change: &Change) -> Result<Self, Text> {
        let mut edited = self.with(std::slice::from_ref(change))?;
        let scope = change.cell.scope;
        let renames = |group: &&Group| group.naming.is_some_and(|it| it.name == change.cell.input);
        let group = scope.steps().last().map(|(group, _)| group).filter(renames);
        let Some((group, item)) = group.zip(edited.item(scope)) else { return Ok(edited) };
        let name = group.name_of(item);
        let is_namesake = |other: Item<'_>| {
            other.scope != scope && group.name_of(other).eq_ignore_ascii_case(&name)
        };
        if edited.top().items(group).any(is_namesake) {
            return Err(text!("Another {} has this name.", group.label));
        }
        edited.point(self.referrers(scope), Some(name));
        Ok(edited)
    }

    /// Without an item that the user removed. What referred to it is reset.
    pub fn without_item(&self, parent: Scope, group: &'static Group, index: u8) -> Self {
        let mut rest = self.clone();
        rest.remove_item(parent, group, index);
        if group.naming.is_none() {
            return rest;
        }
        let renumbered = rest.clone();
        let mut successors = renumbered.top().items(group);
        for item in self.top().items(group) {
            let successor = if item.index() == index { None } else { successors.next() };
            let name = successor.map(|successor| group.name_of(successor));
            if name != Some(group.name_of(item)) {
                rest.point(self.referrers(item.scope), name);
            }
        }
        rest
    }

    /// The inputs that name this item. Of items with one name, they mean the first.
    pub fn referrers(&self, scope: Scope) -> Vec<Cell> {
        let group = scope.steps().last().map(|(group, _)| group);
        let Some((group, naming)) = group.and_then(|group| Some((group, group.naming?))) else {
            return Vec::new();
        };
        let names_it = |item: Item<'_>, input: &InputSpec| {
            let Some(Value::Text(name)) = item.set_value(input) else { return false };
            let mut items = self.top().items(group);
            let named = items.find(|&other| group.name_of(other).eq_ignore_ascii_case(name));
            named.is_some_and(|named| named.scope == scope)
        };
        let mut cells = Vec::new();
        self.visit(&mut |item, _: &[Member]| {
            let inputs = naming.references.iter().filter(|input| names_it(item, input));
            cells.extend(inputs.map(|input| item.scope.cell(input)));
        });
        cells
    }

    fn point(&mut self, cells: Vec<Cell>, name: Option<Rc<str>>) {
        for cell in cells {
            // A reference takes whatever a name does.
            self.apply(&Change { cell, value: name.clone().map(Value::Text) }).ok();
        }
    }
}
