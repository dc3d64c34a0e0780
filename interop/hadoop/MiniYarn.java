import java.io.PrintStream;
import java.nio.file.*;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.*;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/**
 * A real ResourceManager and one NodeManager of 8 GiB and 8 vcores, all on 127.0.0.1, for as long as standard input is
 * open. It prints its HTTP port. Usage: MiniYarn XML, where the text serves as both of YARN's files.
 */
public class MiniYarn {
  public static void main(String[] args) {
    try {
      PrintStream out = System.out;
      System.setOut(System.err);
      out.println(start(args[0]));
      while (System.in.read() >= 0) {}
    } catch (Throwable error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  static int start(String xml) throws Exception {
    for (String file : new String[] {"capacity-scheduler.xml", "yarn-site.xml"}) Files.writeString(Path.of(file), xml);
    DefaultMetricsSystem.setMiniClusterMode(true);
    YarnConfiguration conf = new YarnConfiguration();
    for (String daemon : new String[] {"yarn.resourcemanager.", "yarn.nodemanager."}) {
      conf.set(daemon + "hostname", "127.0.0.1");
      conf.set(daemon + "bind-host", "127.0.0.1");
      for (String service : new String[] {"", "webapp.", "admin.", "scheduler.", "resource-tracker.", "localizer."})
        conf.set(daemon + service + "address", "127.0.0.1:0");
    }
    conf.setBoolean("yarn.is.minicluster", true);
    conf.set("hadoop.tmp.dir", Path.of("tmp").toAbsolutePath().toString());
    conf.set("yarn.nodemanager.log-dirs", Path.of("logs").toAbsolutePath().toString());
    conf.set("yarn.node-attribute.fs-store.root-dir", Path.of("attributes").toUri().toString());
    conf.set("yarn.scheduler.configuration.store.class", "memory");
    conf.setInt("yarn.nodemanager.resource.memory-mb", 8192);
    conf.setInt("yarn.nodemanager.resource.cpu-vcores", 8);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    conf.setBoolean("yarn.nodemanager.vmem-check-enabled", false);
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);

    ResourceManager manager = new ResourceManager();
    manager.init(conf);
    manager.start();
    // Guice serves one web application in a JVM, so the node goes without its own.
    NodeManager node =
        new NodeManager() {
          @Override
          protected WebServer createWebServer(Context context, ResourceView view, ApplicationACLsManager acls, LocalDirsHandlerService folders) {
            return new WebServer(context, view, acls, folders) {
              @Override
              protected void serviceStart() {}
            };
          }
        };
    node.init(new YarnConfiguration(manager.getConfig()));
    node.start();
    return manager.getConfig().getSocketAddr(YarnConfiguration.RM_WEBAPP_ADDRESS, "", 0).getPort();
  }
}
