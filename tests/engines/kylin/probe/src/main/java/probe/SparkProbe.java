package probe;

import static probe.Answers.call;
import static probe.Answers.map;
import static probe.Answers.settings;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.Records;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.yarn.Client;
import org.apache.spark.deploy.yarn.ClientArguments;
import org.apache.spark.deploy.yarn.YarnAllocator;
import org.apache.spark.memory.UnifiedMemoryManager;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.resource.ResourceProfile$;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcTimeout;
import org.apache.spark.util.SystemClock;
import scala.concurrent.Future;
import scala.reflect.ClassTag;

/** Asks Spark's YARN client and allocator what they would request. Neither is ever connected. */
final class SparkProbe {
    private static final String VERSION = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    private static final ApplicationId APP = ApplicationId.newInstance(1, 1);

    private SparkProbe() { }

    static Map<String, Object> size(JsonNode in) {
        return map("size_mib", JavaUtils.byteStringAsMb(in.get("text").asText()));
    }

    static Map<String, Object> containers(JsonNode in) throws ReflectiveOperationException {
        if (!in.get("spark_version").asText().equals(VERSION)) {
            throw new AssertionError("this probe was built with Spark " + VERSION);
        }
        return request(in.get("deploy_mode").asText(), in.get("max_allocation_mib").asInt(), settings(in));
    }

    static Map<String, Object> request(String mode, long maxMib, Map<String, String> settings)
            throws ReflectiveOperationException {
        SparkConf conf = new SparkConf(false).set("spark.master", "yarn").set("spark.submit.deployMode", mode);
        settings.forEach(conf::set);

        Client client = new Client(new ClientArguments(new String[0]), conf, null);
        GetNewApplicationResponse offer = GetNewApplicationResponse.newInstance(
            APP, Resource.newInstance(1024, 1), Resource.newInstance(maxMib, 64));
        call(client, "verifyClusterResources", offer);
        Resource am = client.createApplicationSubmissionContext(
            new YarnClientApplication(offer, Records.newRecord(ApplicationSubmissionContext.class)),
            Records.newRecord(ContainerLaunchContext.class)).getResource();

        // Every driver runs this check on the executor heap setting while it starts.
        UnifiedMemoryManager.apply(conf, 1);

        ResourceProfile$.MODULE$.clearDefaultProfile();
        YarnAllocator allocator = new YarnAllocator("unused", new IdleDriver(conf), new YarnConfiguration(), conf, null,
            ApplicationAttemptId.newInstance(APP, 1), null, null, null, new SystemClock());
        Resource executor = allocator.rpIdToYarnResource().get(0);
        return map("am_request_mib", am.getMemorySize(), "am_overhead_mib", call(client, "amMemoryOverhead"),
            "am_vcores", am.getVirtualCores(),
            "executor_request_mib", executor.getMemorySize(), "executor_vcores", executor.getVirtualCores());
    }

    /** Answers the allocator's one start-up question: the last executor id handed out. */
    private static final class IdleDriver extends RpcEndpointRef {
        private static final long serialVersionUID = 1;

        IdleDriver(SparkConf conf) {
            super(conf);
        }

        @Override
        @SuppressWarnings("unchecked")
        public <T> T askSync(Object message, ClassTag<T> tag) {
            return (T) Integer.valueOf(0);
        }

        @Override public <T> Future<T> ask(Object message, RpcTimeout timeout, ClassTag<T> tag) { return null; }
        @Override public void send(Object message) { }
        @Override public RpcAddress address() { return null; }
        @Override public String name() { return "driver"; }
    }
}
