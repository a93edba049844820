package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.affinity.rendezvous.RendezvousAffinityFunction;
import org.apache.ignite.configuration.CacheConfiguration;

/** A table, or a plain cache if the question has no DDL, with rows that follow from their number. */
final class StoredTable {
    /** The columns of the key or the value, and their binary type; null for a bare field. */
    private record Side(List<JsonNode> columns, String type) { }

    final String name;
    private final Node node;
    private final IgniteCache<Object, Object> cache;
    private final Side key;
    private final Side value;

    StoredTable(Node node, JsonNode in) {
        this.node = node;
        var keys = new ArrayList<JsonNode>();
        var values = new ArrayList<JsonNode>();
        in.get("columns").forEach(column -> (column.path("key").asBoolean() ? keys : values).add(column));
        var config = new CacheConfiguration<Object, Object>()
            .setAffinity(new RendezvousAffinityFunction(false, in.get("partitions").asInt()));
        if (in.hasNonNull("ddl")) {
            name = "SQL_PUBLIC_T";
            node.ignite.addCacheConfiguration(config.setName("custom"));
            node.sql(in.get("ddl").asText()).getAll();
            in.get("indexes").forEach(index -> node.sql(index.asText()).getAll());
            var type = node.ignite.context().query().types(name).iterator().next();
            key = new Side(keys, keys.size() > 1 ? type.keyTypeName() : null);
            value = new Side(values, type.valueTypeName());
        } else {
            name = "t";
            node.ignite.createCache(config.setName(name));
            key = new Side(keys, keys.size() > 1 ? "K" : null);
            value = new Side(values, values.size() > 1 ? "V" : null);
        }
        cache = node.ignite.cache(name).withKeepBinary();
    }

    void put(long row) {
        cache.put(build(key, row), build(value, row));
    }

    /** As in Calcite's INSERT, a null is left out. */
    private Object build(Side side, long row) {
        if (side.type() == null)
            return value(side.columns().get(0), row);
        var builder = node.ignite.binary().builder(side.type());
        for (JsonNode column : side.columns()) {
            Object field = value(column, row);
            if (field != null)
                builder.setField(column.get("name").asText().toUpperCase(), field);
        }
        return builder.build();
    }

    private static long mix(long x) {
        x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
        x = (x ^ x >>> 27) * 0x94d049bb133111ebL;
        return x ^ x >>> 31;
    }

    /** A permutation of the numbers below 2^31. */
    private static long shuffle(long x, long salt) {
        x = x + salt & 0x7fffffff;
        for (int i = 0; i < 3; i++)
            x = (x ^ x >>> 15) * 0x2c1b3c6dL & 0x7fffffff;
        return x ^ x >>> 16;
    }

    private static Object value(JsonNode column, long row) {
        long salt = mix(column.get("name").asText().hashCode());
        if (Math.floorMod(mix(row + salt), 1000) < column.path("null_share").asDouble() * 1000)
            return null;
        String order = column.path("order").asText("random");
        long n = switch (order) {
            case "ascending" -> row;
            case "descending" -> 100_000_000 - row;
            default -> shuffle(row, salt);
        };
        if (column.has("distinct"))
            n %= column.get("distinct").asLong();
        String type = column.get("type").asText();
        int length = column.path("length").asInt();
        int spread = column.path("spread").asInt();
        length += Math.floorMod(mix(n ^ salt), 2 * spread + 1) - spread;
        return switch (type.contains("(") ? type.substring(0, type.indexOf('(')) : type) {
            case "BOOLEAN" -> n % 2 == 0;
            case "TINYINT" -> (byte)n;
            case "SMALLINT" -> (short)n;
            case "INT" -> (int)n;
            case "BIGINT" -> n;
            case "REAL" -> (float)n;
            case "DOUBLE" -> (double)n;
            case "DATE" -> new java.sql.Date(n % 20_000 * 86_400_000);
            case "TIME" -> new java.sql.Time(n % 86_400 * 1000);
            case "TIMESTAMP" -> new java.sql.Timestamp(n * 1000);
            case "UUID" -> order.equals("random") ? new UUID(mix(n + salt), mix(n)) : new UUID(n, mix(n));
            case "DECIMAL" -> new BigDecimal(BigInteger.TEN.pow(length).subtract(BigInteger.valueOf(1 + (0x7fffffff - n) % (long)Math.pow(10, Math.min(length - 1, 10)))),
                Integer.parseInt(type.substring(type.indexOf(',') + 1, type.length() - 1)));
            case "VARBINARY" -> text(n, length, "x").getBytes(StandardCharsets.UTF_8);
            default -> text(n, length, List.of("x", "\u0436", "\u4e2d").get(column.path("bytes_per_char").asInt(1) - 1));
        };
    }

    /** Six characters that sort as n does, then padding. */
    private static String text(long n, int length, String pad) {
        String digits = Long.toString(n + 2_176_782_336L, 36).substring(1);
        var text = new StringBuilder();
        for (int i = Math.max(0, 6 - length); i < 6; i++)
            text.append((char)(digits.charAt(i) + (pad.equals("x") ? 0 : pad.charAt(0))));
        return text.append(pad.repeat(Math.max(0, length - 6))).toString();
    }
}
