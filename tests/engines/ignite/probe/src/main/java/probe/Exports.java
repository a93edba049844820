package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.configuration.SqlConfiguration;
import org.springframework.context.support.GenericXmlApplicationContext;
import org.springframework.core.io.ByteArrayResource;

/** Hands exported settings to Spring, to javac and to a node. */
final class Exports {
    private static final String CLASS = """
        import org.apache.ignite.calcite.*;
        import org.apache.ignite.configuration.*;

        public class Exported {
            public static void configure(IgniteConfiguration cfg) {
                %s
            }
        }
        """;

    private Exports() {
    }

    /** Starts the node from the Spring XML and runs the query, alone and then several at once. */
    static ObjectNode run(Node node, JsonNode in) throws Exception {
        var spring = fromSpring(in.get("spring_xml").asText());
        var java = calcite(fromJava(in.get("java_source").asText(), withCalcite(), node.scratch).getSqlConfiguration());
        node.restart(spring, 1, null);

        var query = new Query(node, in);
        String alone = query.failure(in.get("rows").asInt());
        ObjectNode out = query.together(in.get("concurrency").asInt(), true).put("error_alone", alone);
        out.putArray("spring_quotas").add(spring.getGlobalMemoryQuota()).add(spring.getQueryMemoryQuota());
        out.putArray("java_quotas").add(java.getGlobalMemoryQuota()).add(java.getQueryMemoryQuota());
        return out;
    }

    /** Runs each Java export in turn on one configuration, and loads each Spring export by itself. */
    static ObjectNode apply(Node node, JsonNode in) throws Exception {
        ObjectNode out = Probe.JSON.createObjectNode();
        var afterJava = out.putArray("java");
        IgniteConfiguration cfg = withCalcite();
        for (JsonNode source : in.get("java_sources")) {
            fromJava(source.asText(), cfg, node.scratch);
            afterJava.add(describe(calcite(cfg.getSqlConfiguration()), cfg.getDataStorageConfiguration()));
        }
        var afterSpring = out.putArray("spring");
        for (JsonNode xml : in.get("spring_xmls")) {
            try (var beans = load(xml.asText())) {
                afterSpring.add(describe(fromSpring(xml.asText()), beans.getBean(DataStorageConfiguration.class)));
            }
        }
        return out;
    }

    private static String describe(CalciteQueryEngineConfiguration calcite, DataStorageConfiguration storage) {
        var regions = Stream.concat(
            Stream.of(storage.getDefaultDataRegionConfiguration()), Stream.of(storage.getDataRegionConfigurations()));
        return "quotas %d %d, page %d".formatted(calcite.getQueryMemoryQuota(), calcite.getGlobalMemoryQuota(), storage.getPageSize())
            + regions.map(Exports::describe).collect(Collectors.joining());
    }

    private static String describe(DataRegionConfiguration region) {
        boolean isDefault = region.getMaxSize() == DataStorageConfiguration.DFLT_DATA_REGION_MAX_SIZE;
        return "; %s %s %s %d %s".formatted(region.getName(), isDefault ? "default" : region.getMaxSize(),
            region.isPersistenceEnabled(), region.getCheckpointPageBufferSize(), region.getPageEvictionMode());
    }

    private static GenericXmlApplicationContext load(String xml) {
        return new GenericXmlApplicationContext(new ByteArrayResource(xml.getBytes(StandardCharsets.UTF_8)));
    }

    private static CalciteQueryEngineConfiguration fromSpring(String xml) {
        try (var beans = load(xml)) {
            return beans.getBeanNamesForType(CalciteQueryEngineConfiguration.class).length > 0
                ? beans.getBean(CalciteQueryEngineConfiguration.class)
                : calcite(beans.getBean(SqlConfiguration.class));
        }
    }

    private static IgniteConfiguration withCalcite() {
        var cfg = new IgniteConfiguration();
        cfg.getSqlConfiguration().setQueryEnginesConfiguration(new CalciteQueryEngineConfiguration());
        return cfg;
    }

    private static IgniteConfiguration fromJava(String statements, IgniteConfiguration cfg, Path scratch) throws Exception {
        Path source = Files.createDirectories(scratch).resolve("Exported.java");
        Files.writeString(source, CLASS.formatted(statements));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()) != 0)
            throw new IllegalArgumentException("javac refused " + statements);

        try (var loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
            loader.loadClass("Exported").getMethod("configure", IgniteConfiguration.class).invoke(null, cfg);
        }
        return cfg;
    }

    private static CalciteQueryEngineConfiguration calcite(SqlConfiguration sql) {
        return (CalciteQueryEngineConfiguration)sql.getQueryEnginesConfiguration()[0];
    }
}
