//! The figures that the sheet reports.

crate::figures! {
    BINDING_CLASS = "binding_class", "Query class shown",
        "Of several classes, the one that the verdict and the key figures describe.";
    CONNECTIONS_PER_QUERY = "connections_per_query", "Connections per query",
        "The connections that one query opens on each leaf.";
    QUERY_SIZE = "query_size", "Query size",
        "Small queries never wait; medium ones wait on their aggregator, large ones in one global queue.";
    QUERIES_PER_AGGREGATOR = "queries_per_aggregator", "At once per aggregator",
        "Queries of this class that one aggregator runs at once, with no other class running.";
    QUERIES_IN_CLUSTER = "queries_in_cluster", "At once in the cluster",
        "Queries of this class that the cluster runs at once, with no other class running.";
    BINDING_LIMIT = "binding_limit", "Limited by",
        "What stops one more query of this class from running.";
    QUERIES_WAITING = "queries_waiting", "Queries waiting",
        "Queries of this class that wait in a pool or a queue while all classes run.";
    LONGEST_WAIT = "longest_wait", "Longest wait in seconds",
        "How long the last query of this class waits in workload management, if all arrive together.";
    CONNECTIONS_PER_AGGREGATOR = "connections_per_aggregator", "Connections per aggregator",
        "An aggregator's share of the connections to one leaf.";
    QUEUE_CONNECTIONS = "queue_connections", "Connections for medium queries",
        "The half of an aggregator's share that medium queries get; a query above it is large.";
    QUEUE_THREADS = "queue_threads", "Threads for medium queries",
        "The threads on one leaf that an aggregator's medium queries get; a query above it is large.";
    QUEUE_MEMORY = "queue_memory", "Memory for medium queries",
        "The memory on one leaf that an aggregator's medium queries get.";
    SMALL_MEMORY = "small_memory_threshold", "Most memory of a small query",
        "Above this, a query can be queued even without a distributed join.";
    MEDIUM_MEMORY = "medium_memory_threshold", "Most memory of a medium query",
        "Above this, a query is large.";
    CONNECTIONS_NEEDED = "connections_needed", "Connections per leaf needed",
        "The connection limit at which no query is large, or waits, for want of connections.";
    PRIMARIES = "partitions_per_leaf", "Partitions on the busiest leaf",
        "The primary partitions that it serves while no leaf is down.";
    SURVIVOR_LOAD = "survivor_load", "Load after losing a leaf",
        "How many times its usual query memory and CPU the busiest survivor needs.";
    HOST_CLAIMED = "host_memory_claimed", "Memory limits on a host",
        "The `maximum_memory` of all nodes that share a leaf's host.";
    STORED = "stored_on_leaf", "Stored on the busiest leaf",
        "The memory that its tables take, replicas included.";
    COLUMNSTORE_DISK = "columnstore_on_leaf", "Columnstore on the busiest leaf",
        "Its share of the compressed columnstore, replicas included.";
    NEW_LOG_DISK = "preallocated_logs", "Logs of empty databases",
        "The disk that a leaf's transaction logs take from the start.";
    LOG_DISK = "log_disk", "Logs in time",
        "The disk that a leaf's transaction logs usually grow to.";
    DISK_NEEDED = "disk_needed", "Disk that a leaf needs",
        "For its columnstore, the snapshots of its rowstore, and its logs.";
    BLOB_CACHE = "blob_cache", "Blob cache",
        "The disk on which a leaf caches a columnstore in unlimited storage.";
    LICENCE_UNITS = "licence_units", "Licence units",
        "What the leaves' hosts take; the aggregators' own hosts are free.";
    MAXIMUM_MEMORY = "maximum_memory", "Memory limit of a leaf",
        "The most memory that a leaf takes.";
    MAXIMUM_TABLE_MEMORY = "maximum_table_memory", "Table memory limit",
        "The memory of tables at which writes start to fail.";
    AVAILABLE_QUERY_MEMORY = "available_query_memory", "Available query memory",
        "What stored data leaves of a leaf's `maximum_memory`.";
    RUNNING_MEMORY = "running_memory", "Memory of running queries",
        "What all running queries take on one leaf if they peak together.";
    POOL_MEMORY = "memory", "Pool memory",
        "A pool's share of the available query memory on each leaf.";
    POOL_QUERY_MEMORY = "query_memory", "Memory of one query",
        "The most that one query of a pool may take on each leaf.";
    POOL_RUNNING_MEMORY = "memory_used", "Memory of the pool's queries",
        "What a pool's running queries take on one leaf if they peak together.";
    POOL_AGGREGATOR_MEMORY = "memory_on_aggregator", "Pool memory on an aggregator",
        "A pool's share of an aggregator's query memory.";
    POOL_CORES = "cpu_cores", "Pool cores",
        "A pool's CPU limit as cores of one leaf.";
    POOL_SLOTS_PER_AGGREGATOR = "slots_per_aggregator", "Pool slots per aggregator",
        "Queries that a pool admits at once on each aggregator.";
    POOL_SLOTS = "slots", "Pool slots",
        "Queries that a pool admits at once on the aggregators that clients use.";
    CPU_TOTAL = "cpu_total", "CPU of all pools",
        "The pools' CPU limits in the mode in force, with the system's 5% where it applies.";
}
