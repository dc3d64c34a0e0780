import static org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.SchedulingMode.RESPECT_PARTITION_EXCLUSIVITY;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.net.NodeBase;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.shaded.com.google.gson.Gson;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.event.*;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.placement.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeImpl;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.util.Records;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/**
 * Loads each configuration into a new CapacityScheduler, with no server. A line of input is a case in JSON, and a line
 * of output its answer; packages/capacity-config/test/hadoop.ts has both shapes. Usage: QueueJudge USER=GROUP,GROUP;...
 */
public class QueueJudge {
  static class Case {
    Map<String, String> properties, next;
    Map<String, long[]> partitions;
    List<Map<String, String>> submissions;
  }

  static final String GPU = "yarn.io/gpu";
  static final Configuration BASE = new Configuration(false);

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    DefaultMetricsSystem.setMiniClusterMode(true);
    BASE.set("hadoop.user.group.static.mapping.overrides", args[0]);
    BASE.setBoolean("yarn.node-labels.enabled", true);
    Groups.getUserToGroupsMappingService(BASE);
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try {
      for (String line; (line = in.readLine()) != null; ) out.println(gson.toJson(judge(gson.fromJson(line, Case.class))));
    } catch (Throwable error) {
      error.printStackTrace();
    }
    // Schedulers leave threads behind.
    Runtime.getRuntime().halt(0);
  }

  static Configuration configuration(Map<String, String> properties) {
    Configuration conf = new Configuration(BASE);
    properties.forEach((key, value) -> conf.set(key.startsWith("yarn.") ? key : "yarn.scheduler.capacity." + key, value));
    return conf;
  }

  static Map<String, Object> judge(Case given) throws Exception {
    Map<String, Object> answer = new LinkedHashMap<>();
    Configuration conf = configuration(given.properties);
    QueueMetrics.clearQueueMetrics();
    ResourceUtils.resetResourceTypes(conf);
    RMContextImpl context = context(conf, given.partitions.keySet());
    CapacityScheduler scheduler = (CapacityScheduler) context.getScheduler();
    try {
      scheduler.init(conf);
      for (var partition : given.partitions.entrySet()) addNode(context, partition.getKey(), partition.getValue());
    } catch (RuntimeException error) {
      scheduler.stop();
      return Map.of("refusal", cause(error));
    }
    answer.put("queues", queues(scheduler, given));
    if (given.submissions != null) {
      List<String> placed = new ArrayList<>();
      for (var submission : given.submissions) placed.add(place(context, submission));
      answer.put("placed", placed);
      var grown = queues(scheduler, given);
      if (!grown.keySet().equals(((Map<?, ?>) answer.get("queues")).keySet())) answer.put("grown", grown);
    }
    if (given.next != null) {
      try {
        scheduler.reinitialize(configuration(given.next), context);
      } catch (IOException | RuntimeException error) {
        answer.put("refreshRefusal", cause(error));
      }
    }
    scheduler.stop();
    return answer;
  }

  static String cause(Throwable error) {
    while (error.getCause() != null) error = error.getCause();
    String text = error.getClass().getSimpleName() + ": " + error.getMessage();
    return text.substring(0, Math.min(text.length(), 120));
  }

  /** What a scheduler needs of a ResourceManager. Events go nowhere, and labels are not stored. */
  static RMContextImpl context(Configuration conf, Set<String> labels) throws IOException {
    Dispatcher nowhere =
        new AsyncDispatcher() {
          @Override
          public EventHandler<Event> getEventHandler() {
            return event -> {};
          }
        };
    RMContextImpl context =
        new RMContextImpl() {
          @Override
          public Dispatcher getDispatcher() {
            return nowhere;
          }
        };
    context.setYarnConfiguration(conf);
    context.setConfigurationProvider(
        new LocalConfigurationProvider() {
          @Override
          public InputStream getConfigurationInputStream(Configuration bootstrap, String name) {
            return new ByteArrayInputStream("<configuration/>".getBytes());
          }
        });
    RMNodeLabelsManager manager =
        new RMNodeLabelsManager() {
          @Override
          protected void initNodeLabelStore(Configuration unused) {}
        };
    manager.init(conf);
    for (String label : labels) if (!label.isEmpty()) manager.addToCluserNodeLabelsWithDefaultExclusivity(Set.of(label));
    context.setNodeLabelManager(manager);
    context.setQueuePlacementManager(new PlacementManager());
    CapacityScheduler scheduler = new CapacityScheduler();
    scheduler.setConf(conf);
    scheduler.setRMContext(context);
    context.setScheduler(scheduler);
    return context;
  }

  static void addNode(RMContextImpl context, String label, long[] size) throws IOException {
    NodeId id = NodeId.newInstance("node-" + label, 1);
    if (!label.isEmpty()) context.getNodeLabelManager().addLabelsToNode(Map.of(id, Set.of(label)));
    Resource resource = Resource.newInstance(size[0], (int) size[1]);
    if (size.length > 2) resource.setResourceValue(GPU, size[2]);
    var node = new RMNodeImpl(id, context, id.getHost(), 1, 2, new NodeBase(id.getHost(), "/rack"), resource, "3.4.2");
    context.getScheduler().handle(new NodeAddedSchedulerEvent(node));
  }

  static long[] amounts(Resource resource) {
    int kinds = ResourceUtils.getNumberOfKnownResourceTypes();
    long[] amounts = new long[kinds];
    for (int kind = 0; kind < Math.min(kinds, resource.getResources().length); kind++)
      amounts[kind] = resource.getResourceInformation(kind).getValue();
    return amounts;
  }

  static Map<String, Object> queues(CapacityScheduler scheduler, Case given) throws Exception {
    Map<String, Object> queues = new TreeMap<>();
    for (CSQueue queue : scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      // The child in which a reservable queue runs its other work. To Heddle the two are one queue.
      if (queue instanceof ReservationQueue) continue;
      Map<String, Object> ranges = new TreeMap<>();
      for (String label : given.partitions.keySet())
        ranges.put(label, List.of(amounts(queue.getEffectiveCapacity(label)), amounts(queue.getEffectiveMaxCapacity(label))));
      Map<String, Object> figures = new LinkedHashMap<>(Map.of("ranges", ranges));
      if (queue instanceof AbstractLeafQueue leaf) {
        var limit = UsersManager.class.getDeclaredMethod(
            "computeUserLimit", String.class, Resource.class, String.class, SchedulingMode.class, boolean.class);
        limit.setAccessible(true);
        leaf.getUsersManager().getUserAndAddIfAbsent("anyone");
        Object user = limit.invoke(
            leaf.getUsersManager(), "anyone", scheduler.getClusterResource(), "", RESPECT_PARTITION_EXCLUSIVITY, true);
        leaf.getUsersManager().removeUser("anyone");
        figures.put("applications", List.of(leaf.getMaxApplications(), leaf.getMaxApplicationsPerUser()));
        figures.put("masters", List.of(amounts(leaf.calculateAndGetAMResourceLimit()), amounts(leaf.getUserAMResourceLimit())));
        figures.put("user", amounts((Resource) user));
      }
      queues.put(queue.getQueuePath(), figures);
    }
    return queues;
  }

  /** The leaf that an application would go to, made if need be, or "", or "!" and what was thrown. States, ACLs and limits are not asked. */
  static String place(RMContextImpl context, Map<String, String> submission) throws Exception {
    var application = Records.newRecord(ApplicationSubmissionContext.class);
    application.setQueue(submission.getOrDefault("queue", "default"));
    application.setApplicationName(submission.get("name"));
    ApplicationPlacementContext placement;
    try {
      placement = context.getQueuePlacementManager().placeApplication(application, submission.get("user"));
    } catch (YarnException rejected) {
      return "";
    }
    var find = CapacityScheduler.class.getDeclaredMethod(
        "getOrCreateQueueFromPlacementContext",
        ApplicationId.class, String.class, String.class, ApplicationPlacementContext.class, boolean.class);
    find.setAccessible(true);
    String name = placement == null ? application.getQueue() : placement.getFullQueuePath();
    Object queue;
    try {
      queue = find.invoke(context.getScheduler(), ApplicationId.newInstance(1, 1), submission.get("user"), name, placement, false);
    } catch (InvocationTargetException error) {
      return "!" + cause(error);
    }
    // The scheduler's next check: a leaf of auto-create-child-queue takes only what a rule sends there.
    if (queue instanceof AutoCreatedLeafQueue && placement == null) return "";
    return queue instanceof AbstractLeafQueue || queue instanceof PlanQueue ? ((CSQueue) queue).getQueuePath() : "";
  }
}
