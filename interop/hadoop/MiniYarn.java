import java.io.*;
import java.lang.reflect.Method;
import java.util.*;
import org.apache.hadoop.ha.HAServiceProtocol.*;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshQueuesRequest;
import org.apache.hadoop.yarn.server.nodemanager.*;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.server.resourcemanager.*;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/**
 * YARN's real daemons in one JVM, configured by the site files of the working folder, for as long as standard input is
 * open. Each line of input is a command and its argument. The answer is an empty line, or an error.
 *
 * <p>Guice serves one web application in a JVM, so one ResourceManager runs at a time, and nodes have no web server.
 */
public class MiniYarn {
  static ResourceManager manager;
  static final Map<String, NodeManager> nodes = new HashMap<>();

  public static void main(String[] args) throws IOException {
    PrintStream out = System.out;
    System.setOut(System.err);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      try {
        String[] words = line.split(" ", -1);
        obey(words[0], words[1]);
        out.println();
      } catch (Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        out.println(trace.toString().replace('\n', '\t'));
      }
    }
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }

  static void obey(String command, String argument) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    switch (command) {
      case "startManager" -> startManager(argument);
      case "stopManager" -> manager.stop();
      case "refreshQueues" -> manager.getRMContext().getRMAdminService().refreshQueues(RefreshQueuesRequest.newInstance());
      case "rollKeys" -> callKeyKeepers("rollMasterKey");
      case "activateKeys" -> callKeyKeepers("activateNextMasterKey");
      case "startNode" -> startNode(argument);
      case "silenceNode" -> {
        // A node that takes itself for decommissioned does not unregister.
        nodes.get(argument).getNMContext().setDecommissioned(true);
        nodes.get(argument).getNodeStatusUpdater().stop();
      }
      case "stopNode" -> {
        // It would wait for its applications, and then for the tidying of their logs.
        nodes.get(argument).getNMContext().getApplications().clear();
        new Thread(nodes.remove(argument)::stop).start();
      }
      default -> throw new IllegalArgumentException(command);
    }
  }

  /** The id is that of one of a pair, or empty. */
  static void startManager(String id) throws Exception {
    YarnConfiguration conf = new YarnConfiguration();
    conf.set(YarnConfiguration.RM_HA_ID, id);
    manager = new ResourceManager();
    manager.init(conf);
    manager.start();
    if (id.isEmpty()) return;
    manager.getRMContext().getRMAdminService().transitionToActive(new StateChangeRequestInfo(RequestSource.REQUEST_BY_USER));
  }

  static void callKeyKeepers(String name) throws Exception {
    RMContext context = manager.getRMContext();
    for (Object keeper : List.of(context.getAMRMTokenSecretManager(), context.getNMTokenSecretManager(), context.getContainerTokenSecretManager())) {
      Method method = keeper.getClass().getDeclaredMethod(name);
      method.setAccessible(true);
      method.invoke(keeper);
    }
  }

  static void startNode(String host) {
    YarnConfiguration conf = new YarnConfiguration();
    conf.set("yarn.nodemanager.hostname", host);
    for (String service : List.of("", "localizer.")) conf.set("yarn.nodemanager." + service + "address", host + ":0");
    for (String kind : List.of("local", "log")) conf.set("yarn.nodemanager." + kind + "-dirs", new File(host, kind).getAbsolutePath());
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
    node.init(conf);
    node.start();
    nodes.put(host, node);
  }
}
