import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.shaded.com.google.gson.Gson;
import org.apache.hadoop.yarn.api.protocolrecords.ReservationSubmissionRequest;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.proto.YarnProtos.ReservationAllocationStateProto;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.*;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.exceptions.PlanningException;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.planning.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.util.resource.*;

/**
 * Plays each sequence of requests on a new plan, with YARN's validator, agents and policies, and reads records. A line of
 * input is a case in JSON, and a line of output its answer; packages/reservations/test/hadoop.ts has both shapes.
 */
public class PlanJudge {
  static class Case {
    int[] capacity;
    long stepMs, maxPeriodMs, now;
    boolean dominant;
    Agent agent;
    Policy policy;
    List<Step> steps;
    List<String> records;
  }

  static class Agent {
    String name;
    boolean favorEarlyAllocation;
    int smoothnessFactor;
  }

  static class Policy {
    String name;
    long windowMs;
    float instantaneousMaxPercent, averagePercent;
  }

  static class Step {
    int id;
    String user, interpreter;
    long arrival, deadline, period;
    int[][] stages;
  }

  static final String QUEUE = "root.plan";
  static final Resource SMALLEST = Resource.newInstance(1024, 1), LARGEST = Resource.newInstance(8192, 4);

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Gson gson = new Gson();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      Case given = gson.fromJson(line, Case.class);
      Plan plan = plan(given);
      List<Object> outcomes = new ArrayList<>(), read = new ArrayList<>();
      for (Step step : given.steps) outcomes.add(play(plan, step, given.now));
      for (String record : given.records) read.add(read(record));
      out.println(gson.toJson(Map.of("outcomes", outcomes, "read", read)));
    }
  }

  static Plan plan(Case given) {
    var conf = new CapacitySchedulerConfiguration(new Configuration(false), false);
    conf.setBoolean(ReservationAgent.FAVOR_EARLY_ALLOCATION, given.agent.favorEarlyAllocation);
    conf.setInt(AlignedPlannerWithGreedy.SMOOTHNESS_FACTOR, given.agent.smoothnessFactor);
    conf.setReservationWindow(QUEUE, given.policy.windowMs);
    conf.setInstantaneousMaxCapacity(QUEUE, given.policy.instantaneousMaxPercent);
    conf.setAverageCapacity(QUEUE, given.policy.averagePercent);
    SharingPolicy policy = given.policy.name.equals("no-overcommit") ? new NoOverCommitPolicy() : new CapacityOverTimePolicy();
    policy.init(QUEUE, conf);
    ReservationAgent agent = given.agent.name.equals("greedy") ? new GreedyReservationAgent() : new AlignedPlannerWithGreedy();
    agent.init(conf);
    return new InMemoryPlan(
        null, policy, agent, Resource.newInstance(given.capacity[0], given.capacity[1]), given.stepMs,
        given.dominant ? new DominantResourceCalculator() : new DefaultResourceCalculator(),
        SMALLEST, LARGEST, QUEUE, null, true, given.maxPeriodMs, new RMContextImpl(), () -> given.now);
  }

  /** A step without stages deletes; any other submits or, if the plan holds its id, updates. */
  static Map<String, Object> play(Plan plan, Step step, long now) throws PlanningException {
    ReservationId id = ReservationId.newInstance(1, step.id);
    boolean held = plan.getReservationById(id) != null;
    ReservationAgent agent = plan.getReservationAgent();
    if (step.stages == null) {
      if (held) agent.deleteReservation(id, step.user, plan);
      return Map.of();
    }
    List<ReservationRequest> stages = new ArrayList<>();
    for (int[] stage : step.stages)
      stages.add(ReservationRequest.newInstance(Resource.newInstance(stage[0], stage[1]), stage[2], stage[3], stage[4]));
    var requests = ReservationRequests.newInstance(stages, ReservationRequestInterpreter.valueOf(step.interpreter));
    var definition = ReservationDefinition.newInstance(step.arrival, step.deadline, requests, "job", "" + step.period, Priority.UNDEFINED);
    ReservationSystem system =
        new CapacityReservationSystem() {
          @Override
          public Plan getPlan(String name) {
            return plan;
          }
        };
    try {
      new ReservationInputValidator(() -> now)
          .validateReservationSubmissionRequest(system, ReservationSubmissionRequest.newInstance(definition, QUEUE, id), id);
      boolean accepted = held ? agent.updateReservation(id, step.user, plan, definition) : agent.createReservation(id, step.user, plan, definition);
      if (!accepted) return Map.of("refusal", "false");
    } catch (YarnException | PlanningException | RuntimeException error) {
      String refusal = error.getClass().getSimpleName() + ": " + error.getMessage();
      refusal = refusal.substring(0, Math.min(refusal.length(), 54));
      return held && plan.getReservationById(id) == null ? new TreeMap<>(Map.of("refusal", refusal, "lost", true)) : Map.of("refusal", refusal);
    }
    ReservationAllocation allocation = plan.getReservationById(id);
    byte[] record = ReservationSystemUtil.buildStateProto(allocation).toByteArray();
    return new TreeMap<>(Map.of("pieces", pieces(allocation), "record", Base64.getEncoder().encodeToString(record)));
  }

  static List<long[]> pieces(ReservationAllocation allocation) {
    List<long[]> pieces = new ArrayList<>();
    allocation.getAllocationRequests().forEach((span, held) -> {
      if (held.getMemorySize() != 0 || held.getVirtualCores() != 0)
        pieces.add(new long[] {span.getStartTime(), span.getEndTime(), held.getMemorySize(), held.getVirtualCores()});
    });
    pieces.sort(Comparator.comparingLong(piece -> piece[0]));
    return pieces;
  }

  /** A state store's record, as a ResourceManager recovers it. */
  static Map<String, Object> read(String record) throws IOException {
    var state = ReservationAllocationStateProto.parseFrom(Base64.getDecoder().decode(record));
    var allocation = ReservationSystemUtil.toInMemoryAllocation(QUEUE, ReservationId.newInstance(1, 1), state, SMALLEST, new DefaultResourceCalculator());
    ReservationRequests requests = allocation.getReservationDefinition().getReservationRequests();
    List<long[]> stages = new ArrayList<>();
    for (var stage : requests.getReservationResources()) {
      Resource size = stage.getCapability();
      stages.add(new long[] {size.getMemorySize(), size.getVirtualCores(), stage.getNumContainers(), stage.getConcurrency(), stage.getDuration()});
    }
    return Map.of(
        "user", allocation.getUser(), "arrival", allocation.getStartTime(), "deadline", allocation.getEndTime(),
        "period", allocation.getPeriodicity(), "interpreter", requests.getInterpreter(), "stages", stages, "pieces", pieces(allocation));
  }
}
