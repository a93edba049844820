package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.apache.ignite.calcite.CalciteQueryEngineConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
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
        var java = fromJava(in.get("java_source").asText(), node.scratch);
        node.restart(spring);

        var query = new Query(node, in);
        String alone = query.failure(in.get("rows").asInt());
        ObjectNode out = query.together(in.get("concurrency").asInt(), true).put("error_alone", alone);
        out.putArray("spring_quotas").add(spring.getGlobalMemoryQuota()).add(spring.getQueryMemoryQuota());
        out.putArray("java_quotas").add(java.getGlobalMemoryQuota()).add(java.getQueryMemoryQuota());
        return out;
    }

    private static CalciteQueryEngineConfiguration fromSpring(String xml) {
        var resource = new ByteArrayResource(xml.getBytes(StandardCharsets.UTF_8));
        try (var beans = new GenericXmlApplicationContext(resource)) {
            return beans.getBeanNamesForType(CalciteQueryEngineConfiguration.class).length > 0
                ? beans.getBean(CalciteQueryEngineConfiguration.class)
                : calcite(beans.getBean(IgniteConfiguration.class));
        }
    }

    private static CalciteQueryEngineConfiguration fromJava(String statements, Path scratch) throws Exception {
        Path source = Files.createDirectories(scratch).resolve("Exported.java");
        Files.writeString(source, CLASS.formatted(statements));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()) != 0)
            throw new IllegalArgumentException("javac refused " + statements);

        var cfg = new IgniteConfiguration();
        cfg.getSqlConfiguration().setQueryEnginesConfiguration(new CalciteQueryEngineConfiguration());
        try (var loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
            loader.loadClass("Exported").getMethod("configure", IgniteConfiguration.class).invoke(null, cfg);
        }
        return calcite(cfg);
    }

    private static CalciteQueryEngineConfiguration calcite(IgniteConfiguration cfg) {
        return (CalciteQueryEngineConfiguration)cfg.getSqlConfiguration().getQueryEnginesConfiguration()[0];
    }
}
