//! How a sheet arranges its inputs: sections, and groups that repeat.

use super::InputSpec;

#[derive(Clone, Copy)]
pub enum Member {
    Input(&'static InputSpec),
    Section(Section),
    Group(&'static Group),
}

/// Lists inputs, sections and groups in the order that the form shows them.
#[macro_export]
macro_rules! members {
    ($($member:expr),* $(,)?) => {
        const { &[$($member.member()),*] }
    };
}

/// A heading in the form. It has no bearing on keys.
#[derive(Clone, Copy)]
pub struct Section {
    pub title: &'static str,
    pub members: &'static [Member],
    pub folded: bool,
}

impl Section {
    pub const fn open(title: &'static str, members: &'static [Member]) -> Self {
        Self { title, members, folded: false }
    }

    pub const fn folded(title: &'static str, members: &'static [Member]) -> Self {
        Self { title, members, folded: true }
    }

    pub const fn member(self) -> Member {
        Member::Section(self)
    }
}

/// Inputs that repeat behind `KEY.N.`. Groups nest two deep. Declare each as a `static`.
pub struct Group {
    pub key: &'static str,
    /// One item, in lower case: `query class`.
    pub label: &'static str,
    pub members: &'static [Member],
    /// Whether item 1 always exists.
    pub required: bool,
    /// Whether item 1's keys go without the prefix.
    pub first_is_bare: bool,
    pub naming: Option<Naming>,
}

/// How the items of a group at the top of a form are named. Letter case does not tell names apart.
#[derive(Clone, Copy)]
pub struct Naming {
    pub name: &'static InputSpec,
    /// The text inputs, anywhere in the form, whose value is such a name.
    pub references: &'static [&'static InputSpec],
}

impl Group {
    pub const MOST_ITEMS: u8 = 64;

    /// No item until one is mentioned.
    pub const fn optional(
        key: &'static str,
        label: &'static str,
        members: &'static [Member],
    ) -> Self {
        Self { key, label, members, required: false, first_is_bare: false, naming: None }
    }

    pub const fn required(
        key: &'static str,
        label: &'static str,
        members: &'static [Member],
    ) -> Self {
        Self { required: true, ..Self::optional(key, label, members) }
    }

    /// Required, and prefixed only from item 2: `concurrency`, `class.2.concurrency`.
    pub const fn bare_first(
        key: &'static str,
        label: &'static str,
        members: &'static [Member],
    ) -> Self {
        Self { first_is_bare: true, ..Self::required(key, label, members) }
    }

    pub const fn named(self, naming: Naming) -> Self {
        Self { naming: Some(naming), ..self }
    }

    pub const fn member(&'static self) -> Member {
        Member::Group(self)
    }
}

impl Member {
    /// The inputs and groups of `members`, in order, with sections dissolved.
    pub fn flatten(members: &'static [Self]) -> Vec<Self> {
        let mut flat = Vec::new();
        for member in members {
            match member {
                Self::Section(section) => flat.append(&mut Self::flatten(section.members)),
                other => flat.push(*other),
            }
        }
        flat
    }
}
