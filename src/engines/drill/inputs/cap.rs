//! `DRILLBIT_MAX_PROC_MEM`, which is a size or a percentage of RAM.

use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, InputType, Place};
use crate::text;
use crate::text::Text;

#[derive(Clone, Copy, PartialEq)]
pub enum Cap {
    Unset,
    Size(Bytes),
    Percent(u16),
    /// A size with the suffix `K`, which the start script takes for zero.
    Misread(Bytes),
}

impl Cap {
    pub fn read(typed: &str) -> Option<Self> {
        if typed.is_empty() {
            return Some(Self::Unset);
        }
        if let Some(percent) = typed.strip_suffix('%') {
            return percent
                .trim()
                .parse()
                .ok()
                .filter(|&percent| percent <= 100)
                .map(Self::Percent);
        }
        let reader = Input::size("", "", Bytes::ZERO, Unit::GiB).at_least(Bytes::mib(1));
        let size = Bytes::from_value(Some(reader.spec.read(typed, Place::Link).ok()??));
        Some(if typed.ends_with(['k', 'K']) { Self::Misread(size) } else { Self::Size(size) })
    }

    pub fn check(typed: &str) -> Result<(), Text> {
        let accepted = || {
            text!("Enter a size such as 32G, a whole percentage up to 100%, or nothing for no cap.")
        };
        Self::read(typed).map(|_| ()).ok_or_else(accepted)
    }

    /// A misread cap fails both of the script's comparisons, which selects the largest code cache.
    pub fn forced_code_cache(self) -> Option<Bytes> {
        matches!(self, Self::Misread(_)).then_some(Bytes::gib(1))
    }

    /// What the script takes it for. Without the host's memory, a percentage is unknown.
    pub fn size(self, host: Option<Bytes>) -> Option<Bytes> {
        match self {
            Self::Unset => None,
            Self::Size(size) => Some(size),
            Self::Percent(percent) => {
                host.map(|host| Bytes::mib(u64::from(percent) * host.whole_mib() / 100))
            }
            Self::Misread(_) => Some(Bytes::ZERO),
        }
    }
}
