package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads {"in":...} lines and prints each with the answer that Apache Ignite gives as "out". */
public final class Probe {
    static final ObjectMapper JSON = new ObjectMapper();

    private Probe() {
    }

    /** The one argument is a scratch directory. */
    public static void main(String[] args) throws Exception {
        PrintStream answers = System.out;
        System.setOut(System.err); // libraries print banners
        var questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (var node = new Node(Path.of(args[0]).toAbsolutePath())) {
            for (String line : questions.lines().toList()) {
                JsonNode in = JSON.readTree(line).get("in");
                ObjectNode vector = JSON.createObjectNode();
                vector.set("in", in);
                vector.set("out", answer(node, in));
                answers.println(vector);
            }
        }
    }

    private static ObjectNode answer(Node node, JsonNode in) throws Exception {
        return switch (in.get("kind").asText()) {
            case "layout" -> Sizes.layout();
            case "row_size" -> Sizes.row(in);
            case "cancel_point" -> new Query(node.withQuotas(in), in).cancelPoint();
            case "concurrency" -> new Query(node.withQuotas(in), in).mostOpen();
            case "configuration" -> Exports.run(node, in);
            case "exports" -> Exports.apply(node, in);
            case "least_quota" -> new Workload(node.withQuotas(in), in).leastQuota();
            case "occupancy" -> new Workload(node.withQuotas(in), in).occupancy();
            case "trial" -> new Workload(node.withQuotas(in), in).trial();
            case "storage" -> Storage.measure(node, in);
            case "plan" -> plan(node.withQuotas(in), in);
            default -> throw new IllegalArgumentException("unknown kind in " + in);
        };
    }

    private static ObjectNode plan(Node node, JsonNode in) {
        in.path("setup").forEach(statement -> node.sql(statement.asText()).getAll());
        return JSON.createObjectNode().put("text", node.explain(in.get("sql").asText()));
    }
}
