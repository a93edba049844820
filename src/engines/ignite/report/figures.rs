//! The figures that the sheet reports.

crate::figures! {
    QUERY_MEMORY = "query_memory", "Reserved by a query",
        "What one query reserves on a node at its peak.";
    MAX_CONCURRENT = "max_concurrent", "Queries that fit at once",
        "Queries that can peak together under the global quota, beside the other classes.";
    MAX_OPEN = "max_open_queries", "Cursors that can stay open",
        "Queries that can be started one after another and left open after their first row.";
    ROW_SIZE = "row_size", "Row as charged",
        "One row as Ignite sizes it, without the operator's overhead.";
    OCCUPIED_ROW_SIZE = "occupied_row_size", "Row on the heap",
        "What one row really occupies when it shares no value with another.";
    ROW_CHARGE = "row_charge", "Charge for a row", "A row's size and the operator's overhead.";
    CHARGED_ROWS = "charged_rows", "Rows charged",
        "The rows that the operator pays for on the busiest node.";
    OPERATOR_MEMORY = "memory", "Reserved by the operator",
        "Its charged rows, rounded up to blocks of 64 KiB.";
    MAX_ROWS = "max_rows", "Most rows that pass",
        "The most input rows with which one query finishes, the other operators unchanged.";
    TOTAL_MEMORY = "total_memory", "Reserved by all queries",
        "What all classes reserve under the global quota when they peak together.";
    USABLE_QUERY_QUOTA = "usable_query_quota", "Usable query quota",
        "The query quota in whole blocks of 64 KiB.";
    USABLE_GLOBAL_QUOTA = "usable_global_quota", "Usable global quota",
        "The global quota in whole blocks of 64 KiB.";
    OCCUPIED_MEMORY = "occupied_memory", "Heap that rows take",
        "What the rows of all queries really occupy when they peak together.";
    HEAP_ROOM = "heap_for_queries", "Heap for queries",
        "The heap less what the node needs for everything else.";
    NODE_MEMORY = "node_memory", "Memory of a node",
        "Heap, off-heap regions, checkpoint buffers and the system's share.";
    REFERENCE_SIZE = "reference_size", "Reference", "The size of a reference in this JVM.";
    ALIGNMENT = "alignment", "Alignment that Ignite assumes",
        "Ignite rounds the size of every object up to a multiple of this.";
    HASH_OVERHEAD = "hash_overhead", "Hash table overhead",
        "What Ignite charges for one entry of a hash table.";
}
