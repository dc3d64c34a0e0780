import { backoff } from "@heddle/base";
import { type CallOptions, hadoopUser, isRemote } from "@heddle/hadoop";
import type { ApplicationMaster, News, Node, Queue, ResourceManager } from "@heddle/hadoop/yarn";
import { formatResource, type Resource } from "@heddle/resources";
import { isLoopback } from "@heddle/transport";
import type { ExecutorRequest } from "../../launcher.js";
import type { Application, Engine, EngineEvents } from "../engines/engine.js";
import { addressTowards } from "../engines/route.js";
import type { KindOptions } from "../kind.js";
import { Allocator } from "./allocator.js";
import { ownCode } from "./code.js";
import { enrol } from "./enrol.js";
import { type Blueprint, launchOf } from "./launch.js";
import type { YarnOptions } from "./options.js";
import { endApplication, lastWords, type YarnEstate } from "./reclaim.js";
import { moveIn } from "./reserved.js";
import { ASIDE, asEngines, findYarn, firstContact } from "./site.js";
import { checksAddressSpace, containerSize, countIn, requireFit, requireRoom } from "./sizes.js";
import { nodeBinary, Staging } from "./staging.js";
import { whyEnded } from "./statuses.js";

/** Heartbeats are quick just after a change, when news is due, and slow down to the second. */
const HEARTBEATS = { firstMs: 25, longestMs: 1000, ref: false };
/** How long a script that has ended waits for an absent ResourceManager. */
const LAST_WORD: CallOptions = { patience: { firstMs: 100, longestMs: 2000, withinMs: 30_000 } };
const MOST_EXECUTORS = 10_000;

export type YarnSettings = KindOptions & YarnOptions;

/** One application on YARN, whose unmanaged master is this process. */
export class Yarn implements Engine {
  readonly estate: YarnEstate;
  driverHost = "";
  readonly #size: Resource;
  readonly #staging: Staging;
  readonly #closed = new AbortController();
  /** Ends the pause between two heartbeats. */
  #pause = new AbortController();
  #running: { master: ApplicationMaster; allocator: Allocator; queue: string; countsVcores: boolean } | undefined;
  #cluster: { nodes: readonly Node[]; queue?: Queue | undefined } = { nodes: [] };
  /** Why what has been asked for is not granted. */
  #hindrance = "it has not answered yet";
  #failure: Error | undefined;

