package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.ignite.cache.CachePeekMode;
import org.apache.ignite.cache.query.FieldsQueryCursor;
import org.apache.ignite.internal.IgniteEx;

/** A query over a table T of a fixed size: TPC-H's lineitem, or one of the question's columns. */
final class Workload {
    private static final long BLOCK = 65_536;
    private static final long MOST_BLOCKS = 512;

    private final Node node;
    private final JsonNode in;
    private final String sql;
    private final ObjectNode out = Probe.JSON.createObjectNode();

    /** Loads the table. Queries go to the node with the most rows, which is the worst case. */
    Workload(Node node, JsonNode in) {
        this.node = node;
        this.in = in;
        sql = in.get("sql").asText();
        if (in.has("columns"))
            new Table(node, "T", in).resize(in.get("rows").asInt());
        else
            LineItems.load(node, in.get("table_template").asText(), in.get("rows").asInt());

        node.ignite = node.cluster.stream().max(Comparator.comparing(Workload::primaryRows)).orElseThrow();
        out.put("busiest_rows", primaryRows(node.ignite));
        node.operators(sql).forEach(out.putArray("plan")::add);
    }

    private static int primaryRows(IgniteEx peer) {
        return peer.cache("T").localSize(CachePeekMode.PRIMARY);
    }

    /** Whether the queries finish when all are at their peak together. */
    ObjectNode trial() {
        return out.put("error", failure(in.get("concurrency").asInt(), () -> { }));
    }

    /** The live heap of the idle node, and what one query adds to it at its first row. */
    ObjectNode occupancy() {
        failure(1, () -> { }); // fills the caches of plans and generated code
        long idle = liveHeap();
        String error = failure(1, () -> out.put("query_bytes", liveHeap() - idle));
        return out.put("idle_bytes", idle).put("error", error);
    }

    /** Bisects the query quota of all nodes for the least with which the query finishes. */
    ObjectNode leastQuota() {
        long fails = 0;
        long passes = MOST_BLOCKS;
        while (passes - fails > 1) {
            long middle = (fails + passes) / 2;
            node.engine.setQueryMemoryQuota(middle * BLOCK);
            String error = failure(1, () -> { });
            if (error == null)
                passes = middle;
            else {
                fails = middle;
                out.put("error", error);
            }
        }
        return out.put("least_quota_bytes", passes * BLOCK);
    }

    /** An operator is full once its first row is out, so no cursor is read on until all have one. */
    private String failure(int queries, Runnable atPeak) {
        var cursors = new ArrayList<FieldsQueryCursor<List<?>>>();
        var open = new ArrayList<Iterator<List<?>>>();
        try {
            while (open.size() < queries) {
                var cursor = node.sql(sql);
                cursors.add(cursor);
                var rows = in.path("fetch").asText().equals("get_all") ? cursor.getAll().iterator() : cursor.iterator();
                rows.next();
                open.add(rows);
            }
            atPeak.run();
            open.forEach(rows -> rows.forEachRemaining(row -> { }));
            return null;
        } catch (RuntimeException e) {
            return Query.rootMessage(e);
        } finally {
            cursors.forEach(FieldsQueryCursor::close);
        }
    }

    /** The node's own threads only ever add to a reading, so the least of several is the truest. */
    private static long liveHeap() {
        long least = Long.MAX_VALUE;
        for (int reading = 0; reading < 5; reading++) {
            System.gc();
            least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return least;
    }
}
