package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.ignite.Ignition;
import org.apache.ignite.cache.query.FieldsQueryCursor;
import org.apache.ignite.cache.query.SqlFieldsQuery;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.SqlConfiguration;
import org.apache.ignite.failure.NoOpFailureHandler;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.isolated.IsolatedDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;

/** An embedded Ignite node on loopback, alone or with peers in the same JVM. */
final class Node implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int DISCOVERY_PORT = 48810;
    private static final int COMMUNICATION_PORT = 48920;
    /** A busy machine or a long collection must not pass for a lost node. */
    private static final int PATIENCE_MS = 600_000;
    private static final Pattern OPERATOR = Pattern.compile("(?m)^ *Ignite(\\w+)");

    final Path scratch;
    final List<IgniteEx> cluster = new ArrayList<>();
    /** The node that queries are sent to. */
    IgniteEx ignite;
    CalciteQueryEngineConfiguration engine;

    Node(Path scratch) {
        this.scratch = scratch;
    }

    /** The global quota is fixed at start; the query quota is read anew for each query. */
    Node withQuotas(JsonNode in) {
        long globalQuota = in.path("global_quota_bytes").asLong();
        int nodes = in.path("nodes").asInt(1);
        if (cluster.size() != nodes || engine.getGlobalMemoryQuota() != globalQuota)
            restart(new CalciteQueryEngineConfiguration().setGlobalMemoryQuota(globalQuota), nodes, null);
        engine.setQueryMemoryQuota(in.path("query_quota_bytes").asLong());
        return this;
    }

    void restart(CalciteQueryEngineConfiguration calcite, int nodes, DataStorageConfiguration storage) {
        close();
        engine = calcite;
        var finder = new TcpDiscoveryVmIpFinder(true); // shared, so it lists only these nodes
        for (int number = 0; number < nodes; number++) {
            cluster.add((IgniteEx)Ignition.start(new IgniteConfiguration()
                .setIgniteInstanceName("node" + number)
                .setLocalHost(LOOPBACK)
                .setCommunicationSpi(new TcpCommunicationSpi().setLocalAddress(LOOPBACK).setLocalPort(COMMUNICATION_PORT))
                .setDiscoverySpi(nodes == 1 ? new IsolatedDiscoverySpi()
                    : new TcpDiscoverySpi().setLocalAddress(LOOPBACK).setLocalPort(DISCOVERY_PORT).setIpFinder(finder))
                .setConnectorConfiguration(null)
                .setClientConnectorConfiguration(null)
                .setGridLogger(new NullLogger())
                .setFailureHandler(new NoOpFailureHandler())
                .setFailureDetectionTimeout(PATIENCE_MS)
                .setMetricsLogFrequency(0)
                .setWorkDirectory(scratch.toString())
                .setDataStorageConfiguration(storage)
                .setSqlConfiguration(new SqlConfiguration().setQueryEnginesConfiguration(engine))));
        }
        ignite = cluster.get(0);
    }

    FieldsQueryCursor<List<?>> sql(String text, Object... args) {
        var query = new SqlFieldsQuery(text).setSchema("PUBLIC").setArgs(args);
        return ignite.context().query().querySqlFields(query, true);
    }

    String explain(String text, Object... args) {
        return (String)sql("EXPLAIN PLAN FOR " + text, args).getAll().get(0).get(0);
    }

    /** The names of a plan's operators, root first. */
    List<String> operators(String text, Object... args) {
        return OPERATOR.matcher(explain(text, args)).results().map(match -> match.group(1)).toList();
    }

    void awaitIdle() throws InterruptedException {
        var queries = ignite.context().query();
        for (int i = 0; i < 500 && !queries.runningQueries(-1).isEmpty(); i++)
            Thread.sleep(2);
        if (engine.getGlobalMemoryQuota() > 0)
            Thread.sleep(30); // fragments give their share back asynchronously
    }

    @Override public void close() {
        cluster.forEach(IgniteEx::close);
        cluster.clear();
    }
}
