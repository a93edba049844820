package probe;

import static probe.Answers.map;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.server.resourcemanager.MockAM;
import org.apache.hadoop.yarn.server.resourcemanager.MockNM;
import org.apache.hadoop.yarn.server.resourcemanager.MockRM;
import org.apache.hadoop.yarn.server.resourcemanager.MockRMAppSubmissionData;
import org.apache.hadoop.yarn.server.resourcemanager.MockRMAppSubmitter;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.LeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;
import org.apache.hadoop.yarn.util.resource.Resources;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/**
 * Drives Hadoop's ResourceManager and its real schedulers inside this JVM. MockRM opens no socket;
 * the nodes and application masters are stand-ins that only register, heartbeat and ask.
 */
final class Cluster implements AutoCloseable {
    private static final int FIRST_PORT = 20000;

    record App(Resource master, int executors, Resource executor) { }

    /** The rounds of heartbeats for which a waiting application is watched for a further reservation. */
    int patience;

    private final MockRM rm;
    private final List<MockNM> nodes = new ArrayList<>();
    private final Path allocations = Files.createTempFile("fair-scheduler", ".xml");

    /** Only the Fair scheduler reads fairXml. */
    Cluster(YarnConfiguration conf, String fairXml, List<Resource> sizes) throws Exception {
        LogManager.getLoggerRepository().setThreshold(Level.FATAL);
        for (String key : List.of("resourcemanager.hostname", "resourcemanager.bind-host", "nodemanager.hostname",
                "timeline-service.hostname")) {
            conf.set("yarn." + key, "127.0.0.1");
        }
        // Skips the start-up period in which the configured maximum stands in for the largest node.
        conf.setLong("yarn.resourcemanager.work-preserving-recovery.scheduling-wait-ms", 0);
        Files.writeString(allocations, fairXml);
        conf.set("yarn.scheduler.fair.allocation.file", allocations.toString());
        conf.setBoolean("yarn.scheduler.fair.user-as-default-queue", false);
        rm = new MockRM(conf);
        rm.start();
        for (Resource size : sizes) {
            nodes.add(rm.registerNode("127.0.0.1:" + (FIRST_PORT + nodes.size()), size));
        }
        rm.drainEvents();
        Thread.sleep(2); // lets the zero-length start-up period pass
    }

    Resource largestContainer() {
        return rm.getResourceScheduler().getMaximumResourceCapability("default");
    }

    /** Applications are submitted in order; the cluster settles before the next one arrives. */
    Map<String, Object> run(List<App> apps) throws Exception {
        List<Object> results = new ArrayList<>();
        for (App app : apps) {
            results.add(submit(app));
        }
        QueueMetrics root = rm.getResourceScheduler().getRootQueueMetrics();
        return map("apps", results, "allocated_mib", root.getAllocatedMB(), "reserved_mib", root.getReservedMB());
    }

    /** Fair works out its limit on masters only when one asks to start. */
    Map<String, Object> limits() throws Exception {
        Resource queue;
        Resource masters;
        if (rm.getResourceScheduler() instanceof FairScheduler fair) {
            Resource least = Resource.newInstance(1, 1);
            submit(new App(least, 0, least));
            FSLeafQueue leaf = fair.getQueueManager().getLeafQueue("default", false);
            queue = leaf.getFairShare();
            masters = leaf.getMetrics().getMaxAMShare();
        } else {
            LeafQueue leaf = (LeafQueue) ((CapacityScheduler) rm.getResourceScheduler()).getQueue("default");
            queue = leaf.getEffectiveCapacity("");
            masters = Resources.componentwiseMin(leaf.calculateAndGetAMResourceLimit(), leaf.getUserAMResourceLimit());
        }
        Resource largest = Resources.componentwiseMin(largestContainer(),
            rm.getResourceScheduler().getMaximumResourceCapability());
        return map("queue_mib", queue.getMemorySize(), "am_limit_mib", masters.getMemorySize(),
            "largest_mib", largest.getMemorySize(), "largest_vcores", largest.getVirtualCores());
    }

    Map<String, Object> normalize(Resource asked) {
        Resource max = largestContainer();
        try {
            SchedulerUtils.normalizeAndValidateRequest(
                ResourceRequest.newInstance(Priority.newInstance(1), ResourceRequest.ANY, asked, 1),
                max, "default", false, rm.getRMContext(), null, false);
        } catch (InvalidResourceRequestException e) {
            return Answers.refusal(e);
        }
        Resource granted = rm.getResourceScheduler().getNormalizedResource(asked, max);
        return map("container_mib", granted.getMemorySize(), "container_vcores", granted.getVirtualCores());
    }

    private Map<String, Object> submit(App app) throws Exception {
        RMApp submitted = MockRMAppSubmitter.submit(rm, MockRMAppSubmissionData.Builder
            .createWithResource(app.master, rm).withUser("kylin").withQueue("default").build());
        RMAppAttempt attempt = submitted.getCurrentAppAttempt();
        settle();
        Container master = attempt.getMasterContainer();
        if (master == null) {
            String why = attempt.getDiagnostics();
            return map("am_started", false, "blocked_by_am_limit",
                why.contains("AM resource limit") || why.contains("maximum AM resource"));
        }
        ApplicationAttemptId id = attempt.getAppAttemptId();
        MockAM am = rm.sendAMLaunched(id);
        am.registerAppAttempt();
        Map<String, Object> out = map("am_started", true, "am_container_mib", master.getResource().getMemorySize(),
            "am_node", indexOf(master));
        List<Container> granted = new ArrayList<>();
        try {
            granted.addAll(am.allocate(List.of(ResourceRequest.newInstance(Priority.newInstance(1), ResourceRequest.ANY,
                app.executor, app.executors)), List.of()).getAllocatedContainers());
        } catch (InvalidResourceRequestException e) {
            out.putAll(Answers.refusal(e));
            return out;
        }
        settle();
        granted.addAll(am.doHeartbeat().getAllocatedContainers());
        int[] perNode = new int[nodes.size()];
        granted.forEach(c -> perNode[indexOf(c)]++);
        out.putAll(map("executors_granted", granted.size(), "executors_per_node", perNode));
        if (!granted.isEmpty()) {
            out.put("executor_container_mib", granted.get(0).getResource().getMemorySize());
        }
        return out;
    }

    private int indexOf(Container container) {
        return container.getNodeId().getPort() - FIRST_PORT;
    }

    /** Heartbeats the nodes in turn until five whole rounds allocate nothing, and reservations have stopped growing. */
    private void settle() throws Exception {
        QueueMetrics root = rm.getResourceScheduler().getRootQueueMetrics();
        for (int quiet = 0; quiet < (root.getReservedContainers() > 0 ? Math.max(patience, 5) : 5); ) {
            int before = root.getAllocatedContainers();
            int reserved = root.getReservedContainers();
            if (rm.getResourceScheduler() instanceof FairScheduler fair) {
                fair.update();
            }
            for (MockNM node : nodes) {
                node.nodeHeartbeat(true);
                rm.drainEvents();
            }
            boolean hasReserved = patience > 0 && root.getReservedContainers() != reserved;
            quiet = root.getAllocatedContainers() == before && !hasReserved ? quiet + 1 : 0;
        }
    }

    @Override
    public void close() throws IOException {
        rm.stop();
        Files.delete(allocations);
    }
}
