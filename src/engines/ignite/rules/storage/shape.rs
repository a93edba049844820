//! All about a table that does not depend on its number of rows.

use std::cell::RefCell;
use std::rc::Rc;

use super::index::Index;
use super::lists::{self, Declared, Values};
use super::packing::Packing;
use super::record::{Field, Record};
use crate::choices;
use crate::engines::ignite::rules::columns::{self, Column, Of, Type, USUAL_DIGITS};

/// Stands in for a length that is neither given nor declared.
const GUESSED_LENGTH: u64 = 100;
static KEY_HASH: Field =
    Field { of: Type::Int, declared: None, length: [0, 0], nulls: 0.0, values: Values::Random };
/// Twice the tables that a scenario can have, for a pinned one beside it.
const MOST_REMEMBERED: usize = 128;

choices! {
    pub enum KeyOrder {
        Ascending = ("ascending", "Ascending, as from a sequence"),
        Random = ("random", "Random"),
        Descending = ("descending", "Descending"),
    }
}

/// The lists are as the user typed them, and have been checked.
#[derive(Clone, PartialEq)]
pub struct Description {
    pub columns: Rc<str>,
    pub key: Rc<str>,
    pub affinity_key: Rc<str>,
    pub indexes: Rc<str>,
    pub lengths: Rc<str>,
    pub nulls: Rc<str>,
    pub values: Rc<str>,
    pub key_order: Option<KeyOrder>,
    pub key_inline_size: Option<u64>,
    pub is_table: bool,
    pub writes_nulls: bool,
    pub is_evictable: bool,
    pub page: u64,
}

pub struct Shape {
    pub page: u64,
    /// Where a length is not given, with the declared one.
    pub packing: Packing,
    /// With nothing in those columns. `None` when every length is given.
    pub least_packing: Option<Packing>,
    /// Whether a length is neither given nor declared.
    pub is_unbounded: bool,
    pub mean_row: u64,
    pub largest_row: u64,
    pub indexes: Vec<Index>,
    /// Set if the key is its own hash code, which is when hash trees fill in its order.
    pub counting_key: Option<KeyOrder>,
    /// The first name in a list that is no column's.
    pub unknown_name: Option<String>,
}

thread_local! {
    /// Replaying a free list takes a millisecond, and sliders and plans ask for it again and again.
    static REMEMBERED: RefCell<Vec<(Description, Rc<Shape>)>> = RefCell::default();
}

impl Description {
    pub fn shape(self) -> Rc<Shape> {
        REMEMBERED.with_borrow_mut(|remembered| {
            if let Some((_, shape)) = remembered.iter().find(|(known, _)| *known == self) {
                return shape.clone();
            }
            let shape = Rc::new(Builder::new(&self).build());
            remembered.truncate(MOST_REMEMBERED - 1);
            remembered.insert(0, (self, shape.clone()));
            shape
        })
    }
}

struct Builder<'a> {
    description: &'a Description,
    columns: Vec<Column<'a>>,
    fields: Vec<Field>,
    unknown_name: Option<String>,
}

impl<'a> Builder<'a> {
    fn new(description: &'a Description) -> Self {
        let columns = columns::read(&description.columns, Of::Table).unwrap_or_default();
        let fields = columns.iter().map(declared_field).collect();
        Self { description, columns, fields, unknown_name: None }
    }

    fn build(mut self) -> Shape {
        let description = self.description;
        let open = self.take_lists();
        let key = self.key();
        let order = self.order_key(&key);
        let indexes = if description.is_table { self.indexes(&key) } else { Vec::new() };
        let sizes = self.sizes(&key);
        let is_integer = |&only: &usize| matches!(self.fields[only].of, Type::Int | Type::BigInt);
        let counts = key.len() == 1 && key.iter().all(is_integer) && order != KeyOrder::Random;
        open.iter().for_each(|&position| self.fields[position].length = [0, 0]);
        Shape {
            page: description.page,
            packing: Packing::of(&sizes, description.page),
            least_packing: open.first().map(|_| Packing::of(&self.sizes(&key), description.page)),
            is_unbounded: open.iter().any(|&position| self.fields[position].declared.is_none()),
            mean_row: sizes.iter().sum::<u64>() / sizes.len() as u64,
            largest_row: sizes.iter().copied().max().unwrap_or_default(),
            indexes,
            counting_key: counts.then_some(order),
            unknown_name: self.unknown_name,
        }
    }

    fn position(&mut self, name: &str) -> Option<usize> {
        let position = self.columns.iter().position(|it| it.name.eq_ignore_ascii_case(name));
        if position.is_none() && self.unknown_name.is_none() {
            self.unknown_name = Some(name.into());
        }
        position
    }

