import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.drill.common.config.DrillConfig;
import org.apache.drill.exec.ExecConstants;
import org.apache.drill.exec.server.options.OptionManager;
import org.apache.drill.exec.util.MemoryAllocationUtilities;
import org.apache.drill.exec.work.foreman.rm.DistributedQueryQueue;

/**
 * Usage: Probe CASES.jsonl ANSWERS.jsonl WORK_DIR. Asks a real Drillbit about every case, after running
 * the case's {@code statements}. Cores and direct memory are those of this JVM.
 */
public final class Probe {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path dir;
  private Engine engine;

  private Probe(Path dir) {
    this.dir = dir;
  }

  public static void main(String[] args) throws Exception {
    int status = 0;
    Probe probe = new Probe(Path.of(args[2]).toAbsolutePath());
    try (PrintStream answers = new PrintStream(args[1])) {
      for (String line : Files.readAllLines(Path.of(args[0]))) {
        ObjectNode in = (ObjectNode) JSON.readTree(line);
        ObjectNode answer = JSON.createObjectNode();
        answer.set("in", in);
        probe.answer(in, answer.putObject("out"));
        answers.println(answer);
      }
    } catch (Throwable e) {
      e.printStackTrace();
      status = 1;
    }
    if (probe.engine != null) {
      probe.engine.close();
    }
    System.exit(status);
  }

  private void answer(ObjectNode in, ObjectNode out) throws Exception {
    String kind = in.get("kind").asText();
    if (kind.equals("width_per_node")) {
      in.put("cores", Runtime.getRuntime().availableProcessors());
      out.put("width_per_node", ExecConstants.MAX_WIDTH_PER_NODE.computeMaxWidth(
          in.get("cpu_load_average").asDouble(), in.get("max_width_per_node").asLong()));
      return;
    }
    if (engine == null) {
      engine = new Engine(dir);
    }
    engine.reset();
    for (JsonNode statement : in.path("statements")) {
      engine.execute(statement.asText());
    }
    switch (kind) {
      case "operator_memory" -> operatorMemory(in, out);
      case "queue_memory" -> queueMemory(in, out);
      case "query" -> query(in, out);
      case "set_option" -> setOption(in, out);
      default -> throw new IllegalArgumentException("unknown kind " + kind);
    }
  }

  private void operatorMemory(ObjectNode in, ObjectNode out) {
    OptionManager options = engine.context.getOptionManager();
    in.put("cores", Runtime.getRuntime().availableProcessors());
    long query = MemoryAllocationUtilities.computeQueryMemory(
        engine.context.getConfig(), options, in.get("direct_memory_bytes").asLong());
    out.put("query_memory_per_node_bytes", query);
    out.put("operator_memory_bytes",
        MemoryAllocationUtilities.computeOperatorMemory(options, query, in.get("buffered_operators").asInt()));
  }

  private void queueMemory(ObjectNode in, ObjectNode out) {
    DistributedQueryQueue queue = new DistributedQueryQueue(engine.context, null);
    queue.setMemoryPerNode(in.get("direct_memory_bytes").asLong());
    out.put("small_query_memory_per_node_bytes", queue.getInfo().memoryPerSmallQuery);
    out.put("large_query_memory_per_node_bytes", queue.getInfo().memoryPerLargeQuery);
  }

  private void setOption(ObjectNode in, ObjectNode out) {
    in.put("direct_memory_bytes", DrillConfig.getMaxDirectMemory());
    try {
      engine.execute("ALTER " + in.get("scope").asText() + " SET `" + in.get("option").asText() + "` = "
          + in.get("sql_value").asText());
      out.put("accepted", true);
    } catch (SQLException e) {
      out.put("accepted", false).put("error", firstLine(e.getMessage()));
    }
  }

  private void query(ObjectNode in, ObjectNode out) throws Exception {
    in.put("cores", Runtime.getRuntime().availableProcessors());
    in.put("direct_memory_bytes", DrillConfig.getMaxDirectMemory());
    String sql = in.get("sql").asText();
    int nodes = in.get("nodes").asInt();
    // Only the first node is real, so a query on several is never run.
    boolean run = in.path("run_to_end").asBoolean() && nodes == 1;
    Engine.Planned planned = engine.onNodes(nodes, () -> engine.submit(sql, run));
    if (planned.error != null) {
      out.put("error", firstLine(planned.error));
    } else if (run) {
      out.put("result_rows", planned.rows);
    }
    if (in.path("explain").asBoolean() && planned.error == null) {
      List<String> plan = engine.onNodes(nodes, () -> engine.explain(sql));
      out.put("plan_text", plan.get(0)).put("plan_json", plan.get(1));
    }
    if (planned.work == null) {
      return;
    }
    out.put("total_cost", planned.plan.totalCost());
    if (planned.queue != null) {
      out.put("queue", planned.queue);
    }
    Fragments.describe(planned.work, out);
  }

  private static String firstLine(String message) {
    return message.lines().findFirst().orElse("");
  }
}
