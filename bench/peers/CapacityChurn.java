import java.io.*;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.net.NodeBase;
import org.apache.hadoop.shaded.com.google.gson.Gson;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.event.*;
import org.apache.hadoop.yarn.server.api.ContainerType;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.ahs.RMApplicationHistoryWriter;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppImpl;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.AllocationTagsManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.*;
import org.apache.hadoop.yarn.server.resourcemanager.security.*;
import org.apache.hadoop.yarn.util.Records;

/**
 * Keeps a cluster full under Hadoop's CapacityScheduler, on one thread and with no server. A line of input is a call in
 * JSON, and a line of output its answer; ../churn/shape.ts has their shapes. Whatever a ResourceManager does around
 * its scheduler is left out, since Heddle's side leaves out its manager: RPC, event queues, tokens, expiry and history.
 */
public class CapacityChurn {
  static class Call {
    Shape fill;
    Integer churn;
  }

  static class Shape {
    Map<String, String> properties;
    int nodes, wanted;
    Map<String, Integer> node;
    List<Submission> applications;
  }

  static class Submission {
    String queue, user;
    Map<String, Integer> size;
  }

  static final String PREFIX = "yarn.scheduler.capacity.";
  static final Priority PRIORITY = Priority.newInstance(0);
  static long allocations;

