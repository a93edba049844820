//! The limit that binds first. The margin, the key figures and the first chart all describe it.

use crate::engines::ignite::rules::quota::Level;
use crate::quantity::Bytes;
use crate::sheet::Report;
use crate::text::Text;

/// From this share on, a limit gets a warning.
pub const CLOSE: f64 = 0.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Quota(Level),
    Heap,
    /// By its position.
    Region(usize),
    Disk,
    Host,
}

pub struct Nearest {
    pub limit: Limit,
    used: f64,
}

impl Default for Nearest {
    fn default() -> Self {
        Self { limit: Limit::Heap, used: -1.0 }
    }
}

impl Nearest {
    pub fn offer(&mut self, limit: Limit, used: f64, sentence: &Text, report: &mut Report) {
        if used > self.used {
            *self = Self { limit, used };
            report.margin(sentence.clone());
        }
    }
}

pub fn share(part: Bytes, whole: Bytes) -> f64 {
    part.as_f64() / whole.as_f64().max(1.0)
}
