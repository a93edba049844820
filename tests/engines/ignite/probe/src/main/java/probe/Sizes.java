package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.ignite.internal.processors.query.calcite.exec.tracker.ObjectSizeCalculator;
import org.apache.ignite.internal.processors.query.calcite.util.TypeUtils;
import org.apache.ignite.internal.util.GridUnsafe;
import org.openjdk.jol.info.GraphLayout;

/** Answers that Ignite's classes give without a running node. */
final class Sizes {
    private Sizes() {
    }

    /** The JVM constants as Ignite sees them. */
    static ObjectNode layout() {
        return Probe.JSON.createObjectNode()
            .put("reference_bytes", GridUnsafe.OBJ_REF_SIZE)
            .put("alignment_bytes", GridUnsafe.align(1))
            .put("object_array_base_bytes", GridUnsafe.arrayBaseOffset(Object[].class))
            .put("byte_array_base_bytes", GridUnsafe.arrayBaseOffset(byte[].class))
            .put("hash_map_entry_bytes", ObjectSizeCalculator.HASH_MAP_ENTRY_SIZE);
    }

    /** An execution row is an array of internal values; a result row is a list of client values. */
    static ObjectNode row(JsonNode in) {
        boolean execution = in.get("row_form").asText().equals("execution");
        DataContext context = DataContexts.of(Map.of("timeZone", TimeZone.getDefault()));
        var values = new ArrayList<>(in.get("columns").size());
        for (JsonNode column : in.get("columns")) {
            Object value = Values.of(column.asText(), 1000 + values.size());
            values.add(execution ? TypeUtils.toInternal(context, value) : value);
        }
        Object row = execution ? values.toArray() : values;
        return Probe.JSON.createObjectNode()
            .put("bytes", new ObjectSizeCalculator<>().sizeOf(row))
            .put("jol_bytes", GraphLayout.parseInstance(new Object[] {row}).totalSize());
    }
}
