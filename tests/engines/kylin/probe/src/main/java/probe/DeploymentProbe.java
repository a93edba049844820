package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.kylin.common.KylinConfig;
import org.apache.kylin.job.execution.AbstractExecutable;

/** Starts Sparder and the builds from earlier files with the exports on top, each read by the class that reads it in service. */
final class DeploymentProbe {
    private DeploymentProbe() { }

    static Map<String, Object> run(JsonNode in) throws Exception {
        JsonNode files = in.get("files");
        JsonNode before = in.get("before");
        KylinConfig kylin = kylin(before.get("kylin.properties").asText() + files.get("kylin.properties").asText());
        YarnConfiguration yarn = new YarnConfiguration();
        load(yarn, before.get("yarn-site.xml").asText());
        load(yarn, files.get("yarn-site.xml").asText());
        load(yarn, files.path("capacity-scheduler.xml").asText("<configuration/>"));
        YarnProbe.shareCapacity(yarn, in.path("queue"));
        Resource node = Resource.newInstance(
            orDefault(yarn.getInt(YarnConfiguration.NM_PMEM_MB, -1), YarnConfiguration.DEFAULT_NM_PMEM_MB),
            orDefault(yarn.getInt(YarnConfiguration.NM_VCORES, -1), YarnConfiguration.DEFAULT_NM_VCORES));
        String fairXml = YarnProbe.shareFair(files.path("fair-scheduler.xml").asText(), in.path("queue"));
        try (Cluster cluster = new Cluster(yarn, fairXml, Collections.nCopies(in.get("nodes").asInt(), node))) {
            List<Cluster.App> apps = new ArrayList<>();
            apps.addAll(Collections.nCopies(in.get("query_servers").asInt(), app(kylin.getQuerySparkConf(), cluster)));
            int builds = Math.min(in.get("builds").asInt(), kylin.getMaxConcurrentJobLimit());
            apps.addAll(Collections.nCopies(builds, app(build(kylin, in), cluster)));
            return cluster.run(apps);
        }
    }

    private static int orDefault(int value, int usual) {
        return value == -1 ? usual : value;
    }

    /** NSparkExecutable fills in the driver's heap in the same way. */
    private static Map<String, String> build(KylinConfig kylin, JsonNode in) {
        Map<String, String> spark = kylin.getSparkConfigOverride();
        spark.putIfAbsent("spark.driver.memory", AbstractExecutable.computeDriverMemory(in.get("cuboids").asInt()) + "m");
        return spark;
    }

    private static KylinConfig kylin(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(KylinConfig.class.getResourceAsStream("/kylin-defaults.properties"));
        properties.load(new StringReader(text));
        Map<String, String> settings = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
        return KylinProbe.configure(settings).kylinConfig();
    }

    private static void load(Configuration target, String xml) {
        Configuration file = new Configuration(false);
        file.addResource(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
        file.forEach(entry -> target.set(entry.getKey(), entry.getValue()));
    }

    private static Cluster.App app(Map<String, String> spark, Cluster cluster) throws ReflectiveOperationException {
        Map<String, Object> asked = SparkProbe.request(
            spark.getOrDefault("spark.submit.deployMode", "client"), cluster.largestContainer().getMemorySize(), spark);
        return new Cluster.App(resource(asked, "am"), Integer.parseInt(spark.get("spark.executor.instances")),
            resource(asked, "executor"));
    }

    private static Resource resource(Map<String, Object> asked, String role) {
        return Resource.newInstance((Long) asked.get(role + "_request_mib"), (Integer) asked.get(role + "_vcores"));
    }
}
