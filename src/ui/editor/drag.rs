//! The phases of a slider's use.

use super::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drag {
    /// No slider has moved since the last pause.
    Idle,
    /// A single step, as by a key or a click.
    Stepped,
    /// Held, and moved more than once.
    Moving,
    /// Let go, with the pause still to come.
    Released,
}

impl Drag {
    pub fn after(self, action: &Action) -> Self {
        match (action, self) {
            (Action::Slide(..), Self::Idle | Self::Released) => Self::Stepped,
            (Action::Slide(..), Self::Stepped | Self::Moving) => Self::Moving,
            (Action::Release, Self::Stepped | Self::Moving | Self::Released) => Self::Released,
            _ => Self::Idle,
        }
    }
}
