import { HeddleError } from "@heddle/base";
import { mapOutput, mapStack } from "@heddle/closures";
import { createSecret, type Listener, listen } from "@heddle/transport";
import type { Launcher } from "../launcher.js";
import { dismissStandbys } from "../launchers/local/standby.js";
import type { PoolOptions } from "../options.js";
import { regionalEnv } from "../regional.js";
import { profiles } from "../samples.js";
import type { ServiceReference } from "../service.js";
import { type Ticket, writeTicket } from "../ticket.js";
import { cannotListen, type DriverAddress, driverAddress, remedyFor } from "./address.js";
import { Elasticity, type Tenant } from "./elasticity.js";
import type { Executor } from "./executor.js";
import { type Mortal, setInterruptible, watchProcess } from "./lifetime.js";
import type { PoolObserver } from "./observer.js";
import { Roster } from "./roster.js";
import { type PoolSettings, settle, suits } from "./settings.js";

interface Purpose {
  /** The pool has only what is borrowed. */
  readonly empty?: boolean;
  /** The service that its executors will be asked for, which they can load as they start. */
  readonly service?: Pick<ServiceReference<object>, "name" | "url">;
}

/** Lets glibc use huge pages. Filling a fresh array 4 KiB at a time costs a group more than sending it does. */
const GANG_ENV = { GLIBC_TUNABLES: process.env.GLIBC_TUNABLES ?? "glibc.malloc.hugetlb=1" };

const MOST_PREFERRED_HOSTS = 32;
/** Enough for a small cluster that grows, and few enough to cost one core little. */
const LEAST_PARALLELISM = 8;

/** The open pools that keep executors of their own. */
const standing = new Set<Pool>();

/** One application's executors. It has as many as there is work for, and ends them with the script, however that ends. */
export class Pool {
  readonly #settings: PoolSettings;
  readonly #service: Ticket["service"];
  readonly #token = createSecret();
  readonly #observers = new Set<PoolObserver>();
  readonly #roster: Roster;
  readonly #elasticity: Elasticity;
  readonly #unwatch: () => void;
  #driver: DriverAddress;
  #listener: Listener | undefined;
  #hosts: readonly string[] = [];
  #parallelism = LEAST_PARALLELISM;
  /** The most that the launcher has offered. A cluster that has shrunk is waited for. */
  #offer = 1;
  #waiting: string | undefined;
  #holds = 0;
  #ended: Error | undefined;
  #closing: Promise<void> | undefined;
  /** What the cluster is told when the application ends. */
  #outcome: "succeeded" | "failed" = "succeeded";

  readonly #mortal: Mortal = {
    onIdle: () => void this.close(),
    onExit: () => {
      this.#settings.launcher.abandon?.(process.exitCode ? "failed" : this.#outcome);
      for (const observer of this.#observers) observer.cleanUpNow?.();
    },
    onInterrupt: () => {
      // Jobs are left unsettled, so that the script ends by the signal and not by an error of ours.
      this.#ended ??= new HeddleError("CLOSED", "The script was interrupted.");
      this.#outcome = "failed";
      return this.close();
    },
  };

  /** Resolves once the least number of executors have been asked for; they join as they start. */
  static async open(options: PoolOptions = {}, { empty = false, service }: Purpose = {}): Promise<Pool> {
    const pool = new Pool(await settle(options, service?.url), service);
    try {
      await pool.#start(empty);
    } catch (error) {
      pool.#outcome = "failed";
      await pool.close();
      throw error;
    } finally {
      dismissStandbys();
    }
    return pool;
  }

