//! The bytes of a stored row (`BinaryWriterExImpl`, `CacheDataRowAdapter`).

use std::f64::consts::LOG2_10;

use super::lists::Values;
use crate::engines::ignite::rules::columns::Type;

/// Two prefixes, the version and the expiry time.
const ROW_HEADER: u64 = 35;
const EVICTION_TIMESTAMP: u64 = 4;
const OBJECT_HEADER: u64 = 24;
const ARRAY_HEADER: u64 = 5;
/// Rows of varying size are represented by this many.
const SAMPLE: u64 = 4096;

#[derive(Clone)]
pub struct Field {
    pub of: Type,
    pub declared: Option<u64>,
    /// The shortest and the longest value, in bytes or digits; any between is as likely.
    pub length: [u64; 2],
    pub nulls: f64,
    pub values: Values,
}

impl Field {
    /// With its type's byte.
    pub fn size(&self, length: u64) -> u64 {
        match self.of {
            Type::Null => 0,
            Type::Boolean | Type::TinyInt => 2,
            Type::SmallInt => 3,
            Type::Int | Type::Real => 5,
            Type::BigInt | Type::Double | Type::Time => 9,
            Type::Timestamp => 13,
            Type::Uuid => 17,
            Type::Date => 20,
            Type::Decimal => 10 + (length as f64 * LOG2_10).ceil() as u64 / 8,
            Type::Latin1Text | Type::WideText | Type::Binary | Type::Object => {
                ARRAY_HEADER + length
            }
        }
    }

    fn varies(&self) -> bool {
        self.length[0] != self.length[1] || self.nulls > 0.0 && self.nulls < 1.0
    }
}

pub struct Record<'a> {
    pub key: Vec<&'a Field>,
    pub value: Vec<&'a Field>,
    /// A table's value is an object even with one column.
    pub is_table: bool,
    /// H2 writes a null, and Calcite leaves it out.
    pub writes_nulls: bool,
    pub is_evictable: bool,
}

impl Record<'_> {
    /// Typical rows in no order, or one if all are alike.
    pub fn sizes(&self) -> Vec<u64> {
        let varies = self.key.iter().chain(&self.value).any(|field| field.varies());
        let header = ROW_HEADER + if self.is_evictable { EVICTION_TIMESTAMP } else { 0 };
        let mut sizes = Vec::new();
        for row in 0..if varies { SAMPLE } else { 1 } {
            let mut draws = (1..).map(|draw| evenly(row, draw));
            let key = self.side(&self.key, false, &mut draws);
            sizes.push(header + key + self.side(&self.value, self.is_table, &mut draws));
            sizes.swap(row as usize, (scramble(row) % (row + 1)) as usize);
        }
        sizes
    }

    fn side(
        &self,
        fields: &[&Field],
        is_object: bool,
        draws: &mut dyn Iterator<Item = f64>,
    ) -> u64 {
        let (mut end, mut last_start, mut written) = (OBJECT_HEADER, 0, 0);
        for field in fields {
            let [shortest, longest] = field.length;
            let mut draw = || draws.next().unwrap_or_default();
            let length = shortest + (draw() * (longest - shortest + 1) as f64) as u64;
            let size =
                if draw() < field.nulls { self.writes_nulls.into() } else { field.size(length) };
            if fields.len() == 1 && !is_object {
                return if field.of == Type::Binary { length } else { size };
            }
            if size > 0 {
                last_start = end;
                end += size;
                written += 1;
            }
        }
        let offset_size = match last_start {
            0..256 => 1,
            256..65_536 => 2,
            _ => 4,
        };
        end + written * offset_size
    }
}

/// Over all rows of the sample, each `draw` covers 0 to 1 evenly, so that means come out exact.
fn evenly(row: u64, draw: u64) -> f64 {
    let stride = (scramble(draw) % SAMPLE) | 1;
    (((row + draw) * stride % SAMPLE) as f64 + 0.5) / SAMPLE as f64
}

fn scramble(number: u64) -> u64 {
    let spread = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32
}
