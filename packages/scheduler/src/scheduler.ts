import type { CapacityConfig } from "@heddle/capacity-config";
import type { Resource } from "@heddle/resources";
import { Allocator } from "./allocation/allocator.js";
import { unreserve } from "./allocation/asks.js";
import { obtainable } from "./applications/admission.js";
import { Lifecycle } from "./applications/lifecycle.js";
import { Moves } from "./applications/moves.js";
import { takeRequests } from "./applications/requests.js";
import type { ContainerKey, EventOf, Refusal, SchedulerCommand, SchedulerEvent } from "./events.js";
import { Follower } from "./follower/follower.js";
import { type Outlook, outlookOf } from "./follower/outlook.js";
import type { Booking, PlansView, PlanView } from "./follower/plans.js";
import { Membership } from "./membership.js";
import { relist } from "./model/standing.js";
import { Monitor } from "./monitor/monitor.js";
import { planRefresh, type Refreshed, refreshRefusal } from "./queues/refresh.js";
import { singleQueue } from "./queues/settings.js";
import type { Application, Node, Recall } from "./records.js";
import { Recalls } from "./sharing/recalls.js";
import { State } from "./state.js";
import { backlogsOf, describeQueue, type QueueUsage } from "./usage.js";
import { type Cause, ceilingOf, explainWait, type Wait } from "./waiting.js";

type ApplicationEvent = Exclude<Extract<SchedulerEvent, { applicationId: string }>, EventOf<"application-submitted">>;

/** Decides which containers run where. The same events at the same times always give the same commands. */
export class Scheduler {
  readonly #state: State;
  readonly #allocator: Allocator;
  readonly #lifecycle: Lifecycle;
  readonly #membership: Membership;
  readonly #follower: Follower;
  readonly #monitor: Monitor;
  readonly #moves: Moves;
  readonly #recalls: Recalls;
  #builtIn: boolean;

  /** Without a configuration there is one queue, `default`. `epoch` counts restarts, and goes into containers' ids. */
  constructor(config?: CapacityConfig, epoch = 0) {
    this.#builtIn = config === undefined;
    this.#state = new State(config ?? singleQueue(), epoch);
    this.#allocator = new Allocator(this.#state);
    this.#lifecycle = new Lifecycle(this.#state, this.#allocator);
    this.#membership = new Membership(this.#state, this.#allocator, this.#lifecycle);
    this.#follower = new Follower(this.#state, this.#allocator, this.#lifecycle);
    this.#moves = new Moves(this.#state, this.#allocator, this.#lifecycle);
    this.#monitor = new Monitor(this.#state, () =>
      this.#membership.withDraining(
        new Set([...this.#follower.spokenFor(), ...this.#allocator.drivers.stalemates.warned.keys()]),
      ),
    );
    this.#recalls = new Recalls(this.#state, this.#allocator.favoured, () => this.#follower.spokenFor());
  }

  /** The nodes that take containers, in the order in which they joined. */
  get nodes(): ReadonlyMap<string, Node> {
    return this.#state.nodes;
  }

  /** Applications that have not retired, oldest first. */
  get applications(): ReadonlyMap<string, Application> {
    return this.#state.applications;
  }

  /** The configuration in force, with the dynamic queues that exist. */
  get config(): CapacityConfig {
    return this.#state.queues.config;
  }

