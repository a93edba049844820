//! The phases of a slider's use.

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
    pub fn moved(self) -> Self {
        match self {
            Self::Idle | Self::Released => Self::Stepped,
            Self::Stepped | Self::Moving => Self::Moving,
        }
    }

    pub fn released(self) -> Self {
        if self == Self::Idle { Self::Idle } else { Self::Released }
    }
}
