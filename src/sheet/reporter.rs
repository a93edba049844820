//! What an engine writes its report through. The same code runs in full and in brief, and the brief
//! copy, which is all that a page needs to respond, links no working, detail or fix.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{
    Basis, Change, Figure, FigureSpec, Finding, IncidentKind, Item, Report, Scope, Severity,
    Shortfall,
};
use crate::quantity::Quantity;
use crate::text::Text;

pub trait Reporter: DerefMut<Target = Report> + Sized {
    const IS_FULL: bool;

    /// A brief sheet knows no errors, and asking this way keeps it from linking them.
    #[inline(always)]
    fn has_incident(&self, top: Item<'_>, kind: &IncidentKind) -> bool {
        Self::IS_FULL && top.incidents().iter().any(|incident| incident.kind == kind)
    }

    /// `working` is the formula with the user's numbers, up to but not including `= value`.
    fn figure(
        &mut self,
        spec: &'static FigureSpec,
        value: impl Into<Quantity>,
        basis: Basis,
        working: impl FnOnce() -> Text,
    ) -> Entry<'_, Figure, Self> {
        self.figure_at(Scope::TOP, spec, value, basis, working)
    }

    fn figure_at(
        &mut self,
        scope: Scope,
        spec: &'static FigureSpec,
        value: impl Into<Quantity>,
        basis: Basis,
        working: impl FnOnce() -> Text,
    ) -> Entry<'_, Figure, Self> {
        Entry::new(self.add_figure(scope, spec, value, basis)).in_full(|it| it.working = working())
    }

    /// Among findings of one severity, the first reported leads.
    fn finding(
        &mut self,
        severity: Severity,
        name: &'static str,
        message: Text,
    ) -> Entry<'_, Finding, Self> {
        Entry::new(self.add_finding(severity, name, message))
    }
}

macro_rules! reporters {
    ($($(#[$doc:meta])* $name:ident: $is_full:literal;)*) => {$(
        $(#[$doc])*
        pub struct $name<'a>(pub &'a mut Report);

        impl Reporter for $name<'_> {
            const IS_FULL: bool = $is_full;
        }

        impl Deref for $name<'_> {
            type Target = Report;

            fn deref(&self) -> &Report {
                self.0
            }
        }

        impl DerefMut for $name<'_> {
            fn deref_mut(&mut self) -> &mut Report {
                self.0
            }
        }
    )*};
}

reporters! {
    /// Keeps all that an engine says.
    Full: true;
    /// Keeps the values of figures, the messages of findings, and the charts.
    Brief: false;
}

/// A figure or a finding that has just been reported. Its closures run only in full.
pub struct Entry<'r, T, R>(&'r mut T, PhantomData<R>);

impl<'r, T, R: Reporter> Entry<'r, T, R> {
    fn new(reported: &'r mut T) -> Self {
        Self(reported, PhantomData)
    }

    #[inline(always)]
    fn in_full(self, add: impl FnOnce(&mut T)) -> Self {
        if R::IS_FULL {
            add(self.0);
        }
        self
    }
}

impl<R: Reporter> Entry<'_, Figure, R> {
    /// One line more, such as where the engine departs from its documentation.
    pub fn note(self, note: impl FnOnce() -> Text) -> Self {
        self.in_full(|figure| figure.note = Some(note()))
    }

    /// It means nothing in this scenario, such as an operator's limit in a plan without one.
    pub fn does_not_apply(self, why: impl FnOnce() -> Text) -> Self {
        self.0.applies = false;
        self.note(why)
    }

    /// Offers the figure for the first screen, which takes the first four offered.
    pub fn key(self) -> Self {
        self.0.is_key = true;
        self
    }

    pub fn rests_on_placeholder(self) -> Self {
        self.0.rests_on_placeholder = true;
        self
    }
}

impl<R: Reporter> Entry<'_, Finding, R> {
    pub fn at(self, scope: Scope) -> Self {
        self.0.scope = scope;
        self
    }

    pub fn falls_short(self, shortfall: Shortfall) -> Self {
        self.0.shortfall = Some(shortfall);
        self
    }

    /// What will happen and why, in a sentence or two.
    pub fn detail(self, detail: impl FnOnce() -> Text) -> Self {
        self.in_full(|finding| _ = finding.detail(detail()))
    }

    pub fn engine_says(self, error: impl FnOnce() -> Text) -> Self {
        self.in_full(|finding| _ = finding.engine_says(error()))
    }

    pub fn try_setting<C: AsRef<[Change]>>(self, changes: impl FnOnce() -> C) -> Self {
        self.in_full(|finding| _ = finding.try_setting(changes().as_ref()))
    }

    /// `offer` gives the trade-off's name and its changes.
    pub fn trade_off<C: AsRef<[Change]>>(self, offer: impl FnOnce() -> (Text, C)) -> Self {
        self.in_full(|finding| {
            let (name, changes) = offer();
            finding.trade_off(name, changes.as_ref());
        })
    }

    /// For more than a line: details that depend on the case, further fixes and trade-offs.
    pub fn explain(self, explain: impl FnOnce(&mut Finding)) -> Self {
        self.in_full(explain)
    }
}
