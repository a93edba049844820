import java.io.BufferedWriter;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.apache.drill.common.config.DrillConfig;
import org.apache.drill.exec.coord.ClusterCoordinator.RegistrationHandle;
import org.apache.drill.exec.physical.PhysicalPlan;
import org.apache.drill.exec.proto.CoordinationProtos.DrillbitEndpoint;
import org.apache.drill.exec.server.Drillbit;
import org.apache.drill.exec.server.DrillbitContext;
import org.apache.drill.exec.server.RemoteServiceSet;
import org.apache.drill.exec.work.QueryWorkUnit;
import org.apache.drill.exec.work.foreman.rm.DynamicResourceManager;
import org.apache.drill.exec.work.foreman.rm.QueryResourceManager;
import org.apache.drill.exec.work.foreman.rm.ResourceManager;

/** One embedded Drillbit on loopback, with a tap that shows what the Foreman planned. */
final class Engine implements AutoCloseable {
  /** What the Foreman handed to the resource manager for one query. */
  static final class Planned {
    PhysicalPlan plan;
    QueryWorkUnit work;
    String queue;
    String error;
    long rows;
  }

  private static final String STOP = "stopped after planning";

  final DrillbitContext context;
  private final Drillbit drillbit;
  private final Connection connection;

  Engine(Path dir) throws Exception {
    Properties p = new Properties();
    p.put("drill.exec.rpc.bind_addr", "127.0.0.1");
    p.put("drill.exec.http.enabled", "false");
    p.put("drill.tmp-dir", dir.toString());
    p.put("drill.exec.udf.directory.root", dir.resolve("udf").toString());
    p.put("drill.exec.sys.store.provider.local.path", dir.resolve("store").toString());
    for (String spill : List.of("spill", "sort.external.spill", "hashagg.spill", "hashjoin.spill")) {
      p.put("drill.exec." + spill + ".directories.0", dir.resolve("spill").toString());
    }
    Path data = Files.createDirectories(dir.resolve("data"));
    drillbit = new Drillbit(DrillConfig.create(p), RemoteServiceSet.getLocalServiceSet());
    drillbit.run();
    context = drillbit.getContext();
    context.getStorage().putJson("dfs", """
        {"type":"file","connection":"file:///","enabled":true,
         "workspaces":{"tmp":{"location":"%s","writable":true}},
         "formats":{"parquet":{"type":"parquet"},"csv":{"type":"text","extensions":["csv"]},
                    "json":{"type":"json","extensions":["json"]}}}""".formatted(data));
    String url = "jdbc:drill:drillbit=127.0.0.1:" + drillbit.getUserPort() + ";schema=dfs.tmp";
    connection = DriverManager.getConnection(url);
    reset();
    table(data, "orders", 1_200_000, 60, i -> i + "," + (i * 7L % 250_000) + "," + i % 997);
    table(data, "customers", 250_000, 10, i -> i + "," + i % 25 + "," + i % 101);
    table(data, "regions", 25, 1, i -> i + "," + i % 5 + "," + i);
  }

  /** Writes a Parquet table (id, parent_id, amount, note, part) with one file per part. */
  private void table(Path data, String name, int rows, int files, IntFunction<String> line) throws Exception {
    if (Files.exists(data.resolve(name))) {
      return;
    }
    try (BufferedWriter out = Files.newBufferedWriter(data.resolve(name + ".csv"))) {
      for (int i = 0; i < rows; i++) {
        out.write(line.apply(i) + "," + name + "-note-for-row-number-" + i + "," + i % files + "\n");
      }
    }
    execute("CREATE TABLE " + name + " PARTITION BY (part) AS SELECT CAST(columns[0] AS BIGINT) id,"
        + " CAST(columns[1] AS BIGINT) parent_id, CAST(columns[2] AS INT) amount, columns[3] note,"
        + " CAST(columns[4] AS INT) part FROM `" + name + ".csv`");
  }

  void reset() throws Exception {
    execute("ALTER SESSION RESET ALL");
    context.getOptionManager().deleteAllLocalOptions();
    setResourceManager(new DynamicResourceManager(context));
  }

  /** Runs a statement to its end and returns the number of rows. */
  long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement(); ResultSet result = statement.executeQuery(sql)) {
      long rows = 0;
      while (result.next()) {
        rows++;
      }
      return rows;
    }
  }

  /** Runs an action on a cluster whose nodes beyond the first exist only in the coordinator's list. */
  <T> T onNodes(int nodes, Callable<T> action) throws Exception {
    List<RegistrationHandle> extraNodes = new ArrayList<>();
    for (int n = 2; n <= nodes; n++) {
      extraNodes.add(context.getClusterCoordinator().register(context.getEndpoint().toBuilder()
          .setAddress("127.0.0." + n).setState(DrillbitEndpoint.State.ONLINE).build()));
    }
    try {
      return action.call();
    } finally {
      extraNodes.forEach(context.getClusterCoordinator()::unregister);
    }
  }

  /** Both columns of a query's plan, as an admin would copy them. */
  List<String> explain(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR " + sql)) {
      List<String> columns = new ArrayList<>();
      while (result.next()) {
        columns.addAll(List.of(result.getString("text"), result.getString("json")));
      }
      return columns;
    }
  }

  /** Submits a query and, unless it is to run to its end, stops it once it is planned and admitted. */
  Planned submit(String sql, boolean runToEnd) throws Exception {
    Planned planned = new Planned();
    // The manager a ZooKeeper cluster uses; a new one has no five-second option cache.
    ResourceManager real = new DynamicResourceManager(context);
    setResourceManager(proxy(ResourceManager.class, (self, method, args) -> {
      Object result = call(real, method, args);
      return result instanceof QueryResourceManager query ? tap(query, planned, runToEnd) : result;
    }));
    try {
      planned.rows = execute(sql);
    } catch (SQLException e) {
      planned.error = e.getMessage().contains(STOP) ? null : e.getMessage();
    } finally {
      setResourceManager(real);
    }
    return planned;
  }

  private static QueryResourceManager tap(QueryResourceManager real, Planned planned, boolean runToEnd) {
    return proxy(QueryResourceManager.class, (self, method, args) -> {
      Object result = call(real, method, args);
      switch (method.getName()) {
        case "visitAbstractPlan" -> planned.plan = (PhysicalPlan) args[0];
        case "visitPhysicalPlan" -> planned.work = (QueryWorkUnit) args[0];
        case "admit" -> planned.queue = real.queueName();
        case "setCost" -> {
          if (!runToEnd) {
            real.admit();
            planned.queue = real.queueName();
            real.exit();
            throw new IllegalStateException(STOP);
          }
        }
        default -> { }
      }
      return result;
    });
  }

  private void setResourceManager(ResourceManager manager) throws ReflectiveOperationException {
    Field field = DrillbitContext.class.getDeclaredField("resourceManager");
    field.setAccessible(true);
    field.set(context, manager);
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static Object call(Object target, Method method, Object[] args) throws Throwable {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    drillbit.close();
  }
}
