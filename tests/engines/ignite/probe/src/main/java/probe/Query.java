package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.ignite.cache.query.FieldsQueryCursor;

/** One query over a table T of variable size and a three-row table S. */
final class Query {
    private static final int PLANNED_ROWS = 256;
    private static final int MOST_OPEN = 1000;

    private final Node node;
    private final JsonNode in;
    private final Table table;
    private final ObjectNode out = Probe.JSON.createObjectNode();

    /** Creates the tables and notes the plan's operators, root first. */
    Query(Node node, JsonNode in) {
        this.node = node;
        this.in = in;
        table = new Table(node, "T", in);
        table.resize(PLANNED_ROWS);
        new Table(node, "S", in).resize(3);

        node.operators(in.get("sql").asText(), parameters()).forEach(out.putArray("plan")::add);
    }

    /** Bisects the size of T for the first row count at which the query fails. */
    ObjectNode cancelPoint() throws InterruptedException {
        int limit = in.path("search_limit_rows").asInt(100_000);
        int passes = 0;
        int fails = Math.min(PLANNED_ROWS, limit);
        while (failure(fails) == null) {
            if (fails == limit)
                return out.put("max_rows_ok", limit).putNull("first_cancelled_rows");
            passes = fails;
            fails = Math.min(fails * 2, limit);
        }
        while (fails - passes > 1) {
            int middle = (passes + fails) / 2;
            if (failure(middle) == null)
                passes = middle;
            else
                fails = middle;
        }
        String error = failure(fails);
        out.put("max_rows_ok", passes).put("first_cancelled_rows", fails);
        return out.put("repeatable", error != null && failure(passes) == null).put("error", error);
    }

    /** Opens cursors and keeps them open until one is refused. */
    ObjectNode mostOpen() throws InterruptedException {
        return together(MOST_OPEN, false);
    }

    /** Opens up to {@code wanted} cursors, a row read from each, and then, if asked, reads them all to the end. */
    ObjectNode together(int wanted, boolean finish) throws InterruptedException {
        table.resize(in.get("rows").asInt());
        var cursors = new ArrayList<FieldsQueryCursor<List<?>>>();
        var admitted = new ArrayList<Iterator<List<?>>>();
        try {
            while (admitted.size() < wanted) {
                cursors.add(open());
                Iterator<List<?>> rows = cursors.get(admitted.size()).iterator();
                if (rows.hasNext())
                    rows.next();
                admitted.add(rows);
                Thread.sleep(100); // lets the read-ahead finish
            }
            if (finish)
                admitted.forEach(rows -> rows.forEachRemaining(row -> { }));
        } catch (RuntimeException e) {
            out.put("error", rootMessage(e));
        }
        cursors.forEach(FieldsQueryCursor::close);
        node.awaitIdle();
        return out.put("max_open_queries", admitted.size());
    }

    /** Runs the query over exactly {@code count} rows; null means that it finished. */
    String failure(int count) throws InterruptedException {
        table.resize(count);
        try (var cursor = open()) {
            if (in.path("fetch").asText().equals("get_all"))
                cursor.getAll();
            else
                cursor.forEach(row -> { });
            return null;
        } catch (RuntimeException e) {
            return rootMessage(e);
        } finally {
            node.awaitIdle();
        }
    }

    private FieldsQueryCursor<List<?>> open() {
        return node.sql(in.get("sql").asText(), parameters());
    }

    private Object[] parameters() {
        return in.has("parameter") ? new Object[] {Values.of(in.get("parameter").asText(), 0)} : new Object[0];
    }

    static String rootMessage(Throwable error) {
        Throwable cause = error.getCause();
        // What follows the colon can hold addresses.
        return cause == null ? String.valueOf(error.getMessage()).split(": ")[0] : rootMessage(cause);
    }
}
