//! Which parts of the page are unfolded. Only those are rendered.

use crate::sheet::{Cell, Member, Scope};

#[derive(Clone, Copy, PartialEq)]
pub enum Fold {
    /// By its title.
    Section(Scope, &'static str),
    Item(Scope),
    /// A page of the working, by its number.
    Figures(usize),
}

/// Those that were opened or closed.
#[derive(Clone, Default, PartialEq)]
pub struct Folds(Vec<(Fold, bool)>);

impl Folds {
    /// `None` while it is as it began.
    pub fn is_open(&self, fold: Fold) -> Option<bool> {
        self.0.iter().find(|(other, _)| *other == fold).map(|(_, is_open)| *is_open)
    }

    pub fn set(&mut self, fold: Fold, is_open: bool) {
        self.0.retain(|(other, _)| *other != fold);
        self.0.push((fold, is_open));
    }

    /// Opens each fold on the way to `cell`. Returns whether it is among `members`.
    pub fn open_around(&mut self, cell: Cell, scope: Scope, members: &'static [Member]) -> bool {
        members.iter().any(|member| match *member {
            Member::Input(input) => scope.cell(input) == cell,
            Member::Section(section) => self.open_if_around(
                Fold::Section(scope, section.title),
                cell,
                scope,
                section.members,
            ),
            Member::Group(group) => {
                let step = cell.scope.steps().find(|(own, _)| *own == group);
                let item = step.map(|(_, index)| scope.item(group, index));
                item.is_some_and(|item| {
                    self.open_if_around(Fold::Item(item), cell, item, group.members)
                })
            }
        })
    }

    fn open_if_around(
        &mut self,
        fold: Fold,
        cell: Cell,
        scope: Scope,
        members: &'static [Member],
    ) -> bool {
        let is_around = self.open_around(cell, scope, members);
        if is_around {
            self.set(fold, true);
        }
        is_around
    }
}