  /** The script's open pool on the cluster that `options` name, if it has one. */
  static find(options: PoolOptions): Pool | undefined {
    return [...standing].findLast((pool) => !pool.#ended && suits(pool.#settings, options));
  }

  private constructor(settings: PoolSettings, service: Purpose["service"]) {
    this.#service = service && { name: service.name, url: service.url.href };
    this.#settings = settings;
    this.#driver = driverAddress(settings.driver);
    this.#unwatch = watchProcess(this.#mortal);
    this.#roster = new Roster(settings.launcher, {
      remedy: () => remedyFor(this.#driver),
      wanted: (id) => this.#ask([id]),
      vacated: () => this.review(),
      joined: (executor) => {
        this.#waiting = undefined;
        this.#tell((observer) => observer.joined?.(executor));
        this.review();
      },
      lost: (executor, loss) =>
        this.#tell((observer) => observer.lost?.(executor, { ...loss, message: mapStack(loss.message) })),
      missed: (id, loss) => this.#tell((observer) => observer.missed?.(id, loss)),
      waiting: (reason) => this.#explainWait(reason),
      failed: (error) => this.#fail(error),
      output: (stream, data) => {
        this.#tell((observer) => observer.printing?.());
        stream.write(mapOutput(data));
      },
    });
    this.#elasticity = new Elasticity(this.#roster, settings.launcher, {
      wanted: (ids) => this.#ask(ids),
      closed: (id) => this.#tell((observer) => observer.draining?.(id)),
      reopened: (id) => this.#tell((observer) => observer.reprieved?.(id)),
      released: (executor) => this.#tell((observer) => observer.released?.(executor)),
    });
  }

  /** The memory of each executor. */
  get memoryBytes(): number {
    return (this.#settings.resource["memory-mb"] ?? 0) * 2 ** 20;
  }

  /** Present if the cluster has somewhere to show what jobs are doing. */
  get follow(): Launcher["follow"] {
    return this.#settings.launcher.follow;
  }

  /** Present if the cluster keeps a record of jobs' work. */
  get tracer(): Launcher["tracer"] {
    return this.#settings.launcher.tracer;
  }

  /** What to do about a path that the driver sees and executors do not, where the cluster has a remedy. */
  get filesAdvice(): string | undefined {
    return this.#settings.launcher.filesAdvice;
  }

  /** Whether executors run as another user of the system. */
  get isConfined(): boolean {
    return this.#settings.launcher.isConfined ?? false;
  }

  /** Whether executors run in this process. */
  get isInline(): boolean {
    return this.#settings.cluster === "inline";
  }

  get isProfiled(): boolean {
    return profiles.hasSubscribers;
  }

  /** Says where the data is, best host first. The launcher hears at once, and with every request from now on. */
  prefer(hosts: readonly string[]): void {
    if (this.#ended || hosts.length === 0) return;
    this.#hosts = hosts.slice(0, MOST_PREFERRED_HOSTS);
    this.#settings.launcher.prefer?.(this.#hosts);
  }

  /** The hosts on which executors are about to start, as far as the launcher knows. */
  get expectedHosts(): readonly string[] {
    return this.#settings.launcher.expectedHosts?.() ?? [];
  }

  /** Whether executors come and go with the work. */
  get isElastic(): boolean {
    return this.#settings.launcher.report !== undefined;
  }

  /** The most executors that the pool would have on the cluster as it is. */
  get size(): number {
    return this.#elasticity.limits.most;
  }

  /** How many parts work is cut into by default. It never changes, and does not follow a shared cluster's size. */
  get parallelism(): number {
    return this.#parallelism;
  }

  /** Whether the user has named `parallelism`, which otherwise may differ between machines. */
  get isParallelismNamed(): boolean {
    return this.#settings.parallelism !== undefined;
  }

  /** How many executors have been asked for, and have not joined. */
  get starting(): number {
    return this.#roster.places.filter(({ isJoined }) => !isJoined).length;
  }

  /** How many of its own a group can count on: those that it has, or that it will always replace. */
  get certain(): number {
    return Math.max(this.#elasticity.limits.least, this.available(new Set()).length);
  }

  /** The most executors that the cluster could hold at once, as far as is known. It asks if that is less than `wanted`. */
  async capacity(wanted = Number.POSITIVE_INFINITY): Promise<number> {
    const { launcher } = this.#settings;
    if (launcher.measure && wanted <= this.#offer) return this.#offer;
    const offer = await launcher.measure?.().finally(this.hold());
    if (offer === undefined) return Number.POSITIVE_INFINITY;
    this.#takeOffer(offer);
    return Math.max(this.#offer, this.#roster.executors.length);
  }

  /** Sizes the pool by the tenant's work too, until the returned function is called. */
  lodge(tenant: Tenant): () => void {
    this.#elasticity.tenants.add(tenant);
    return () => {
      this.#elasticity.tenants.delete(tenant);
      this.review();
    };
  }

  /** A tenant's demand, or its use of some executor, may have changed. */
  review(): void {
    this.#elasticity.review();
    if (this.#waiting !== undefined && this.starting === 0) this.#waiting = undefined;
  }

  /** Call between one task's end and the start of the next. */
  answerRecalls(): void {
    this.#elasticity.answerRecalls();
  }

  /** Why executors have not started, if the launcher has said so since the last one did. */
  get waiting(): string | undefined {
    return this.#waiting;
  }

  /** The executors that may be given work: the pool's own, and those among `borrowed`. */
  available(borrowed: ReadonlySet<string>): Executor[] {
    return this.#roster.executors.filter(
      ({ id }) => this.#elasticity.isOpen(id) && (borrowed.has(id) || !this.#roster.isBorrowed(id)),
    );
  }

  /** Asks for further executors as a gang, and returns their ids. They are not replaced when lost. */
  borrow(count: number): string[] {
    if (this.#ended) throw this.#ended;
    const ids = Array.from({ length: count }, () => this.#roster.enrol(false));
    try {
      this.#launch(ids, { gang: true });
    } catch (error) {
      for (const id of ids) this.giveBack(id);
      throw error;
    }
    return ids;
  }

  giveBack(id: string): void {
    if (!this.#roster.isBorrowed(id)) return;
    // It may have cached what the script's next job reads.
    const own = this.available(new Set([id]));
    const isOfUse = this.isElastic && own.length <= this.size && own.some((executor) => executor.id === id);
    if (isOfUse) this.#roster.adopt(id);
    // As with preemption, no task that happens to run there is to blame.
    else this.#roster.drop(id, { reason: "preempted", message: "its group has ended" });
  }

  unobserve(observer: PoolObserver): void {
    this.#observers.delete(observer);
  }

  /** Adds an observer, which first hears of the executors that have already joined, or of the pool's end. */
  observe(observer: PoolObserver): void {
    this.#observers.add(observer);
    if (this.#ended) observer.ended?.(this.#ended);
    else for (const executor of this.#roster.executors) observer.joined?.(executor);
  }

  /** Keeps the process alive until the returned function is called, once. An idle pool does not. */
  hold(): () => void {
    const adjust = (change: number) => {
      this.#holds += change;
      const busy = this.#holds > 0 && !this.#closing;
      this.#roster.keepAlive(busy);
      setInterruptible(this.#mortal, busy && !this.isInline);
    };
    adjust(1);
    return () => adjust(-1);
  }

  /** Ends an executor that is stuck or cannot be reached. */
  evict(id: string, message: string): void {
    // One whose connection has closed is ending anyway, and its launcher is about to give the true cause.
    if (this.#roster.isConnected(id)) this.#roster.drop(id, { reason: "node-lost", message });
  }

  close(outcome = this.#outcome): Promise<void> {
    this.#outcome = outcome;
    this.#closing ??= this.#stop();
    return this.#closing;
  }

  async #start(empty: boolean): Promise<void> {
    const { launcher, name, resource, executors, parallelism, driver } = this.#settings;
    const offer = await launcher.start(
      { name, resource },
      {
        lost: (id, loss) => this.#roster.drop(id, loss),
        draining: (id) => this.#elasticity.warn(id, true),
        reprieved: (id) => this.#elasticity.warn(id, false),
        recalled: (recalls) => this.#elasticity.recall(recalls),
        offered: (executors) => this.#takeOffer(executors),
        waiting: (reason) => this.#explainWait(reason),
        failed: (error) => this.#fail(error),
      },
    );
    this.#driver = driverAddress(driver, offer.driverHost);
    this.#listener = await listen({
      ...this.#driver,
      secret: this.#token,
      // An id whose connection has closed is spent: a second process under it would lack the first one's files.
      identify: ({ url = "" }) => (this.#roster.isConnected(url.slice(1)) ? url.slice(1) : undefined),
      onChannel: (channel, id) => this.#roster.admit(id, channel),
    }).catch((error) => {
      throw cannotListen(this.#driver, error);
    });
    this.#offer = offer.executors ?? 1;
    // A machine's cores are the same in every run. What a shared cluster offers is not.
    this.#parallelism = parallelism ?? Math.max(LEAST_PARALLELISM, executors ?? (this.isElastic ? 0 : this.#offer));
    if (empty) return;
    standing.add(this);
    launcher.tracer?.note({
      least: Math.min(this.#settings.minExecutors, executors ?? Infinity),
      most: executors ?? 0,
    });
    this.#takeOffer(this.#offer);
    if (this.#ended) throw this.#ended;
  }

  #takeOffer(offer: number): void {
    const { executors, minExecutors, launcher } = this.#settings;
    this.#offer = Math.max(this.#offer, offer);
    if (!standing.has(this)) return;
    const most = executors ?? Math.max(this.#offer, minExecutors);
    const isOpenEnded = executors === undefined && launcher.measure !== undefined;
    this.#elasticity.limits = { least: this.isElastic ? Math.min(minExecutors, most) : most, most, isOpenEnded };
    this.review();
  }

  #ask(ids: readonly string[]): void {
    try {
      if (!this.#ended) this.#launch(ids);
    } catch (error) {
      this.#fail(error instanceof Error ? error : new Error(String(error)));
    }
  }

  #launch(ids: readonly string[], options?: { readonly gang: boolean }): void {
    const { launcher, resource } = this.#settings;
    const shared = {
      driverUrl: this.#listener?.url ?? "",
      token: this.#token,
      memoryMb: resource["memory-mb"],
      directory: process.cwd(),
      lcAll: process.env.LC_ALL,
      service: this.#service,
      isProfiled: this.isProfiled || undefined,
    };
    const envOf = (id: string) => ({
      ...(options?.gang && GANG_ENV),
      ...regionalEnv(),
      ...writeTicket({ id, ...shared }),
    });
    const taken = new Set(this.#roster.executors.map(({ host }) => host));
    // Hosts whose data no executor is beside yet come first.
    const preferredHosts = this.#hosts.toSorted((a, b) => Number(taken.has(a)) - Number(taken.has(b)));
    launcher.launch(
      ids.map((id) => ({ id, env: envOf(id), resource, preferredHosts })),
      options,
    );
  }

  #explainWait(reason: string): void {
    this.#waiting = reason;
    this.#tell((observer) => observer.waiting?.(reason));
  }

  #tell(event: (observer: PoolObserver) => void): void {
    if (!this.#ended) for (const observer of this.#observers) event(observer);
  }

  #end(error: Error): void {
    if (this.#ended) return;
    this.#ended = error;
    for (const observer of this.#observers) observer.ended?.(error);
  }

  #fail(error: Error): void {
    if (this.#ended) return;
    this.#outcome = "failed";
    this.#end(error);
    void this.close();
  }

  async #stop(): Promise<void> {
    this.#end(
      new HeddleError("CLOSED", "The connection was closed. Await every job before close(), or connect() again."),
    );
    standing.delete(this);
    this.#elasticity.stop();
    try {
      await Promise.allSettled([...this.#observers].map((observer) => observer.closing?.()));
      // No sooner: an executor's attendant may only now be dialling, and ends its process if it is turned away.
      this.#roster.close();
      await this.#settings.launcher.stop(process.exitCode ? "failed" : this.#outcome);
    } finally {
      this.#listener?.close();
      await Promise.allSettled([...this.#observers].map((observer) => observer.cleanUp?.()));
      this.#unwatch();
    }
  }
}
