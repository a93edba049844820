package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.apache.ignite.Ignition;
import org.apache.ignite.cache.query.FieldsQueryCursor;
import org.apache.ignite.cache.query.SqlFieldsQuery;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.SqlConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.isolated.IsolatedDiscoverySpi;

/** One embedded Ignite node, alone on loopback. */
final class Node implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    final Path scratch;
    IgniteEx ignite;
    private CalciteQueryEngineConfiguration engine;

    Node(Path scratch) {
        this.scratch = scratch;
    }

    /** The global quota is fixed at start; the query quota is read anew for each query. */
    Node withQuotas(JsonNode in) {
        long globalQuota = in.path("global_quota_bytes").asLong();
        if (ignite == null || engine.getGlobalMemoryQuota() != globalQuota)
            restart(new CalciteQueryEngineConfiguration().setGlobalMemoryQuota(globalQuota));
        engine.setQueryMemoryQuota(in.path("query_quota_bytes").asLong());
        return this;
    }

    void restart(CalciteQueryEngineConfiguration calcite) {
        close();
        engine = calcite;
        ignite = (IgniteEx)Ignition.start(new IgniteConfiguration()
            .setLocalHost(LOOPBACK)
            .setCommunicationSpi(new TcpCommunicationSpi().setLocalAddress(LOOPBACK))
            .setDiscoverySpi(new IsolatedDiscoverySpi())
            .setConnectorConfiguration(null)
            .setClientConnectorConfiguration(null)
            .setGridLogger(new NullLogger())
            .setWorkDirectory(scratch.toString())
            .setSqlConfiguration(new SqlConfiguration().setQueryEnginesConfiguration(engine)));
    }

    FieldsQueryCursor<List<?>> sql(String text, Object... args) {
        var query = new SqlFieldsQuery(text).setSchema("PUBLIC").setArgs(args);
        return ignite.context().query().querySqlFields(query, true);
    }

    String explain(String text, Object... args) {
        return (String)sql("EXPLAIN PLAN FOR " + text, args).getAll().get(0).get(0);
    }

    void awaitIdle() throws InterruptedException {
        var queries = ignite.context().query();
        for (int i = 0; i < 500 && !queries.runningQueries(-1).isEmpty(); i++)
            Thread.sleep(2);
        if (engine.getGlobalMemoryQuota() > 0)
            Thread.sleep(30); // fragments give their share back asynchronously
    }

    @Override public void close() {
        if (ignite != null)
            ignite.close();
    }
}
