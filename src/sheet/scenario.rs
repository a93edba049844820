//! The values of one sheet's inputs. A scenario holds only what its inputs accept.

use std::rc::Rc;

use super::item::Node;
use super::report::Purpose;
use super::scope::Target;
use super::{Cell, Group, Incident, Item, Kind, Member, Place, Report, Scope, Sheet, Value};
use crate::text;
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub sheet: &'static Sheet,
    top: Rc<Node>,
}

/// A new value for one input; `None` returns it to its default.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub cell: Cell,
    pub value: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Advice leaves the input alone.
    Locked,
    /// A file only suggested the value, and the user has not confirmed it.
    Assumed,
    /// The value is the example's, not the user's.
    Example,
    /// A file gives the input a value that the engine refuses.
    Refused,
    /// A log, an error or a default gave the value, which yields to any that is stated.
    Hinted,
}

/// Why a key and its value could not be used.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    UnknownKey,
    Refused(Text),
}

impl Scenario {
    /// Every input at its default.
    pub fn new(sheet: &'static Sheet) -> Self {
        Self { sheet, top: Rc::new(Node::new(sheet.form)) }
    }

    pub fn top(&self) -> Item<'_> {
        Item { scope: Scope::TOP, node: &self.top }
    }

    pub fn item(&self, scope: Scope) -> Option<Item<'_>> {
        let node =
            scope.steps().try_fold(&*self.top, |node, (group, index)| node.child(group, index))?;
        Some(Item { scope, node })
    }

    /// Figures and findings at the least cost, for a search.
    pub fn evaluate(&self) -> Report {
        Report::of(self, Purpose::Search)
    }

    /// Also marks the figures that rest on a placeholder.
    pub fn evaluate_for_reading(&self) -> Report {
        Report::of(self, Purpose::Reading).with_growth(self)
    }

    pub fn evaluate_with_charts(&self) -> Report {
        self.evaluate_for_first_screen().with_growth(self)
    }

    /// Without the month in which the data outgrows the cluster.
    pub fn evaluate_for_first_screen(&self) -> Report {
        Report::of(self, Purpose::Page)
    }

    pub fn set_value(&self, cell: Cell) -> Option<&Value> {
        self.item(cell.scope)?.set_value(cell.input)
    }

    /// The value that is set, or else the default.
    pub fn value(&self, cell: Cell) -> Option<Value> {
        self.set_value(cell).cloned().or_else(|| cell.input.default())
    }

    /// Creates the cell's item if need be. A refused value changes nothing.
    pub fn apply(&mut self, change: &Change) -> Result<(), Text> {
        if let Some(value) = &change.value {
            change.cell.input.check(value)?;
        }
        self.put(change.cell, change.value.as_ref());
        Ok(())
    }

    pub fn reset(&mut self, cell: Cell) {
        self.put(cell, None);
    }

    /// A new value is the user's own, so only its lock stays.
    fn put(&mut self, cell: Cell, value: Option<&Value>) {
        self.node_mut(cell.scope).edit(cell.input, &mut |entry| {
            entry.value = value.cloned();
            entry.marks[Mark::Assumed as usize..].fill(false);
            entry.earlier.take_if(|earlier| *earlier == entry.value);
        });
    }

    /// Notes what the running system has for a setting that is about to differ.
    pub fn remember(&mut self, cell: Cell, earlier: Option<Value>) {
        self.node_mut(cell.scope)
            .edit(cell.input, &mut |entry| entry.earlier = Some(earlier.clone()));
    }

    /// The value as it is now is what the running system has.
    pub fn forget_revision(&mut self, cell: Cell) {
        self.node_mut(cell.scope).edit(cell.input, &mut |entry| entry.earlier = None);
    }

    /// The user's own table of machines, which only the planner reads.
    pub fn machines(&self) -> Option<&str> {
        self.top.machines.as_deref()
    }

    pub fn set_machines(&mut self, table: Option<Rc<str>>) {
        Rc::make_mut(&mut self.top).machines = table;
    }

    pub(super) fn incidents_mut(&mut self) -> &mut Vec<Incident> {
        &mut Rc::make_mut(&mut self.top).incidents
    }

    pub(super) fn remove_blank_items(&mut self) {
        Rc::make_mut(&mut self.top).prune();
    }

    pub fn with(&self, changes: &[Change]) -> Result<Self, Text> {
        let mut changed = self.clone();
        changes.iter().try_for_each(|change| changed.apply(change))?;
        Ok(changed)
    }

    /// Applies one `KEY=VALUE` of a link or a command.
    pub fn assign(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        match self.sheet.target(key).ok_or(Problem::UnknownKey)? {
            Target::Cell(cell) => cell
                .input
                .read(text, Place::Link)
                .and_then(|value| self.apply(&Change { cell, value }))
                .map_err(Problem::Refused),
            Target::Item(scope) if text.is_empty() => {
                self.node_mut(scope);
                Ok(())
            }
            Target::Item(_) => Err(Problem::UnknownKey),
            Target::IndexOutOfRange(group) => Err(Problem::Refused(text!(
                "Number each {} from 1 to {}.",
                group.label,
                Group::MOST_ITEMS
            ))),
        }
    }

    pub fn has_mark(&self, cell: Cell, mark: Mark) -> bool {
        let entry = self.item(cell.scope).and_then(|item| item.node.entry(cell.input));
        entry.is_some_and(|entry| entry.marks[mark as usize])
    }

    pub fn set_mark(&mut self, cell: Cell, mark: Mark, on: bool) {
        self.node_mut(cell.scope).edit(cell.input, &mut |entry| entry.marks[mark as usize] = on);
    }

    pub fn marked(&self, mark: Mark) -> Vec<Cell> {
        fn collect(node: &Node, scope: Scope, mark: Mark, cells: &mut Vec<Cell>) {
            let entries = node.entries.iter().filter(|entry| entry.marks[mark as usize]);
            cells.extend(entries.map(|entry| scope.cell(entry.input)));
            for child in &node.children {
                collect(&child.node, scope.item(child.group, child.index), mark, cells);
            }
        }
        let mut cells = Vec::new();
        collect(&self.top, Scope::TOP, mark, &mut cells);
        cells
    }

    /// Adds an item under the first free number; `None` when the group is full.
    pub fn add_item(&mut self, parent: Scope, group: &'static Group) -> Option<Scope> {
        let node = self.node_mut(parent);
        let index = (1..=Group::MOST_ITEMS).find(|&index| node.child(group, index).is_none())?;
        node.child_or_new(group, index);
        Some(parent.item(group, index))
    }

    /// Removes an item and renumbers the rest. A required group is left with one of defaults.
    pub fn remove_item(&mut self, parent: Scope, group: &'static Group, index: u8) {
        let node = self.node_mut(parent);
        node.children.retain(|child| (child.group, child.index) != (group, index));
        let siblings = node.children.iter_mut().filter(|child| child.group == group);
        siblings.zip(1..).for_each(|(child, index)| child.index = index);
        if group.required {
            node.child_or_new(group, 1);
        }
    }

    /// Every input of every item, in the form's order, an item's own before those of its groups.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.visit(&mut |item, members| {
            cells.extend(members.iter().filter_map(|member| match member {
                Member::Input(input) => Some(item.scope.cell(input)),
                _ => None,
            }));
        });
        cells
    }

    /// Calls `visitor` with each item, parents first, and with its inputs and groups.
    pub(super) fn visit(&self, visitor: &mut dyn FnMut(Item<'_>, &[Member])) {
        visit(self.top(), &Member::flatten(self.sheet.form), visitor);
    }

    fn node_mut(&mut self, scope: Scope) -> &mut Node {
        let top = Rc::make_mut(&mut self.top);
        scope.steps().fold(top, |node, (group, index)| node.child_or_new(group, index))
    }
}

fn visit(item: Item<'_>, members: &[Member], visitor: &mut dyn FnMut(Item<'_>, &[Member])) {
    visitor(item, members);
    for member in members {
        if let Member::Group(group) = member {
            let inner = Member::flatten(group.members);
            item.items(group).for_each(|child| visit(child, &inner, visitor));
        }
    }
}

impl Change {
    /// The pair that `Scenario::assign` reads back.
    pub fn pair(&self) -> (String, String) {
        let input = self.cell.input;
        let value = self.value.clone().or_else(|| input.default());
        let blank = if matches!(input.kind, Kind::Text(_)) { "" } else { "auto" };
        (
            self.cell.key(),
            value.map_or_else(|| blank.into(), |value| input.spell(&value, Place::Link)),
        )
    }
}
