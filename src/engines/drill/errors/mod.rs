//! What the errors that admins arrive with mean, and the limit behind each.

pub mod node;
pub mod operator;
pub mod process;
pub mod query;

use super::model::Model;
use super::rules::allotment::Request;
use crate::jvm::errors as general;
use crate::sheet::IncidentKind;

pub static ALL: &[&IncidentKind] = &[
    &operator::ALLOCATOR_LIMIT,
    &operator::SORT_SHARE,
    &operator::AGGREGATE_SHARE,
    &operator::AGGREGATE_LIMIT,
    &operator::JOIN_SHARE,
    &operator::SPILLING_DROPPED,
    &operator::HASH_SHARE,
    &node::OUT_OF_MEMORY,
    &node::NODE_DIRECT_MEMORY,
    &node::NODE_BEHIND_LIMIT,
    &node::AFTER_FULL_NODE,
    &node::JAVA_DIRECT_MEMORY,
    &process::JAVA_HEAP_SPACE,
    &process::WEB_CONSOLE_HEAP,
    &process::PARQUET_WRITER_HEAP,
    &process::CAP_EXCEEDED,
    &process::SYSTEM_MEMORY,
    &process::HOST_MEMORY_EXHAUSTED,
    &process::FREE_MEMORY,
    &process::SPILL_DISK_FULL,
    &query::SMALL_QUEUE_TIMEOUT,
    &query::LARGE_QUEUE_TIMEOUT,
    &query::QUEUE_TIMEOUT,
    &query::NO_JOIN_OPERATOR,
    &query::NO_AGGREGATE_OPERATOR,
    &query::NO_PLAN,
    &query::NO_EQUALITY,
    &query::QUERY_FAILED,
    &query::MEMORY_LEAK,
    &query::OPTION_TYPE,
    &query::OPTION_RANGE,
    &query::OPTIONS_TYPE_COLUMN,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
];

/// The smallest change that also answers the pasted errors.
pub fn request(model: &Model<'_>) -> Request {
    Request {
        least_limit: operator::least_limit(model),
        most_load: node::most_load(model),
        ..model.request()
    }
}
