//! Everything that can happen to an editor.

use std::rc::Rc;

use yew::Callback;

use super::folds::Fold;
use crate::sheet::{Cell, Example, Group, Mark, Scenario, Scope, TradeOff, Value};
use crate::text::Text;

#[derive(Clone)]
pub enum Action {
    /// A keystroke. All of them until the field is left are one step.
    Type(Cell, Rc<str>),
    /// A slider's move. All of them until it is released are one step.
    Slide(Cell, Option<Value>),
    Release,
    /// A slider has the focus.
    Activate(Cell),
    /// The user has finished with a field.
    Leave,
    Set(Cell, Option<Value>),
    Mark(Cell, Mark, bool),
    AddItem(Scope, &'static Group),
    RemoveItem(Scope, &'static Group, u8),

    /// Applies the fix of the finding with this id.
    Fix(Rc<str>),
    /// For a finding whose fixes were not looked for unasked.
    LookForFixes(Rc<str>),
    Trade(TradeOff),
    /// Forgets the pasted error whose finding has this name.
    Dismiss(&'static str),

    /// Replaces the scenario. `what` says what was done.
    Adopt {
        scenario: Scenario,
        what: Text,
        notices: Vec<Text>,
    },
    OpenLink(Rc<str>),
    OpenExample(&'static Example),
    KeepExample,
    ClearExample,
    /// To a blank sheet or, in an embed, to its author's values.
    StartOver,
    Pin(Option<Scenario>),
    SwapWithPinned,
    DismissNotices,
    Undo,
    Redo,

    Fold(Fold, bool),
    /// Unfolds a field and gives it the focus.
    Reveal(Cell),
    /// The inputs have come to rest.
    Settle,
}

pub type Dispatch = Callback<Action>;

/// A listener that dispatches one fixed action.
pub fn send<E: 'static>(dispatch: &Dispatch, action: Action) -> Callback<E> {
    dispatch.reform(move |_| action.clone())
}
