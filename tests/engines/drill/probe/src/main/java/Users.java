import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.drill.common.config.DrillConfig;
import org.apache.drill.common.exceptions.UserException;
import org.apache.drill.exec.client.DrillClient;
import org.apache.drill.exec.proto.UserBitShared.QueryId;
import org.apache.drill.exec.proto.UserBitShared.QueryResult.QueryState;
import org.apache.drill.exec.proto.UserBitShared.QueryType;
import org.apache.drill.exec.proto.helper.QueryIdHelper;
import org.apache.drill.exec.rpc.ConnectionThrottle;
import org.apache.drill.exec.rpc.user.QueryDataBatch;
import org.apache.drill.exec.rpc.user.UserResultsListener;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/**
 * ZooKeeper on loopback, whose port it prints, and the cluster's users. Each line of input has a
 * Drillbit's port and, for each user, the statements of a session. All users run at once, and a line
 * answers with the id or the error of each one's last statement.
 */
public final class Users {
  private static final int PATIENCE_SECONDS = 240;

  private Users() { }

  /** Reads a result as fast as it comes, and keeps none of it. */
  private static final class Run implements UserResultsListener {
    final CompletableFuture<Map<String, String>> outcome = new CompletableFuture<Map<String, String>>()
        .completeOnTimeout(Map.of("error", "Still running after " + PATIENCE_SECONDS + " s"),
            PATIENCE_SECONDS, TimeUnit.SECONDS);
    private volatile QueryId id;

    @Override
    public void queryIdArrived(QueryId arrived) {
      id = arrived;
    }

    @Override
    public void dataArrived(QueryDataBatch batch, ConnectionThrottle throttle) {
      batch.release();
    }

    @Override
    public void queryCompleted(QueryState state) {
      outcome.complete(state == QueryState.COMPLETED
          ? Map.of("id", QueryIdHelper.getQueryId(id)) : Map.of("error", state.name()));
    }

    @Override
    public void submissionFailed(UserException error) {
      outcome.complete(Map.of("error", error.getMessage()));
    }
  }

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    File state = new File(args[0], "zookeeper");
    ServerCnxnFactory zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), 100);
    zooKeeper.startup(new ZooKeeperServer(state, state, 6000));
    out.println(zooKeeper.getLocalPort());

    DrillConfig config = DrillConfig.create();
    ObjectMapper json = new ObjectMapper();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      out.println(json.writeValueAsString(runAtOnce(config, json.readTree(line))));
    }
    Runtime.getRuntime().halt(0);
  }

  private static List<Map<String, String>> runAtOnce(DrillConfig config, JsonNode request) throws Exception {
    Properties address = new Properties();
    address.put("drillbit", "127.0.0.1:" + request.get("port").asInt());
    address.put("schema", "dfs.tables");
    List<DrillClient> clients = new ArrayList<>();
    List<String> queries = new ArrayList<>();
    for (JsonNode session : request.get("sessions")) {
      DrillClient client = new DrillClient(config, true);
      client.connect(address);
      for (int before = 0; before < session.size() - 1; before++) {
        Map<String, String> outcome = start(client, session.get(before).asText()).outcome.join();
        if (outcome.containsKey("error")) {
          throw new IllegalStateException(outcome.get("error"));
        }
      }
      clients.add(client);
      queries.add(session.get(session.size() - 1).asText());
    }
    List<Run> runs = new ArrayList<>();
    for (int user = 0; user < clients.size(); user++) {
      runs.add(start(clients.get(user), queries.get(user)));
    }
    List<Map<String, String>> outcomes = runs.stream().map(run -> run.outcome.join()).toList();
    clients.forEach(client -> CompletableFuture.runAsync(client::close));
    return outcomes;
  }

  private static Run start(DrillClient client, String sql) {
    Run run = new Run();
    client.runQuery(QueryType.SQL, sql, run);
    return run;
  }
}
