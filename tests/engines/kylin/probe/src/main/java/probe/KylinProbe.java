package probe;

import static probe.Answers.call;
import static probe.Answers.map;
import static probe.Answers.settings;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kylin.cluster.AvailableResource;
import org.apache.kylin.cluster.ClusterInfoFetcher;
import org.apache.kylin.cluster.ResourceInfo;
import org.apache.kylin.common.KylinConfig;
import org.apache.kylin.engine.spark.job.KylinBuildEnv;
import org.apache.kylin.engine.spark.utils.SparkConfHelper;
import org.apache.kylin.job.execution.AbstractExecutable;
import org.apache.spark.SparkConf;
import org.apache.spark.autoheal.ExceptionTerminator$;
import org.apache.spark.autoheal.Failed;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.utils.ResourceUtils;

/** Runs Kylin 4's released rule classes. Only the source of cluster figures is replaced. */
final class KylinProbe {
    private KylinProbe() { }

    /** Kylin loads this by name, in place of the fetcher that would call a ResourceManager. */
    public static final class FixedCluster implements ClusterInfoFetcher {
        static ResourceInfo largestContainer;
        static AvailableResource queue;

        @Override
        public ResourceInfo fetchMaximumResourceAllocation() {
            return largestContainer;
        }

        @Override
        public AvailableResource fetchQueueAvailableResource(String name) {
            return queue;
        }
    }

    static Map<String, Object> defaults() throws IOException {
        Properties shipped = new Properties();
        shipped.load(KylinConfig.class.getResourceAsStream("/kylin-defaults.properties"));
        Map<String, Object> out = new TreeMap<>();
        for (String key : shipped.stringPropertyNames()) {
            if (key.matches(".*(memory|Overhead|cores|instances|deployMode|master|concurrent-jobs|prior)")) {
                out.put(key, shipped.getProperty(key));
            }
        }
        return map("properties", out);
    }

    static KylinBuildEnv configure(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        properties.put("kylin.engine.spark.cluster-info-fetcher-class-name", FixedCluster.class.getName());
        KylinConfig config = KylinConfig.createKylinConfig(properties);
        KylinConfig.setAndUnsetThreadLocalConfig(config);
        KylinBuildEnv.clean();
        return KylinBuildEnv.getOrCreate(config);
    }

    static Map<String, Object> autoConf(JsonNode in) {
        SparkConf spark = configure(settings(in)).sparkConf();
        ResourceInfo free = queue(in, "free");
        FixedCluster.queue = new AvailableResource(free, free);
        SparkConfHelper helper = new SparkConfHelper();
        helper.setFetcher(new FixedCluster());
        helper.setOption(SparkConfHelper.SOURCE_TABLE_SIZE, in.get("source_bytes").asText() + "b");
        helper.setOption(SparkConfHelper.LAYOUT_SIZE, in.get("cuboids").asText());
        helper.setOption(SparkConfHelper.REQUIRED_CORES, in.get("required_cores").asText());
        helper.setConf(SparkConfHelper.DEFAULT_QUEUE, "default");
        helper.setConf(SparkConfHelper.COUNT_DISTICT, in.get("count_distinct").asText());
        helper.generateSparkConf();
        helper.applySparkConf(spark);
        Map<String, Object> out = executor(spark);
        out.put("executors", spark.getInt("spark.executor.instances", -1));
        out.put("shuffle_partitions", spark.getInt("spark.sql.shuffle.partitions", -1));
        return out;
    }

    static Map<String, Object> driverMemory(JsonNode in) {
        configure(settings(in));
        return map("driver_memory_mib", AbstractExecutable.computeDriverMemory(in.get("cuboids").asInt()));
    }

    static Map<String, Object> retries(JsonNode in) throws ReflectiveOperationException {
        KylinBuildEnv env = configure(settings(in));
        FixedCluster.largestContainer = new ResourceInfo(in.get("max_allocation_mib").asInt(), 64);
        SparkConf spark = size(env.sparkConf(), "executor", in);
        List<Object> steps = new ArrayList<>();
        while (steps.size() < env.kylinConfig().getSparkEngineMaxRetryTime()) {
            if (call(ExceptionTerminator$.MODULE$, "incMemory", env) instanceof Failed failed) {
                return map("retries", steps, "gave_up", failed.message());
            }
            steps.add(executor(spark));
        }
        return map("retries", steps);
    }

    static Map<String, Object> resourceCheck(JsonNode in) {
        SparkConf spark = size(size(new SparkConf(false), "driver", in), "executor", in)
            .set("spark.executor.instances", in.get("executors").asText());
        FixedCluster.queue = new AvailableResource(queue(in, "free"), queue(in, "max"));
        return map("submits_now", ResourceUtils.checkResource(spark, new FixedCluster()));
    }

    private static ResourceInfo queue(JsonNode in, String part) {
        return new ResourceInfo(in.get("queue_" + part + "_mib").asInt(), in.get("queue_" + part + "_vcores").asInt());
    }

    private static SparkConf size(SparkConf spark, String role, JsonNode in) {
        return spark.set("spark." + role + ".memory", in.get(role + "_memory_mib").asText() + "m")
            .set("spark." + role + ".memoryOverhead", in.get(role + "_overhead_mib").asText() + "m")
            .set("spark." + role + ".cores", in.get(role + "_cores").asText());
    }

    private static Map<String, Object> executor(SparkConf spark) {
        return map("executor_memory_mib", JavaUtils.byteStringAsMb(spark.get("spark.executor.memory")),
            "executor_overhead_mib", JavaUtils.byteStringAsMb(spark.get("spark.executor.memoryOverhead")),
            "executor_cores", spark.getInt("spark.executor.cores", -1));
    }
}
