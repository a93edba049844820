//! The answer in one sentence.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text;
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Fits,
    /// It works, narrowly.
    FitsWithWarnings,
    /// No error is certain, and an essential input is missing.
    Unknown,
    DoesNotFit,
}

impl Outcome {
    pub fn words(self) -> &'static str {
        match self {
            Self::Fits => "Fits",
            Self::FitsWithWarnings => "Fits, with a warning",
            Self::Unknown => "Cannot tell yet",
            Self::DoesNotFit => "Does not fit",
        }
    }

    /// Its name for programs.
    pub fn id(self) -> &'static str {
        match self {
            Self::Fits | Self::FitsWithWarnings => "fits",
            Self::Unknown => "unknown",
            Self::DoesNotFit => "does_not_fit",
        }
    }

    pub fn is_fit(self) -> bool {
        matches!(self, Self::Fits | Self::FitsWithWarnings)
    }
}

/// JSON has its sentence; a worker's message keeps the outcome apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: Text,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", self.outcome.words(), self.reason)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.outcome, self.reason.to_string()).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (outcome, reason): (Outcome, String) = Deserialize::deserialize(deserializer)?;
        Ok(Self { outcome, reason: text!("{}", reason) })
    }
}
