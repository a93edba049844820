import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.drill.common.config.DrillConfig;
import org.apache.drill.exec.server.Drillbit;

/** A clustered Drillbit on loopback. It prints its port when it is up, and ends with its input. */
public final class Node {
  private Node() { }

  /** Takes the tables' folder, a folder to work in, ZooKeeper's address, the cluster's name and a port. */
  public static void main(String[] args) throws Exception {
    Path tables = Path.of(args[0]);
    Path work = Path.of(args[1]);
    PrintStream out = System.out;
    System.setOut(System.err);

    Drillbit drillbit = new Drillbit(config(work, args[2], args[3], Integer.parseInt(args[4])), null);
    drillbit.run();
    drillbit.getContext().getStorage().putJson("dfs", """
        {"type":"file","connection":"file:///","enabled":true,
         "workspaces":{"tables":{"location":"%s","writable":false},"tmp":{"location":"%s","writable":true}},
         "formats":{"parquet":{"type":"parquet"}}}"""
        .formatted(tables, Files.createDirectories(work.resolve("written"))));
    out.println(drillbit.getUserPort());

    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }

  private static DrillConfig config(Path work, String zooKeeper, String cluster, int port) {
    Properties p = new Properties();
    p.put("drill.exec.rpc.bind_addr", "127.0.0.1");
    p.put("drill.exec.allow_loopback_address_binding", "true");
    p.put("drill.exec.rpc.user.server.port", String.valueOf(port));
    p.put("drill.exec.rpc.bit.server.port", String.valueOf(port + 1));
    p.put("drill.exec.http.enabled", "false");
    p.put("drill.exec.zk.connect", zooKeeper);
    p.put("drill.exec.zk.timeout", "120000");
    p.put("drill.exec.zk.root", cluster);
    p.put("drill.exec.cluster-id", cluster);
    p.put("drill.tmp-dir", work.resolve("tmp" + port).toString());
    p.put("drill.exec.udf.directory.root", work.resolve("udf").toString());
    p.put("drill.exec.sys.store.provider.zk.blobroot", work.resolve("store").toUri().toString());
    for (String spill : List.of("spill", "sort.external.spill", "hashagg.spill", "hashjoin.spill")) {
      p.put("drill.exec." + spill + ".directories.0", work.resolve("spill").toString());
    }
    return DrillConfig.create(p);
  }
}