  /** The different capacities among `nodes`. */
  get nodeSizes(): Resource[] {
    const partitions = [...this.#state.queues.partitions.values()];
    return partitions.flatMap(({ shapes }) => Array.from(shapes.values(), ({ size }) => size.resource));
  }

  /** When to send `time-passed`, unless another event comes first. */
  get wakeAt(): number | undefined {
    return this.#state.timers.nextAt;
  }

  /** Applies one event at time `now` (milliseconds), and grants everything that then fits. */
  handle(event: SchedulerEvent, now: number): SchedulerCommand[] {
    const state = this.#state;
    this.note(event, now);
    state.timers.fireDue();
    this.#allocator.drivers.run();
    this.#follower.run();
    this.#membership.serveSpared();
    this.#monitor.arm();
    return state.commands;
  }

  /** Applies an event and grants nothing, for one of many that come together. `handle` must follow the last. */
  note(event: SchedulerEvent, now: number): SchedulerCommand[] {
    const state = this.#state;
    state.commands = [];
    state.timers.now = now;
    this.#apply(event);
    return state.commands;
  }

  /** Why an application waits. Undefined exactly when none of its requests does. */
  why(applicationId: string): Wait | undefined {
    const application = this.#state.applications.get(applicationId);
    return (
      application &&
      this.#follower.why(application, () =>
        explainWait(this.#state, application, this.#monitor.warnings, this.#recalls.reliefFor(application)),
      )
    );
  }

  /** What the last `recall` for an application said. */
  recalls(applicationId: string): readonly Recall[] {
    const application = this.#state.applications.get(applicationId);
    return application ? this.#recalls.of(application) : [];
  }

  /** How many containers of one size an application's queue and user could get if the cluster ran nothing else. */
  obtainable(applicationId: string, resource: Resource, besideMaster = false): number {
    const { applications, queues } = this.#state;
    const application = applications.get(applicationId);
    queues.settle();
    if (!application) return 0;
    const master = besideMaster ? application.grants.find(({ container }) => container.role === "master") : undefined;
    return obtainable(application.owner, queues.sizeOf(resource).size, master);
  }

  /** What keeps `obtainable` from being more. */
  ceiling(applicationId: string, resource: Resource): Cause | undefined {
    const application = this.#state.applications.get(applicationId);
    return application && ceilingOf(application, this.#state.queues.sizeOf(resource).size);
  }

  /** The plan of a reservable queue, by its full path. Send what it proposes as `reservation-accepted`. */
  plan(queue: string): PlanView | undefined {
    return this.#follower.plans.of(queue);
  }

  get plans(): PlansView {
    return this.#follower.plans;
  }

  reservation(id: string): Booking | undefined {
    return this.#follower.plans.find(id);
  }

  /** What a reservation made now in a queue, for containers of one size, has to reckon with. */
  outlook(queue: string, resource: Resource): Outlook {
    return outlookOf(this.#state, queue, resource);
  }

  /** Why `queues-refreshed` would be refused, if it would. Nothing changes. */
  refuseRefresh(config: CapacityConfig): Refusal | undefined {
    const plan = this.#planRefresh(config);
    return "code" in plan ? plan : undefined;
  }

  /** The tree from the root, down to `depth`, with what each queue may have and what it holds. */
  queues(depth = Infinity): QueueUsage {
    const { queues } = this.#state;
    const root = queues.all.get("root");
    if (!root) throw new TypeError("The configuration has no root.");
    return describeQueue(queues, root, depth, backlogsOf(this.#recalls.elastic));
  }

  #apply(event: SchedulerEvent): void {
    switch (event.type) {
      case "time-passed":
        return;
      case "container-exited":
        this.#exit(event.container);
        break;
      case "node-added":
        this.#membership.add(event);
        break;
      case "node-drained":
        this.#membership.drain(event);
        break;
      case "node-undrained":
        this.#membership.undrain(event.nodeId);
        break;
      case "node-removed":
        this.#membership.remove(event.nodeId);
        break;
      case "queues-refreshed":
        this.#refresh(event.config);
        break;
      case "application-submitted":
        if (event.reservationId === undefined) this.#lifecycle.submit(event);
        else this.#follower.submit(event, event.reservationId);
        break;
      case "reservation-accepted":
      case "reservation-expected":
      case "reservation-released":
      case "reservation-deleted":
        this.#follower.apply(event);
        break;
      default:
        this.#applyToApplication(event);
    }
    this.#recalls.arm();
  }

  #exit(container: ContainerKey): void {
    const grant = this.#state.grantOf(container);
    if (grant) this.#lifecycle.containerGone(grant);
    else this.#membership.strayGone(container.id);
    if (grant && this.#monitor.tookForOthers(grant)) this.#allocator.passOn(grant);
  }

  #applyToApplication(event: ApplicationEvent): void {
    const application = this.#state.applications.get(event.applicationId);
    if (!application || application.outcome) return;
    if (event.type === "containers-requested")
      takeRequests(this.#state, application, event.requests, event.gang ?? false);
    else if (event.type === "application-finished") this.#lifecycle.finish(application, event.outcome);
    else if (event.type === "request-released") {
      this.#monitor.noteRelease(application.requests.get(event.requestId));
      this.#lifecycle.release(application, event.requestId);
    } else if (event.type === "use-reported") this.#recalls.note(application, event);
    else if (event.type === "application-moved") this.#moves.move(application, event.queue);
    else if (event.type === "application-prioritized") this.#moves.prioritize(application, event.priority);
    else this.#lifecycle.startAttempt(application, event.attempt);
  }

  #planRefresh(config: CapacityConfig): Refreshed | Refusal {
    const plan = planRefresh(this.#state.queues, config, this.#builtIn);
    const refusals = [this.#follower.plans.refuseRefresh(config), "code" in plan ? plan : undefined];
    return refusals.some(Boolean) ? refreshRefusal(refusals.flatMap((each) => each?.faults ?? [])) : plan;
  }

  #refresh(config: CapacityConfig): void {
    const { queues, applications, commands } = this.#state;
    const plan = this.#planRefresh(config);
    if ("code" in plan) {
      commands.push({ type: "refuse-refresh", refusal: plan });
      return;
    }
    // Orders, weights and the calculator may all change, so everyone leaves the rankings while the old ones hold.
    for (const application of applications.values()) {
      for (const ask of application.reserving) unreserve(ask);
      relist(application, false);
    }
    this.#builtIn = false;
    queues.stopped = plan.stopped;
    queues.configure(plan.config);
    queues.settle();
    for (const application of applications.values()) relist(application);
    this.#lifecycle.gates.review();
    this.#follower.plans.reconfigure();
  }
}
