import { parseConfig } from "@heddle/capacity-config";
import {
  applicationReport,
  atOnce,
  clusterMetrics,
  containerReport,
  findApplication,
  Manager,
  readRecords,
  standingQueues,
  views,
} from "@heddle/manager";
import { Tenancy } from "@heddle/manager/worker";

export const SLOT = { "memory-mb": 1024, vcores: 1 };
export const ADMIN = { role: "administrator", user: "administrator", groups: [] };
export const as = (user) => ({ role: "user", user, groups: [] });
export const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/**
 * A manager on a virtual clock. Its disk is a map, and its workers and drivers obey at once.
 * `queues` is the text of the file that it is started with.
 */
export async function stage({ hosts = ["a"], slots = 2, queues = undefined, ...options } = {}) {
  const cluster = new Stage(options);
  await cluster.start(queues);
  for (const host of hosts) cluster.addWorker(host, { slots });
  return cluster;
}

class Stage {
  now = Date.UTC(2030, 0, 1);
  /** "slow" leaves each commit to `commit()`, and "full" fails it. */
  diskMode = "working";
  disk = new Map();
  /** All that has gone into the present manager, and all that has come out. */
  trace = [];
  workers = [];
  #options;
  #numbers = 0;
  #peers = new Map();
  #calls = new Map();
  #events = [];
  #isBusy = false;
  #writes;
  #wakeAt;
  #beatAt = this.now;

  constructor(options) {
    this.#options = options;
  }

  get state() {
    return this.manager.state;
  }

  get log() {
    return this.trace.flatMap(({ step }) => step.log);
  }