    fn assign<T>(&mut self, pairs: Vec<(&str, T)>, mut assign: impl FnMut(usize, &mut Field, T)) {
        for (name, value) in pairs {
            if let Some(position) = self.position(name) {
                assign(position, &mut self.fields[position], value);
            }
        }
    }

    /// Returns the columns whose length stays open. A decimal's digits matter too little.
    fn take_lists(&mut self) -> Vec<usize> {
        let Description { lengths, nulls, values, .. } = self.description;
        let has_length = |of: Type| of.longest().is_some() && of != Type::Decimal;
        let mut open: Vec<_> =
            (0..self.fields.len()).filter(|&it| has_length(self.fields[it].of)).collect();
        self.assign(lists::lengths(lengths).unwrap_or_default(), |position, field, length| {
            field.length = length;
            open.retain(|&other| other != position);
        });
        self.assign(lists::nulls(nulls).unwrap_or_default(), |_, field, it| field.nulls = it);
        self.assign(lists::values(values).unwrap_or_default(), |_, field, it| field.values = it);
        open
    }

    /// The columns that are listed as the key, or marked as it, or else the first.
    fn key(&mut self) -> Vec<usize> {
        let listed = lists::names(&self.description.key);
        let mut key: Vec<_> = listed.filter_map(|name| self.position(name)).collect();
        if key.is_empty() {
            key.extend((0..self.columns.len()).filter(|&it| self.columns[it].is_key));
        }
        if key.is_empty() && !self.columns.is_empty() {
            key.push(0);
        }
        key
    }

    fn order_key(&mut self, key: &[usize]) -> KeyOrder {
        let Some(first) = key.first().map(|&first| &mut self.fields[first]) else {
            return KeyOrder::Random;
        };
        let usual = if first.of == Type::Uuid { KeyOrder::Random } else { KeyOrder::Ascending };
        let order = self.description.key_order.unwrap_or(usual);
        first.values = match order {
            KeyOrder::Ascending => Values::Ascending,
            KeyOrder::Random => Values::Random,
            KeyOrder::Descending => Values::Descending,
        };
        order
    }

    fn indexes(&mut self, key: &[usize]) -> Vec<Index> {
        let description = self.description;
        let primary = Declared {
            name: "primary key",
            columns: Vec::new(),
            inline_size: description.key_inline_size,
        };
        let mut indexes = vec![self.index(&primary, key, false)];
        if let Some(name) = lists::names(&description.affinity_key).next() {
            let affinity =
                Declared { name: "affinity key", columns: vec![(name, false)], inline_size: None };
            indexes.push(self.index(&affinity, key, false));
        }
        for declared in lists::indexes(&description.indexes).unwrap_or_default() {
            indexes.push(self.index(&declared, key, key.len() > 1));
        }
        indexes
    }

    /// A declared index also inlines the hash code of a key that has several columns.
    fn index(&mut self, declared: &Declared<'_>, key: &[usize], has_hash: bool) -> Index {
        let find = |&(name, is_descending): &(&str, _)| Some((self.position(name)?, is_descending));
        let own: Vec<_> = declared.columns.iter().filter_map(find).collect();
        // A key of one column is appended even if the index lists it.
        let is_appended =
            |position: &&usize| key.len() == 1 || own.iter().all(|it| it.0 != **position);
        let appended = key.iter().filter(is_appended).map(|&position| (position, false));
        let columns = own.iter().copied().chain(appended);
        let mut fields: Vec<_> =
            columns.map(|(position, it)| (&self.fields[position], it)).collect();
        fields.extend(has_hash.then_some((&KEY_HASH, false)));
        let name = if declared.name.is_empty() { declared.columns[0].0 } else { declared.name };
        Index::new(name.into(), &fields, declared.inline_size)
    }

    fn sizes(&self, key: &[usize]) -> Vec<u64> {
        let Description { is_table, writes_nulls, is_evictable, .. } = *self.description;
        let values = (0..self.fields.len()).filter(|position| !key.contains(position));
        let value = values.map(|position| &self.fields[position]).collect();
        let key = key.iter().map(|&position| &self.fields[position]).collect();
        Record { key, value, is_table, writes_nulls, is_evictable }.sizes()
    }
}

/// Whole numbers and times usually count up or repeat, which is the worst case for an index.
fn declared_field(column: &Column<'_>) -> Field {
    let guess = if column.of == Type::Decimal { USUAL_DIGITS } else { GUESSED_LENGTH };
    let values = match column.of {
        Type::Boolean => Values::Few(2),
        Type::TinyInt => Values::Few(256),
        Type::SmallInt | Type::Int | Type::BigInt | Type::Date | Type::Timestamp => {
            Values::Ascending
        }
        _ => Values::Random,
    };
    let length = [column.length.unwrap_or(guess); 2];
    Field { of: column.of, declared: column.length, length, nulls: 0.0, values }
}
