//! What an engine describes: its inputs, a scenario of their values, and the report on it.

mod declaration;
mod figure;
mod finding;
mod fix;
mod forecast;
mod form;
mod incident;
mod incident_link;
mod input;
mod item;
pub mod link;
mod names;
pub mod outlook;
mod placeholders;
mod provenance;
mod references;
mod report;
mod reporter;
mod round;
mod scenario;
mod scope;
mod spelling;
mod stops;
mod value;
mod verdict;

pub use declaration::Input;
pub use figure::{Basis, Figure, FigureSpec};
pub use finding::{Finding, FixCandidate, Severity, Shortfall, TradeOff};
pub use forecast::Forecast;
pub use form::{Group, Member, Naming, Section};
pub use incident::{Carried, Cause, Exhausted, Incident, IncidentKind};
pub use input::{InputSpec, Kind, NOT_GIVEN, Role, Special};
pub use item::Item;
pub use names::{Declared, unknown};
pub use outlook::Hardware;
pub use report::{Load, REFUSED_VALUE, Report};
pub use reporter::{Brief, Entry, Full, Reporter};
pub use scenario::{Change, Mark, Problem, Scenario};
pub use scope::{Cell, Scope, labels};
pub use spelling::Place;
pub use value::{InputType, Value};
pub use verdict::{Outcome, Verdict};

/// One engine's calculator: its inputs, and a pure function from their values to a report.
pub struct Sheet {
    /// The name in addresses and commands: `drill`.
    pub id: &'static str,
    /// `Drill`
    pub name: &'static str,
    /// `Apache Drill`
    pub full_name: &'static str,
    /// One line on what it sizes.
    pub summary: &'static str,
    /// The releases that its rules describe: `Drill 1.22`.
    pub versions: &'static str,
    pub form: &'static [Member],
    pub hardware: Hardware,
    /// Each with a sentence on what it means.
    pub figures: &'static [(&'static FigureSpec, &'static str)],
    /// The errors that a scenario can keep.
    pub incidents: &'static [&'static IncidentKind],
    /// The first one opens the page.
    pub examples: &'static [Example],
    /// Must not panic on any scenario.
    pub evaluate: fn(Item<'_>, &mut Report),
}

pub struct Example {
    pub name: &'static str,
    /// A link's fragment, without `v`.
    pub link: &'static str,
}

impl Sheet {
    /// A copy for a page's first download, with rules that run through [`Brief`]. It knows no errors.
    pub const fn in_brief(&self, evaluate: fn(Item<'_>, &mut Report)) -> Self {
        Self { figures: &[], incidents: &[], evaluate, ..*self }
    }

    /// A copy for a program that only reads and writes scenarios, and so need not link the rules.
    /// Its reports are empty.
    pub const fn without_rules(&self) -> Self {
        Self { figures: &[], examples: &[], evaluate: |_, _| {}, ..*self }
    }

    /// By its id, without a scope's prefix. Gives its meaning too.
    pub fn figure(&self, id: &str) -> Option<(&'static FigureSpec, &'static str)> {
        self.figures.iter().copied().find(|(spec, _)| spec.id == id)
    }

    pub fn incident_kind(&self, id: &str) -> Option<&'static IncidentKind> {
        self.incidents.iter().copied().find(|kind| kind.id == id)
    }
}

/// Descriptions are statics, so two are the same exactly when their addresses are.
macro_rules! identified_by_address {
    ($($type:ty => $name:ident),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.$name)
            }
        }
    )*};
}

identified_by_address!(Sheet => id, InputSpec => key, Group => key, FigureSpec => id, IncidentKind => id);
