package probe;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;

/** Turns a case into a scheduler's configuration and its requests. */
final class YarnProbe {
    private static final String CAPACITY = "yarn.scheduler.capacity.";

    private YarnProbe() { }

    static Map<String, Object> normalize(JsonNode in) throws Exception {
        try (Cluster cluster = start(in)) {
            return cluster.normalize(resource(in, "request_mib", "request_vcores"));
        }
    }

    static Map<String, Object> limits(JsonNode in) throws Exception {
        try (Cluster cluster = start(in)) {
            return cluster.limits();
        }
    }

    static Map<String, Object> cluster(JsonNode in) throws Exception {
        List<Cluster.App> apps = new ArrayList<>();
        for (JsonNode app : in.get("apps")) {
            Resource master = Resource.newInstance(app.get("am_request_mib").asInt(), app.path("am_vcores").asInt(1));
            apps.add(new Cluster.App(master, app.get("executors").asInt(),
                resource(app, "executor_request_mib", "executor_vcores")));
        }
        try (Cluster cluster = start(in)) {
            cluster.patience = in.path("patience").asInt();
            return cluster.run(apps);
        }
    }

    private static Resource resource(JsonNode in, String mib, String vcores) {
        return Resource.newInstance(in.get(mib).asInt(), in.get(vcores).asInt());
    }

    private static Cluster start(JsonNode in) throws Exception {
        YarnConfiguration conf = new YarnConfiguration();
        conf.set("yarn.scheduler.minimum-allocation-mb", in.get("min_allocation_mib").asText());
        conf.set("yarn.scheduler.maximum-allocation-mb", in.get("max_allocation_mib").asText());
        conf.set("yarn.scheduler.maximum-allocation-vcores", in.get("max_allocation_vcores").asText());
        String amShare = in.path("max_am_share").asText("0.1");
        if (in.get("scheduler").asText().equals("fair")) {
            conf.set(YarnConfiguration.RM_SCHEDULER, FairScheduler.class.getName());
            conf.set("yarn.scheduler.increment-allocation-mb", in.get("increment_mib").asText());
        } else {
            capacity(conf, in, amShare);
        }
        List<Resource> nodes = new ArrayList<>();
        in.get("nodes").forEach(node -> nodes.add(resource(node, "memory_mib", "vcores")));
        String fairXml = "<allocations><queue name=\"default\"><maxAMShare>" + amShare
            + "</maxAMShare></queue></allocations>";
        return new Cluster(conf, shareFair(fairXml, in.path("queue")), nodes);
    }

    private static void capacity(YarnConfiguration conf, JsonNode in, String amShare) {
        String calculator = in.get("scheduler").asText().equals("capacity") ? "Default" : "Dominant";
        conf.set(YarnConfiguration.RM_SCHEDULER, CapacityScheduler.class.getName());
        conf.set(CAPACITY + "resource-calculator",
            "org.apache.hadoop.yarn.util.resource." + calculator + "ResourceCalculator");
        conf.set(CAPACITY + "maximum-am-resource-percent", amShare);
        conf.set(CAPACITY + "root.default.user-limit-factor", in.path("queue").path("user_limit_factor").asText("1"));
        shareCapacity(conf, in.path("queue"));
        JsonNode container = in.path("queue").path("container");
        if (!container.isMissingNode()) {
            conf.set(CAPACITY + "root.default.maximum-allocation-mb", container.get("mib").asText());
            conf.set(CAPACITY + "root.default.maximum-allocation-vcores", container.get("vcores").asText());
        }
    }

    /** Gives Kylin's queue its share, and an idle queue the rest. */
    static void shareCapacity(YarnConfiguration conf, JsonNode queue) {
        int percent = queue.path("capacity_percent").asInt(100);
        conf.set(CAPACITY + "root.queues", percent == 100 ? "default" : "default,others");
        conf.setInt(CAPACITY + "root.default.capacity", percent);
        conf.setInt(CAPACITY + "root.others.capacity", 100 - percent);
        conf.set(CAPACITY + "root.default.maximum-capacity", queue.path("maximum_percent").asText("100"));
    }

    static String shareFair(String xml, JsonNode queue) {
        String most = queue.has("amount") ? amount(queue.get("amount")) : queue.path("maximum_percent").asInt() + "%";
        String limits = "<maxResources>" + most + "</maxResources>";
        if (queue.has("container")) {
            limits += "<maxContainerAllocation>" + amount(queue.get("container")) + "</maxContainerAllocation>";
        }
        return queue.isMissingNode() ? xml : xml.replace("<queue name=\"default\">", "<queue name=\"default\">" + limits);
    }

    private static String amount(JsonNode size) {
        return size.get("mib").asInt() + " mb, " + size.get("vcores").asInt() + " vcores";
    }
}
