//! What an engine describes, and all that is written once on top of it.

mod assessment;
mod compare;
mod declaration;
mod dial;
mod export;
mod figure;
mod finding;
mod fix;
mod form;
mod goal;
mod input;
mod item;
pub mod json;
pub mod link;
pub mod markdown;
mod names;
mod proposal;
mod report;
mod round;
mod scenario;
mod scope;
mod solve;
mod spelling;
mod stops;
mod sweep;
mod text;
mod toolkit;
mod value;

pub use assessment::{Assessment, Cure};
pub use compare::{Comparison, Row};
pub use declaration::Input;
pub use figure::{Basis, Figure, FigureSpec};
pub use finding::{Finding, Remedy, Severity};
pub use form::{Group, Member, Section};
pub use input::{InputSpec, Kind, NOT_GIVEN, Role, Special};
pub use item::Item;
pub use names::{Declared, unknown};
pub use proposal::{Advised, Proposal, Proposed};
pub use report::{Outcome, Report, Verdict};
pub use scenario::{Change, Mark, Problem, Scenario};
pub use scope::{Scope, Slot};
pub use solve::{Query, Solution, Trial};
pub use spelling::Place;
pub use sweep::{Dimension, Point, Survey, Sweep};
pub use text::{Arg, Span, Text, count_gaps};
pub use toolkit::{Advice, Goal, Question, Recommendation, Snippet, Toolkit};
pub use value::{InputType, Value};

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
    pub figures: &'static [&'static FigureSpec],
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
    pub fn opening(&'static self) -> Scenario {
        link::read(self, self.examples.first().map_or("", |example| example.link)).scenario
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

identified_by_address!(Sheet => id, InputSpec => key, Group => key, FigureSpec => id);
