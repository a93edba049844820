package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.ignite.IgniteCache;

/** A fresh table with the columns of a question, whose row count can be changed. */
final class Table {
    /** Rows are put in batches, so that loading takes little of the heap under test. */
    static final int BATCH = 500;

    private final Node node;
    private final JsonNode columns;
    private final int distinctValues;
    private final String valueType;
    private final IgniteCache<Integer, Object> cache;
    private int rows;

    Table(Node node, String name, JsonNode in) {
        this.node = node;
        columns = in.get("columns");
        distinctValues = in.path("distinct_values").asInt(Integer.MAX_VALUE);
        valueType = name + Integer.toHexString(columns.toString().hashCode());

        var declarations = new StringBuilder();
        for (int c = 0; c < columns.size(); c++)
            declarations.append(", c%d %s".formatted(c, columns.get(c).asText().replaceAll(" (NULL|CJK)$", "")));
        node.sql("DROP TABLE IF EXISTS " + name).getAll();
        node.sql("CREATE TABLE %s (id INT PRIMARY KEY%s) WITH \"template=%s,cache_name=%1$s,value_type=%4$s\""
            .formatted(name, declarations, in.get("table_template").asText(), valueType)).getAll();
        cache = node.ignite.cache(name).withKeepBinary();
    }

    void resize(int count) {
        var missing = new TreeMap<Integer, Object>();
        for (int id = rows; id < count; id++) {
            missing.put(id, row(id));
            if (missing.size() == BATCH) {
                cache.putAll(missing);
                missing.clear();
            }
        }
        cache.putAll(missing);

        var surplus = new TreeSet<Integer>();
        for (int id = count; id < rows; id++)
            surplus.add(id);
        cache.removeAll(surplus);
        rows = count;
    }

    private Object row(int id) {
        var row = node.ignite.binary().builder(valueType);
        for (int c = 0; c < columns.size(); c++) {
            Object value = Values.of(columns.get(c).asText(), id % distinctValues);
            if (value != null)
                row.setField("C" + c, value);
        }
        return row.build();
    }
}