  /** Takes an id, and leaves nothing on the cluster until `begin`. */
  static async open(application: Application, settings: YarnSettings, events: EngineEvents): Promise<Yarn> {
    const manager = findYarn();
    try {
      const { id, largest } = await manager.newApplication(firstContact(manager));
      const yarn = new Yarn(manager, id, application, settings, events);
      requireFit(yarn.#size, largest);
      return yarn;
    } catch (error) {
      manager.close();
      throw asEngines(error);
    }
  }

  private constructor(
    private readonly manager: ResourceManager,
    private readonly id: string,
    private readonly application: Application,
    private readonly settings: YarnSettings,
    private readonly events: EngineEvents,
  ) {
    this.#size = containerSize(manager.configuration, application.resource);
    this.#staging = new Staging(manager.configuration, id, settings.staging);
    this.estate = { kind: "yarn", application: id, remedy: `yarn application -kill ${id}`, staging: this.#staging.url };
  }

  async begin(): Promise<number> {
    const { manager, settings } = this;
    // Both are awaited to their ends, so that a failure of one leaves nothing of the other going on.
    const outcomes = await Promise.allSettled([
      enrol(manager, this.id, this.application.name, settings),
      this.#stage(),
    ]);
    const [enrolment, files] = outcomes;
    if (enrolment.status === "fulfilled" && files.status === "rejected") enrolment.value.master.close();
    if (enrolment.status === "rejected") throw this.#note(enrolment.reason);
    if (files.status === "rejected") throw this.#note(files.reason);

    const { configuration } = manager;
    const { master } = enrolment.value;
    const blueprint: Blueprint = {
      files: files.value,
      user: hadoopUser(),
      checksAddressSpace: checksAddressSpace(configuration),
    };
    const allocator = new Allocator({
      master,
      events: { ...this.events, failed: (error) => this.events.failed(this.#note(error)) },
      ask: { size: this.#size, label: settings.label },
      graceMs: configuration.number("yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill", 15_000),
      start: (request, { id, host }) =>
        master.start(id, launchOf(blueprint, request, host), { ref: false, signal: this.#closed.signal }),
      now: () => performance.now(),
    });
    this.#running = { ...enrolment.value, allocator };
    try {
      requireFit(this.#size, enrolment.value.largest);
      await this.#survey();
      requireRoom(this.#size, this.#cluster.queue);
    } catch (error) {
      throw this.#note(error);
    }
    // A machine that is itself a node may know its own name as loopback.
    const addresses = await Promise.all(this.#cluster.nodes.slice(0, 3).map(({ host }) => addressTowards(host)));
    this.driverHost =
      addresses.find((address) => !isLoopback(address)) ?? addresses[0] ?? (await addressTowards(manager.rpc.host));
    this.#heartbeat(master, allocator).catch((error) => this.#lose(error));
    const { roomless } = enrolment.value;
    if (roomless) void moveIn(manager, this.id, roomless, { ...ASIDE, signal: this.#closed.signal });
    return Math.max(1, this.#room(true));
  }

  submit(requests: readonly ExecutorRequest[], gang: boolean): void {
    this.#running?.allocator.add(requests, gang);
    this.#pause.abort();
  }

  withdraw(ids: readonly string[]): void {
    for (const id of ids) this.#running?.allocator.remove(id);
    this.#pause.abort();
  }

  joined(id: string): void {
    this.#running?.allocator.joined(id);
  }

  expectedHosts(): readonly string[] {
    return this.#running?.allocator.expectedHosts ?? [];
  }

  isQueued(id: string): boolean {
    return this.#running?.allocator.isUnplaced(id) ?? false;
  }

  attend({ starting, cutOff }: Parameters<Engine["attend"]>[0]): void {
    for (const id of starting) {
      const host = this.#running?.allocator.startingOn(id);
      this.events.pending(id, host ? `${host} is fetching Node and the code` : this.#hindrance);
    }
    if (cutOff.length > 0) this.#pause.abort();
  }

  async measure(): Promise<number | undefined> {
    await this.#survey(ASIDE);
    // Nodes may be on their way back to a ResourceManager that has restarted.
    return this.#room(this.#running?.countsVcores ?? false) || undefined;
  }

  async isContended(): Promise<boolean> {
    const root = await this.manager.queue("root", undefined, ASIDE);
    return (root?.pending ?? 0) > (this.#running?.allocator.unplaced ?? 0);
  }

  lastWords(outcome: "succeeded" | "failed"): string {
    return this.#running ? lastWords(this.#running.master, outcome === "succeeded") : "";
  }

  async close(outcome: "succeeded" | "failed"): Promise<void> {
    this.#closed.abort();
    this.#pause.abort();
    const { master } = this.#running ?? {};
    const ending = { master, succeeded: outcome === "succeeded", reason: this.#failure?.message };
    await endApplication(this.manager, this.id, ending, LAST_WORD).finally(() => this.manager.close());
  }

  async #stage(): Promise<Blueprint["files"]> {
    const node = await this.#staging.share(await nodeBinary(this.settings.node));
    return { node, "code.tgz": await this.#staging.share(ownCode(this.settings.service)) };
  }

  /** Learns what nodes there are, and how much of them the queue may have. */
  async #survey(options?: CallOptions): Promise<void> {
    if (!this.#running) return;
    const { allocator, queue: name, countsVcores } = this.#running;
    const [nodes, queue] = await Promise.all([
      this.manager.nodes(options),
      this.manager.queue(name, this.settings.label, options),
    ]);
    this.#cluster = { nodes, queue };
    allocator.hosts = new Map(
      nodes.map(({ host, rack, capacity }) => [host, { rack, room: countIn(capacity, this.#size, countsVcores) }]),
    );
  }

  /** How many executors the queue could hold, if it had the cluster to itself. */
  #room(byAllKinds: boolean): number {
    const { nodes, queue } = this.#cluster;
    const count = (room: Resource) => countIn(room, this.#size, byAllKinds);
    const onNodes = nodes.reduce((sum, { capacity }) => sum + count(capacity), 0);
    return Math.min(MOST_EXECUTORS, onNodes, queue?.most?.["memory-mb"] ? count(queue.most) : onNodes);
  }

  async #heartbeat(master: ApplicationMaster, allocator: Allocator): Promise<void> {
    const { signal } = this.#closed;
    const onAway = (error: Error) => {
      this.#hindrance = error.message;
    };
    for (let calm = 1, nodes = -1, hasNone = true; !signal.aborted; calm++) {
      this.#pause = new AbortController();
      const isEventful = master.hasChanges;
      const news = await master.beat({ signal, ref: false, onAway });
      allocator.hear(news);
      if (isEventful || news.granted.length + news.completed.length > 0) calm = 1;
      if (news.nodes !== nodes && nodes >= 0)
        await this.#survey(ASIDE).then(
          () => this.events.offered(this.#room(true)),
          () => {},
        );
      nodes = news.nodes;
      hasNone &&= news.granted.length === 0;
      this.#hindrance = this.#diagnose(news, hasNone);
      // A grant comes with a node's own heartbeat, within the second.
      const longestMs = allocator.unplaced > 0 && calm < 20 ? 100 : HEARTBEATS.longestMs;
      await backoff(calm, { ...HEARTBEATS, longestMs, signal: this.#pause.signal });
    }
  }

  #diagnose({ headroom, nodes }: News, hasNone: boolean): string {
    if (nodes === 0) return "it has no nodes";
    if (countIn(headroom, this.#size, this.#running?.countsVcores ?? false) > 0)
      return `no node has ${formatResource(this.#size)} free`;
    // YARN tells an unmanaged master nothing that would set the two apart.
    const or = hasNone ? ", or runs as many applications as maximum-am-resource-percent allows" : "";
    return `the queue ${this.#running?.queue} has no more room for ${hadoopUser()}${or}`;
  }

  /** Keeps the first failure for YARN's record of the application. */
  #note(cause: unknown): Error {
    this.#failure ??= asEngines(cause);
    return this.#failure;
  }

  async #lose(cause: unknown): Promise<void> {
    if (this.#closed.signal.aborted) return;
    const isEnded = isRemote(cause, "ApplicationAttemptNotFoundException", "InvalidToken");
    const explained = isEnded ? await whyEnded(this.manager, this.id, LAST_WORD).catch(() => undefined) : undefined;
    this.events.failed(this.#note(explained ?? cause));
  }
}
