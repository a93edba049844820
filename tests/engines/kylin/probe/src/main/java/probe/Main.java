package probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Usage: Main CASES.jsonl ANSWERS.jsonl */
public final class Main {
    private Main() { }

    public static void main(String[] args) {
        ObjectMapper json = new ObjectMapper();
        int status = 0;
        try (PrintWriter out = new PrintWriter(args[1], "UTF-8")) {
            for (String line : Files.readAllLines(Path.of(args[0]))) {
                JsonNode question = json.readTree(line);
                String kind = question.get("kind").asText();
                JsonNode in = question.get("in");
                out.println(json.writeValueAsString(Answers.map("kind", kind, "in", in, "out", answer(kind, in))));
                out.flush();
            }
        } catch (Throwable fault) {
            fault.printStackTrace();
            status = 1;
        }
        System.exit(status); // Hadoop leaves threads running
    }

    /** A refusal by the engine is the case's answer. */
    private static Map<String, Object> answer(String kind, JsonNode in) throws Exception {
        try {
            return switch (kind) {
                case "spark_size" -> SparkProbe.size(in);
                case "spark_containers" -> SparkProbe.containers(in);
                case "kylin_defaults" -> KylinProbe.defaults();
                case "kylin_auto_conf" -> KylinProbe.autoConf(in);
                case "kylin_driver_memory" -> KylinProbe.driverMemory(in);
                case "kylin_retry" -> KylinProbe.retries(in);
                case "kylin_resource_check" -> KylinProbe.resourceCheck(in);
                case "yarn_normalize" -> YarnProbe.normalize(in);
                case "yarn_limits" -> YarnProbe.limits(in);
                case "yarn_cluster" -> YarnProbe.cluster(in);
                case "deployment" -> DeploymentProbe.run(in);
                default -> throw new AssertionError("unknown kind: " + kind);
            };
        } catch (InvocationTargetException e) {
            return Answers.refusal(e.getCause());
        } catch (RuntimeException e) {
            return Answers.refusal(e);
        }
    }
}