  public static void main(String[] args) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try {
      CapacityChurn cluster = null;
      for (String line; (line = in.readLine()) != null; ) {
        Call call = gson.fromJson(line, Call.class);
        if (call.fill != null) {
          if (cluster != null) cluster.scheduler.stop();
          cluster = new CapacityChurn(call.fill);
        }
        if (call.churn != null) cluster.churn(call.churn);
        System.out.println(gson.toJson(call.fill == null && call.churn == null ? cluster.audit() : meter()));
      }
    } catch (Throwable error) {
      error.printStackTrace();
    }
    // Schedulers leave threads behind.
    Runtime.getRuntime().halt(0);
  }

  static Map<String, Number> meter() {
    long nanos = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    long compiling = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    return Map.of("allocations", allocations, "cpuSeconds", nanos / 1e9, "compilingSeconds", compiling / 1e3);
  }

  final CapacityScheduler scheduler = new CapacityScheduler();
  final Context context;
  final Map<NodeId, Node> nodes = new LinkedHashMap<>();
  final List<Application> applications = new ArrayList<>();
  final List<Container> running = new ArrayList<>();
  /** Those that the last heartbeat granted something. */
  final ArrayDeque<ApplicationAttemptId> served = new ArrayDeque<>();
  long seed = 1;

  CapacityChurn(Shape shape) throws Exception {
    // Each node that joins costs a walk of all queues, so the tree has one branch until they all have.
    Map<String, String> branch = new HashMap<>(shape.properties);
    branch.replaceAll((key, value) -> key.endsWith(".queues") ? value.split(",")[0] : key.endsWith("capacity") ? "100" : value);
    Configuration conf = configuration(branch);
    QueueMetrics.clearQueueMetrics();
    context = new Context(conf);
    scheduler.setConf(conf);
    scheduler.setRMContext(context);
    scheduler.init(conf);
    for (int n = 0; n < shape.nodes; n++) {
      Node node = new Node(NodeId.newInstance("n" + n, 1), resource(shape.node));
      nodes.put(node.getNodeID(), node);
      scheduler.handle(new NodeAddedSchedulerEvent(node));
    }
    scheduler.reinitialize(configuration(shape.properties), context);
    for (Submission submission : shape.applications) applications.add(new Application(submission, conf));
    for (Application application : applications) application.ask(shape.wanted);
    for (Node node : nodes.values()) heartbeat(node);
  }

  static Configuration configuration(Map<String, String> properties) {
    Configuration conf = new Configuration(false);
    properties.forEach(conf::set);
    // One heartbeat fills its node, with no wait for locality.
    conf.setInt(PREFIX + "per-node-heartbeat.maximum-offswitch-assignments", Integer.MAX_VALUE);
    conf.setInt(PREFIX + "node-locality-delay", -1);
    conf.setBoolean(PREFIX + "schedule-asynchronously.enable", false);
    conf.setBoolean("yarn.timeline-service.generic-application-history.save-non-am-container-meta-info", false);
    return conf;
  }

  static Resource resource(Map<String, Integer> amounts) {
    return Resource.newInstance(amounts.get("memory-mb"), amounts.get("vcores"));
  }

  void churn(int count) {
    for (long target = allocations + count; allocations < target; ) {
      seed = seed * 48_271 % 2_147_483_647;
      Collections.swap(running, (int) (seed % running.size()), running.size() - 1);
      Container ended = running.remove(running.size() - 1);
      Node node = nodes.get(ended.getNodeId());
      node.ended = ContainerStatus.newInstance(ended.getId(), ContainerState.COMPLETE, "", 0);
      heartbeat(node);
      applicationOf(ended.getId().getApplicationAttemptId()).ask(1);
    }
  }

  void heartbeat(Node node) {
    scheduler.handle(new NodeUpdateSchedulerEvent(node));
    for (ApplicationAttemptId id; (id = served.poll()) != null; ) applicationOf(id).collect();
  }

  Application applicationOf(ApplicationAttemptId id) {
    return applications.get(id.getApplicationId().getId() - 1);
  }

  Map<String, Number> audit() {
    Resource used = scheduler.getRootQueueMetrics().getAllocatedResources(), total = scheduler.getClusterResource();
    double ofMemory = (double) used.getMemorySize() / total.getMemorySize();
    return Map.of(
        "given", running.size(),
        "running", scheduler.getAllNodes().stream().mapToInt(node -> node.getNumContainers()).sum(),
        "waiting", scheduler.getRootQueueMetrics().getPendingContainers(),
        "fullness", Math.max(ofMemory, (double) used.getVirtualCores() / total.getVirtualCores()),
        "reservedNodes", scheduler.getAllNodes().stream().filter(node -> node.getReservedContainer() != null).count());
  }

  /** One with an unmanaged master. It goes straight to the two parts of `allocate` that it needs, which is quicker. */
  class Application {
    final FiCaSchedulerApp scheduled;
    final Resource size;
    int waiting;

    Application(Submission submission, Configuration conf) {
      var id = ApplicationId.newInstance(0, applications.size() + 1);
      var attemptId = ApplicationAttemptId.newInstance(id, 1);
      var submitted = Records.newRecord(ApplicationSubmissionContext.class);
      submitted.setUnmanagedAM(true);
      var attempt = new RMAppAttemptImpl(attemptId, context, scheduler, null, submitted, conf, List.of(), null);
      context.getRMApps().put(id,
          new RMAppImpl(id, context, conf, "job", submission.user, submission.queue, submitted, scheduler, null, 0, "", Set.of(), List.of()) {
            @Override
            public RMAppAttempt getCurrentAppAttempt() {
              return attempt;
            }
          });
      scheduler.handle(new AppAddedSchedulerEvent(id, submission.queue, submission.user));
      scheduler.handle(new AppAttemptAddedSchedulerEvent(attemptId, false));
      scheduled = Objects.requireNonNull(scheduler.getApplicationAttempt(attemptId), id + " was refused");
      size = resource(submission.size);
    }

    /** YARN's requests give the whole number that is still wanted. */
    void ask(int more) {
      waiting += more;
      var request = ResourceRequest.newInstance(PRIORITY, ResourceRequest.ANY, size, waiting, true, "");
      if (scheduled.updateResourceRequests(List.of(request))) scheduled.getCSLeafQueue().getOrderingPolicy().demandUpdated(scheduled);
    }

    void collect() {
      List<Container> granted = scheduled.pullNewlyAllocatedContainers();
      running.addAll(granted);
      waiting -= granted.size();
      allocations += granted.size();
    }
  }

  class Node extends RMNodeImpl {
    ContainerStatus ended;

    Node(NodeId id, Resource capacity) {
      super(id, context, id.getHost(), 1, 2, new NodeBase(id.getHost(), "/rack"), capacity, "3.4.2");
    }

    @Override
    public NodeState getState() {
      return NodeState.RUNNING;
    }

    @Override
    public List<UpdatedContainerInfo> pullContainerUpdates() {
      if (ended == null) return List.of();
      var news = new UpdatedContainerInfo(List.of(), List.of(ended), List.of());
      ended = null;
      return List.of(news);
    }
  }

  /** What the scheduler calls of a ResourceManager, each part doing as little as it can. */
  class Context extends RMContextImpl {
    final EventHandler<Event> handler = event -> {
      if (event.getType() == RMAppAttemptEventType.CONTAINER_ALLOCATED) served.add(((RMAppAttemptEvent) event).getApplicationAttemptId());
    };
    final Dispatcher dispatcher = new AsyncDispatcher() {
      @Override
      public EventHandler<Event> getEventHandler() {
        return handler;
      }
    };
    final ContainerAllocationExpirer expirer = new ContainerAllocationExpirer(dispatcher) {
      @Override
      public void register(AllocationExpirationInfo container) {}
    };
    final RMContainerTokenSecretManager containerTokens;
    final NMTokenSecretManagerInRM nodeTokens;

    Context(Configuration conf) {
      containerTokens = new RMContainerTokenSecretManager(conf) {
        @Override
        public Token createContainerToken(ContainerId id, int version, NodeId node, String user, Resource size, Priority priority,
            long time, LogAggregationContext logs, String label, ContainerType type, ExecutionType execution, long request, Set<String> tags) {
          return null;
        }
      };
      nodeTokens = new NMTokenSecretManagerInRM(conf) {
        @Override
        public NMToken createAndGetNMToken(String user, ApplicationAttemptId attempt, Container container) {
          return null;
        }
      };
      var labels = new RMNodeLabelsManager();
      labels.init(conf);
      setNodeLabelManager(labels);
      setYarnConfiguration(conf);
      setConfigurationProvider(new LocalConfigurationProvider() {
        @Override
        public InputStream getConfigurationInputStream(Configuration bootstrap, String name) {
          return new ByteArrayInputStream("<configuration/>".getBytes());
        }
      });
      setQueuePlacementManager(new PlacementManager());
      setRMApplicationHistoryWriter(new RMApplicationHistoryWriter());
      setAllocationTagsManager(new AllocationTagsManager(this));
      setScheduler(scheduler);
    }

    @Override
    public Dispatcher getDispatcher() {
      return dispatcher;
    }

    @Override
    public ContainerAllocationExpirer getContainerAllocationExpirer() {
      return expirer;
    }

    @Override
    public RMContainerTokenSecretManager getContainerTokenSecretManager() {
      return containerTokens;
    }

    @Override
    public NMTokenSecretManagerInRM getNMTokenSecretManager() {
      return nodeTokens;
    }
  }
}
