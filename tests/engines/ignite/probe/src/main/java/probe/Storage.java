package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.cluster.ClusterState;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.WALMode;
import org.apache.ignite.internal.processors.cache.persistence.file.FileIO;
import org.apache.ignite.internal.processors.cache.persistence.file.FileIODecorator;
import org.apache.ignite.internal.processors.cache.persistence.file.FileIOFactory;
import org.apache.ignite.internal.processors.cache.persistence.file.RandomAccessFileIOFactory;
import org.apache.ignite.internal.util.IgniteUtils;

/** Loads a table into a fresh node, and says what its data region and its files then take. */
final class Storage {
    private static final long REGION_BYTES = 3L << 30;
    private static final int HOUR_MS = 3_600_000;

    /** Skips fsync, which changes no size and would take most of a run. */
    private static final class NoSync implements FileIOFactory {
        private static final long serialVersionUID = 1;

        @Override public FileIO create(File file, OpenOption... modes) throws IOException {
            return new FileIODecorator(new RandomAccessFileIOFactory().create(file, modes)) {
                @Override public void force() { }

                @Override public void force(boolean withMetadata) { }
            };
        }
    }

    private Storage() {
    }

    static ObjectNode measure(Node node, JsonNode in) throws Exception {
        boolean persistent = in.get("persistence").asBoolean();
        node.close();
        IgniteUtils.delete(node.scratch);
        node.restart(new CalciteQueryEngineConfiguration(), 1, configuration(in, persistent));
        node.ignite.cluster().state(ClusterState.ACTIVE);

        var table = new StoredTable(node, in);
        for (long row = 0; row < in.get("rows").asLong(); row++)
            table.put(row);

        ObjectNode out = Probe.JSON.createObjectNode();
        if (persistent)
            node.ignite.context().cache().context().database().waitForCheckpoint("probe");
        var metrics = node.ignite.dataRegionMetrics("default");
        out.put("allocated_pages", metrics.getTotalAllocatedPages()).put("allocated_bytes", metrics.getTotalAllocatedSize());
        node.close();
        if (persistent)
            out.put("file_bytes", fileBytes(node.scratch, "cache-" + table.name));
        return out;
    }

    private static DataStorageConfiguration configuration(JsonNode in, boolean persistent) {
        return new DataStorageConfiguration()
            .setPageSize(in.get("page_size").asInt())
            .setDefaultDataRegionConfiguration(
                new DataRegionConfiguration().setMaxSize(REGION_BYTES).setPersistenceEnabled(persistent))
            .setFileIOFactory(new NoSync())
            .setWalMode(WALMode.NONE)
            .setWalSegmentSize(1 << 20)
            .setCheckpointFrequency(HOUR_MS);
    }

    private static long fileBytes(Path work, String folder) throws IOException {
        try (var files = Files.walk(work)) {
            return files.filter(file -> file.getParent().endsWith(folder) && file.toString().endsWith(".bin"))
                .mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
