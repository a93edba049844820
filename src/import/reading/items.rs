//! How files replace, add and remove the items of a group.

use super::Reading;
use crate::sheet::{Group, Scope};
use crate::text;

impl Reading<'_> {
    /// Removes a group's items. A required group is left with one of defaults.
    pub fn clear(&mut self, parent: Scope, group: &'static Group) {
        for index in (1..=Group::MOST_ITEMS).rev() {
            self.remove_item(parent, group, index);
        }
        self.replaced.retain(|&replaced| replaced != (parent, group));
    }

    /// Removes one item; those after it move up.
    pub fn remove_item(&mut self, parent: Scope, group: &'static Group, index: u8) {
        if self.scenario.item(parent.item(group, index)).is_none() {
            return;
        }
        let siblings = self.scenario.item(parent).into_iter().flat_map(|item| item.items(group));
        let kept: Vec<u8> = siblings.map(|item| item.index()).filter(|&i| i != index).collect();
        self.scenario.remove_item(parent, group, index);
        self.import.values.retain_mut(|value| {
            let mut moved = Scope::TOP;
            for (step, mut number) in value.cell.scope.steps() {
                if (moved, step) == (parent, group) {
                    let Some(place) = kept.iter().position(|&i| i == number) else { return false };
                    number = place as u8 + 1;
                }
                moved = moved.item(step, number);
            }
            value.cell.scope = moved;
            true
        });
    }

    /// A new item. The first one that the files give replaces all that the group had before.
    pub fn next_item(
        &mut self,
        parent: Scope,
        group: &'static Group,
        line: usize,
    ) -> Option<Scope> {
        if !self.replaced.contains(&(parent, group)) {
            self.clear(parent, group);
            self.replaced.push((parent, group));
            if group.required {
                return Some(parent.item(group, 1));
            }
        }
        self.add_item(parent, group, line)
    }

    /// A new item beside those that the group has. A full group is reported.
    pub fn add_item(&mut self, parent: Scope, group: &'static Group, line: usize) -> Option<Scope> {
        let item = self.scenario.add_item(parent, group);
        if item.is_none() {
            let most = u64::from(Group::MOST_ITEMS);
            self.unusable(
                line,
                text!("This {} was not read: a sheet holds {}.", group.label, most),
            );
        }
        item
    }
}
