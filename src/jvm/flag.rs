//! The flags that decide sizes, and how the JVM reads each one's value.

use crate::quantity::{Bytes, Unit, read_real};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// `-Xmx` or `MaxHeapSize`.
    MaxHeap,
    /// `-Xms` or `InitialHeapSize`.
    InitialHeap,
    /// `MaxRAMPercentage`.
    HeapShare,
    /// `MaxRAMFraction`, the older way to say the same.
    HeapDivisor,
    MaxRam,
    DirectMemory,
    CodeCache,
    Metaspace,
    Processors,
    ObjectAlignment,
    CompressedOops,
    CompactHeaders,
    Zgc,
    ContainerSupport,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Size,
    Percentage,
    Count,
    Switch,
}

const OPTIONS: [(&str, Flag); 14] = [
    ("MaxHeapSize", Flag::MaxHeap),
    ("InitialHeapSize", Flag::InitialHeap),
    ("MaxRAMPercentage", Flag::HeapShare),
    ("MaxRAMFraction", Flag::HeapDivisor),
    ("MaxRAM", Flag::MaxRam),
    ("MaxDirectMemorySize", Flag::DirectMemory),
    ("ReservedCodeCacheSize", Flag::CodeCache),
    ("MaxMetaspaceSize", Flag::Metaspace),
    ("ActiveProcessorCount", Flag::Processors),
    ("ObjectAlignmentInBytes", Flag::ObjectAlignment),
    ("UseCompressedOops", Flag::CompressedOops),
    ("UseCompactObjectHeaders", Flag::CompactHeaders),
    ("UseZGC", Flag::Zgc),
    ("UseContainerSupport", Flag::ContainerSupport),
];

impl Flag {
    /// As admins know it: `-Xmx`, `MaxDirectMemorySize`.
    pub fn name(self) -> &'static str {
        match self {
            Self::MaxHeap => "-Xmx",
            Self::InitialHeap => "-Xms",
            _ => OPTIONS.iter().find(|(_, flag)| *flag == self).map_or("", |(name, _)| name),
        }
    }

    /// The flag that one word of a command line sets, and the text of its value.
    pub fn in_word(word: &str) -> Option<(Self, &str)> {
        let Some(option) = word.strip_prefix("-XX:") else {
            let mut short = [Self::MaxHeap, Self::InitialHeap].into_iter();
            return short.find_map(|flag| Some((flag, word.strip_prefix(flag.name())?)));
        };
        let (name, value) = match option.split_at_checked(1)? {
            ("+", name) => (name, "true"),
            ("-", name) => (name, "false"),
            _ => option.split_once('=')?,
        };
        OPTIONS.iter().find(|(known, _)| *known == name).map(|&(_, flag)| (flag, value))
    }

    pub(super) fn syntax(self) -> Syntax {
        match self {
            Self::MaxHeap
            | Self::InitialHeap
            | Self::MaxRam
            | Self::DirectMemory
            | Self::CodeCache
            | Self::Metaspace => Syntax::Size,
            Self::HeapShare => Syntax::Percentage,
            Self::HeapDivisor | Self::Processors | Self::ObjectAlignment => Syntax::Count,
            Self::CompressedOops | Self::CompactHeaders | Self::Zgc | Self::ContainerSupport => {
                Syntax::Switch
            }
        }
    }

    /// The value as a link spells it, or `None` if the JVM cannot read it.
    pub(super) fn spell(self, value: &str) -> Option<String> {
        match self.syntax() {
            Syntax::Size => read_size(value).map(Bytes::compact),
            Syntax::Percentage => read_percentage(value).map(|_| format!("{value}%")),
            Syntax::Count => value.parse::<i32>().ok().map(|count| count.to_string()),
            Syntax::Switch => value.parse::<bool>().ok().map(|_| value.to_owned()),
        }
    }
}

/// A whole number with at most one letter. Without one it is bytes.
pub fn read_size(text: &str) -> Option<Bytes> {
    let digits = text.strip_suffix(|c: char| "kmgtKMGT".contains(c)).unwrap_or(text);
    let unit = Unit::read(&text[digits.len()..]).unwrap_or(Unit::Byte);
    let count = match digits.split_at_checked(2) {
        Some(("0x" | "0X", hexadecimal)) => u64::from_str_radix(hexadecimal, 16),
        _ => digits.parse(),
    };
    let size = unit.size() * count.ok()?;
    (!digits.contains('+') && u64::try_from(size.0).is_ok()).then_some(size)
}

pub(super) fn read_percentage(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    read_real(text).filter(|percent| is_plain && *percent <= 100.0)
}
