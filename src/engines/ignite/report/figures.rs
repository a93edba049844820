//! The figures that the sheet reports.

crate::figures! {
    QUERY_MEMORY = "query_memory", "Quota that one query needs",
        "What one query reserves on a node at its peak.";
    ROWS_THAT_FIT = "rows_that_fit", "Most rows that fit",
        "The most input rows of the largest operator that fit both quotas and the heap, with all queries running.";
    QUERIES_THAT_FIT = "queries_that_fit", "Queries that fit at once",
        "Queries that can peak together within both quotas and the heap, beside the other classes.";
    MAX_CONCURRENT = "max_concurrent", "Queries within the global quota",
        "Queries that can peak together under the global quota, beside the other classes.";
    MAX_OPEN = "max_open_queries", "Cursors that can stay open",
        "Queries that can be started one after another and left open after their first row.";
    ROW_SIZE = "row_size", "Row size for the quotas",
        "One row as Ignite sizes it, without the operator's overhead.";
    OCCUPIED_ROW_SIZE = "occupied_row_size", "Row size on the heap",
        "What one row really occupies when it shares no value with another.";
    ROW_CHARGE = "row_charge", "Quota used by each row", "A row's size and the operator's overhead.";
    CHARGED_ROWS = "charged_rows", "Rows that use quota",
        "The rows that the operator pays for on the busiest node.";
    OPERATOR_MEMORY = "memory", "Quota that the operator needs",
        "Its charged rows, rounded up to blocks of 64 KiB.";
    MAX_ROWS = "max_rows", "Most rows within the quotas",
        "The most input rows that the quotas allow one query alone, the other operators unchanged.";
    TOTAL_MEMORY = "total_memory", "Quota that all queries need",
        "What all classes reserve under the global quota when they peak together.";
    USABLE_QUERY_QUOTA = "usable_query_quota", "Usable query quota",
        "The query quota in whole blocks of 64 KiB.";
    USABLE_GLOBAL_QUOTA = "usable_global_quota", "Usable global quota",
        "The global quota in whole blocks of 64 KiB.";
    OCCUPIED_MEMORY = "occupied_memory", "Heap that queries take",
        "What the rows, hash tables and accumulators of all queries occupy when they peak together.";
    HEAP_ROOM = "heap_for_queries", "Heap for queries",
        "The heap less what the node needs for everything else.";
    DATA_MEMORY = "data_memory", "Data on the busiest node",
        "The pages of a region's tables and other data, with backups and indexes.";
    REGION_USED = "region_used", "Region filled", "The data against what the region can hold.";
    DATA_IN_RAM = "data_in_ram", "Data in RAM",
        "The share of a persistent region's data that it keeps in memory.";
    DISK_NEEDED = "disk_needed", "Disk that a node needs",
        "Persistent data with grown free lists, and the write-ahead log.";
    NODE_MEMORY = "node_memory", "RAM that a node needs",
        "Heap, off-heap regions, checkpoint buffers and the system's share.";
    TABLE_MEMORY = "memory", "Table on the busiest node",
        "The pages of the freshly loaded table, as the region's `TotalAllocatedSize` counts them.";
    INDEX_MEMORY = "index_memory", "Of that, indexes", "Its sorted indexes, the primary key's included.";
    STORED_ROW_SIZE = "stored_row_size", "Stored row", "The mean of key, value and row header.";
    NODE_PARTITIONS = "node_partitions", "Partitions on the busiest node",
        "With backups, the most that a node gets in 99 of 100 clusters.";
    TABLE_DISK = "disk", "Table on disk", "Its files on the busiest node after a fresh load.";
    FREE_LIST_GROWTH = "free_list_growth", "Growth of free lists",
        "What a persistent table's free lists can add over days of writing.";
    REFERENCE_SIZE = "reference_size", "Reference", "The size of a reference in this JVM.";
    ALIGNMENT = "alignment", "Alignment that Ignite assumes",
        "Ignite rounds the size of every object up to a multiple of this.";
    HASH_OVERHEAD = "hash_overhead", "Hash table overhead",
        "What Ignite charges for one entry of a hash table.";
}
