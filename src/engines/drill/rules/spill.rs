//! What a hash operator needs before it can spill. Mirrors `HashAggBatch` and `HashAggTemplate`.

use super::options::Options;
use crate::quantity::Bytes;

/// The least limit at which a hash join of 1.2 million rows of 50 bytes was seen to finish.
pub const SAFE_LIMIT: Bytes = Bytes::mib(40);
/// Below this a hash join was seen to have no room for two partitions, whatever its data.
pub const JOIN_PARTITIONING: Bytes = Bytes::mib(5);

const PARTITION_OVERHEAD: u128 = 2 << 20;
const OUTPUT_BATCH: u128 = 16 << 20;
const BATCH_ROWS: u128 = 65_536;
/// One `BIGINT` or `DOUBLE` result.
const VALUE_WIDTH: u128 = 8;
const BUCKET: u128 = 4;

/// The partitions that an aggregate's second phase has room for. With fewer than two it cannot spill.
pub fn aggregate_partitions(limit: Bytes, row_width: Bytes, options: &Options) -> u64 {
    let batches = u128::from(options.batches_per_partition);
    let batches_in_limit = batches * if options.aggregate_fallback { 2 } else { 4 };
    let row_width = row_width.0.max(VALUE_WIDTH);
    let batch = (row_width * BATCH_ROWS).min(OUTPUT_BATCH).min(limit.0 / batches_in_limit);
    let free = limit.0 - 2 * VALUE_WIDTH * (batch / row_width);
    let room = free / (batch * batches + PARTITION_OVERHEAD);
    let mut partitions = options.aggregate_partitions.next_power_of_two();
    while partitions > 1 && u128::from(partitions) > room {
        partitions /= 2;
    }
    partitions
}

/// Measured, not derived: joins failed until the limit passed one and a half times their empty tables.
pub fn least_join_limit(options: &Options) -> Bytes {
    let tables = empty_table(options) * options.join_partitions.next_power_of_two();
    (tables * 3 / 2 + Bytes::mib(1)).max(JOIN_PARTITIONING)
}

/// The buckets of one empty hash table. Mirrors `HashTableTemplate`.
pub fn empty_table(options: &Options) -> Bytes {
    Bytes(u128::from(options.hash_table_size.next_power_of_two()) * BUCKET)
}