  /** Starts a manager on what the disk has. Whatever the last one had not stored is lost, as after `kill -9`. */
  async start(queues = undefined) {
    const records = readRecords(this.disk);
    const text = standingQueues(records, queues) ?? queues;
    const config = text && (await parseConfig(text));
    this.manager = new Manager(records, { ...this.#options, config, fileHash: queues }, this.now);
    [this.#writes, this.trace] = [undefined, []];
    this.#peers.clear();
    this.tell("time-passed");
  }

  /** The same, and the workers that are not frozen come back. */
  async restart(queues = undefined) {
    await this.start(queues);
    for (const worker of this.workers) if (!worker.isFrozen) worker.join();
  }

  tell(type, fields = {}) {
    this.#events.push({ type, ...fields });
    if (this.#isBusy) return;
    this.#isBusy = true;
    for (let event = this.#events.shift(); event; event = this.#events.shift()) {
      const step = this.manager.handle(event, this.now);
      this.trace.push({ event, now: this.now, step });
      this.#wakeAt = step.wakeAt;
      for (const message of step.messages)
        (this.#calls.get(message.call) ?? this.#peers.get(message.session)?.hear)?.(message);
      if (step.writes.length === 0) continue;
      this.#writes = step.writes;
      if (this.diskMode !== "slow") this.commit();
    }
    this.#isBusy = false;
  }

  commit() {
    const writes = this.#writes;
    this.#writes = undefined;
    if (this.diskMode === "full") return this.tell("store-failed", { reason: "The disk is full." });
    for (const [key, value] of writes) value === undefined ? this.disk.delete(key) : this.disk.set(key, value);
    this.tell("stored");
  }

  /** Returns an object that becomes the reply or the refusal. */
  ask(type, fields = {}, onReply = undefined) {
    const [call, answer] = [++this.#numbers, {}];
    this.#calls.set(call, (message) => Object.assign(answer, message).type === "reply" && onReply?.(message.value));
    this.tell(type, { caller: ADMIN, ...fields, call });
    return answer;
  }

  /** For a call that is answered at once: returns its reply, or throws its refusal. */
  call(type, fields = {}) {
    const answer = this.ask(type, fields);
    if (answer.type === "reply") return answer.value;
    throw Object.assign(new Error(answer.message ?? `${type} was not answered.`), { code: answer.code });
  }

  /** Moves the clock, while those that are not frozen give a sign of life every second. */
  pass(ms) {
    this.#beatAt = Math.min(this.#beatAt, this.now + SECOND);
    for (const end = this.now + ms; this.now < end; ) {
      this.now = Math.min(end, Math.max(this.now + 1, Math.min(this.#wakeAt, this.#beatAt)));
      if (this.now >= this.#beatAt) {
        this.#beatAt = this.now + SECOND;
        for (const peer of this.#peers.values()) if (!peer.isFrozen) peer.beat?.();
      }
      if (this.now >= this.#wakeAt) this.tell("time-passed");
    }
  }

  connect(peer = {}, kind = "driver", holder = ADMIN) {
    peer.session = ++this.#numbers;
    this.#peers.set(peer.session, peer);
    this.tell("connected", { session: peer.session, kind, holder });
    return peer.session;
  }

  addWorker(host, { slots = 2, holder = ADMIN, ...more } = {}) {
    const [tenancy, pid] = [new Tenancy(), ++this.#numbers];
    const capacity = { "memory-mb": 1024 * slots, vcores: slots };
    const report = ({ containerId, exit }) =>
      this.ask("report-exit", { session: worker.session, containerId, exit }, () => tenancy.acknowledged(containerId));
    const worker = {
      tenancy,
      /** Every launch that it was sent, and by their ids those that still run. */
      launches: [],
      running: new Map(),
      heard: [],
      isFrozen: false,
      beat: () => this.tell("heard", { session: worker.session }),
      hear: (message) => {
        const { type, container, containerId } = message;
        if (worker.isFrozen) return;
        worker.heard.push(type);
        if (type === "kill") worker.exit(containerId, { reason: "released", message: "" });
        if (type !== "launch") return;
        worker.launches.push(message);
        worker.running.set(container.id, message);
        tenancy.launched({ ...container, pid: 7 });
        this.tell("container-started", { session: worker.session, containerId: container.id, pid: 7 });
      },
      exit: (containerId, exit, { silently = false } = {}) => {
        if (worker.running.delete(containerId) && tenancy.exited(containerId, exit) && !silently)
          report({ containerId, exit });
      },
      /** Ends the oldest container that it runs. */
      exitWith: (code, options = undefined) =>
        worker.exit(
          [...worker.running.keys()][0],
          { reason: "exited", message: code ? `it exited with code ${code}` : "", code },
          options,
        ),
      join: () => {
        const past = tenancy.rejoining();
        if (!past.former) worker.running.clear();
        const session = this.connect(worker, "worker", holder);
        const answer = this.ask("register", { session, host, capacity, pid, ...more, ...past }, (membership) => {
          worker.nodeId = membership.nodeId;
          tenancy.joined(membership).forEach(report);
        });
        return answer.code && tenancy.refused(answer.code) === "start-afresh" ? worker.join() : answer;
      },
    };
    this.workers.push(worker);
    worker.answer = worker.join();
    return worker;
  }

  /** Submits an application whose driver runs outside the cluster. */
  addDriver({ caller = ADMIN, ...fields } = {}) {
    const request = (id, more) => ({ id, resource: SLOT, preferredHosts: [], env: {}, ...more });
    const say = (type, fields = {}) => this.tell(type, { session: driver.session, ...fields });
    const driver = {
      messages: [],
      hear: (message) => driver.messages.push(message),
      heard: (type) => driver.messages.filter((message) => message.type === type),
      beat: () => this.tell("lease-renewed", { applicationId: driver.id }),
      say,
      request: (ids, { gang = false, ...more } = {}) =>
        say("executors-requested", { gang, requests: ids.map((id) => request(id, more)) }),
      release: (requestId) => say("executor-released", { requestId }),
      finish: (succeeded = true) => this.ask("finish", { session: driver.session, succeeded }),
      reconnect: () => {
        const session = this.connect(driver, "driver", {
          role: "application",
          user: caller.user,
          applicationId: driver.id,
        });
        return this.ask("reconnect", { session, scope: driver.scope });
      },
    };
    const session = this.connect(driver, "driver", caller);
    const reply = this.call("submit", { session, caller, name: "job", queue: "default", resource: SLOT, ...fields });
    return Object.assign(driver, reply, { id: reply.applicationId });
  }

  askCommand({ maxAttempts = 1, rerun = false, env = {}, session = this.connect(), ...fields } = {}) {
    const master = { command: ["true"], env, maxAttempts, rerun };
    return this.ask("submit-command", {
      session,
      name: "command",
      queue: "default",
      resource: SLOT,
      master,
      ...fields,
    });
  }

  /** Submits a command, and returns its application's id. */
  command(fields = {}) {
    return this.askCommand(fields).value.applicationId;
  }

  async changeQueues(text) {
    return this.ask("change-queues", { config: await parseConfig(text), text });
  }

  app(id) {
    return applicationReport(this.state, findApplication(this.state, id), "", this.now);
  }

  containers(id) {
    const { ended, live } = findApplication(this.state, id);
    return [...ended, ...live.values()].map(containerReport);
  }

  node(id) {
    return this.state.history.nodes.get(id);
  }

  metrics() {
    return clusterMetrics(this.state);
  }

  view(name, query = {}, caller = ADMIN) {
    return atOnce(views[name]({ state: this.state, caller, now: this.now }, query));
  }
}
