//! How the JVM lays objects out, and how Ignite believes that it does (`GridUnsafe`).

use crate::quantity::Bytes;

const USUAL_ALIGNMENT: u64 = 8;
const WIDEST_ALIGNMENT: u64 = 256;
/// A compressed reference counts this many units of the alignment.
const ADDRESSES: u64 = 1 << 32;
/// HotSpot keeps this much of that range back for aligning the heap itself.
const HEAP_ALIGNMENT: Bytes = Bytes::mib(32);

#[derive(Clone, Copy)]
pub struct Jvm {
    pub heap: Bytes,
    pub compressed_oops: Option<bool>,
    pub compact_headers: bool,
    pub alignment: Option<u64>,
    pub zgc: bool,
}

impl Jvm {
    /// Asking for compressed references on a large heap implies the alignment that allows them.
    pub fn alignment(self) -> u64 {
        let implied = || {
            let mut allowed = (3..=WIDEST_ALIGNMENT.ilog2()).map(|power| 1 << power);
            let asked = self.compressed_oops == Some(true) && !self.zgc;
            allowed.find(|&alignment| asked && self.heap <= largest_compressed_heap(alignment))
        };
        self.alignment.or_else(implied).unwrap_or(USUAL_ALIGNMENT).next_power_of_two()
    }

    pub fn compresses(self) -> bool {
        self.compressed_oops != Some(false)
            && !self.zgc
            && self.heap <= largest_compressed_heap(self.alignment())
    }

    pub fn real_layout(self) -> Layout {
        Layout {
            header: if self.compact_headers { 8 } else { 12 },
            reference: if self.compresses() { 4 } else { 8 },
            alignment: self.alignment(),
        }
    }

    /// Ignite does not read `ObjectAlignmentInBytes`: it guesses the alignment from the heap.
    pub fn assumed_layout(self) -> Layout {
        let guess = if self.compresses() { (self.heap.0 >> 32) as u64 } else { 0 };
        Layout { alignment: guess.max(USUAL_ALIGNMENT).next_power_of_two(), ..self.real_layout() }
    }
}

pub fn largest_compressed_heap(alignment: u64) -> Bytes {
    Bytes((ADDRESSES * alignment).into()).saturating_sub(HEAP_ALIGNMENT)
}

/// All in bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub header: u64,
    pub reference: u64,
    pub alignment: u64,
}

impl Layout {
    pub fn align(self, size: u64) -> u64 {
        size.next_multiple_of(self.alignment)
    }

    /// An object with this many bytes of primitive fields, and this many references after them.
    pub fn object(self, primitives: u64, references: u64) -> u64 {
        let end = self.header + primitives;
        self.align(match references {
            0 => end,
            _ => end.next_multiple_of(self.reference) + references * self.reference,
        })
    }

    pub fn primitive_array_base(self) -> u64 {
        self.header + 4
    }

    pub fn object_array_base(self) -> u64 {
        self.primitive_array_base().next_multiple_of(self.reference)
    }

    pub fn byte_array(self, length: u64) -> u64 {
        self.align(self.primitive_array_base() + length)
    }

    pub fn object_array(self, length: u64) -> u64 {
        self.align(self.object_array_base() + length * self.reference)
    }

    /// An `ArrayList` with room for this many elements.
    pub fn list(self, capacity: u64) -> u64 {
        self.object(8, 1) + self.object_array(capacity)
    }

    /// `ObjectSizeCalculator` takes every field for a reference, even the `int` of an `Integer`.
    pub fn charged_small_box(self) -> u64 {
        self.object(0, 1)
    }

    pub fn hash_map_entry(self) -> u64 {
        self.object(4, 3)
    }

    /// An entry and its share of a table that is three quarters full (`MemoryTrackingNode`).
    pub fn hash_overhead(self) -> u64 {
        4 * self.reference / 3 + self.hash_map_entry()
    }

    pub fn group_key(self) -> u64 {
        self.object(0, 2)
    }
}
