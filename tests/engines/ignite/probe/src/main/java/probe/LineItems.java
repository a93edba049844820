package probe;

import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.math.BigDecimal;
import java.sql.Date;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.ignite.IgniteCache;

/** The first rows of TPC-H's lineitem at scale 1, as table T. */
final class LineItems {
    /** The generator's own pool of comments would take 300 MiB of the heap under test. */
    private static final int TEXT_BYTES = 1 << 20;

    private LineItems() {
    }

    static void load(Node node, String template, int rows) {
        node.sql("DROP TABLE IF EXISTS t").getAll();
        node.sql("""
            CREATE TABLE t (id INT PRIMARY KEY, orderkey BIGINT, partkey BIGINT, suppkey BIGINT, quantity INT,
                price DECIMAL(12,2), discount DOUBLE, shipdate DATE, shipmode VARCHAR(10), remark VARCHAR(44))
            WITH "template=%s,cache_name=T,value_type=LineItem"
            """.formatted(template)).getAll();
        IgniteCache<Integer, Object> cache = node.ignite.cache("T").withKeepBinary();

        var distributions = Distributions.getDefaultDistributions();
        var items = new LineItemGenerator(1, 1, 1, distributions, new TextPool(TEXT_BYTES, distributions)).iterator();
        var batch = new TreeMap<Integer, Object>();
        for (int id = 0; id < rows; id++) {
            batch.put(id, row(node, items.next()));
            if (batch.size() == Table.BATCH || id == rows - 1) {
                cache.putAll(batch);
                batch.clear();
            }
        }
    }

    private static Object row(Node node, LineItem item) {
        return node.ignite.binary().builder("LineItem")
            .setField("ORDERKEY", item.getOrderKey())
            .setField("PARTKEY", item.getPartKey())
            .setField("SUPPKEY", item.getSupplierKey())
            .setField("QUANTITY", (int)item.getQuantity())
            .setField("PRICE", BigDecimal.valueOf(item.getExtendedPriceInCents(), 2))
            .setField("DISCOUNT", item.getDiscount())
            .setField("SHIPDATE", new Date(TimeUnit.DAYS.toMillis(item.getShipDate())))
            .setField("SHIPMODE", item.getShipMode())
            .setField("REMARK", item.getComment())
            .build();
    }
}
