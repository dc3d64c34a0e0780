// A driver, which speaks to the manager as runtime's launcher does.
import { Silence } from "@heddle/base";
import type { Holder, Submission } from "@heddle/manager";
import { Sizing } from "../packages/resources/src/sizing.js";
import { Job } from "./job.js";
import { Connection, LEASE_MS, type Server } from "./server.js";
import { BEATS_PER_LEASE, type Container } from "./worker.js";
import { type Process, SECOND } from "./world.js";

const FINAL_REFUSALS = ["APPLICATION_ENDED", "ATTEMPT_ENDED"];
const STOP_TIMEOUT_MS = 30 * SECOND;

export class Driver {
  readonly job: Job;
  /** By which its executors find it. */
  readonly address: string;
  /** Those that have not ended. The members of a gang share its number. */
  readonly #requests = new Map<string, { granted: boolean; readonly gang: number | undefined }>();
  readonly #sizing = new Sizing();
  #bounds = { least: 0, most: 0 };
  #closed: ReadonlySet<string> = new Set();
  #reported = "";
  #isReviewDue = false;
  #admission: { readonly applicationId: string; readonly scope: string } | undefined;
  #connection: Connection | undefined;
  #succeeded: boolean | undefined;

  constructor(
    private readonly server: Server,
    readonly process: Process,
    holder: Holder,
    private readonly submission: Submission,
    private readonly exit: (code: number) => void,
  ) {
    const { world } = process;
    this.address = String(world.number());
    this.job = new Job(server.network, process, {
      dropped: (id) => this.#replace(id, false),
      ended: (succeeded) => this.#stop(succeeded),
      changed: () => this.#reviewSoon(),
    });
    const connection = this.#open(holder);
    connection.ask(
      "submit",
      submission,
      (admission) => {
        this.#admission = admission;
        this.#adopt(connection);
        process.every(LEASE_MS / BEATS_PER_LEASE, () => this.#renew(admission.applicationId));
        const [gang, most] = [world.chance(0.25) ? world.number() : undefined, world.between(1, 3)];
        this.#bounds = { least: gang === undefined ? 0 : most, most };
        this.#ask(
          Array.from({ length: this.#bounds.least }, () => this.#enrol(gang)),
          gang !== undefined,
        );
        process.every(LEASE_MS, () => this.#reviewSoon());
        this.#reviewSoon();
      },
      () => exit(1),
    );
    connection.limitWait();
  }

  startExecutor(id: string, container: Container): void {
    this.job.dial(id, container, () => this.#requests.has(id));
  }

  #open(holder: Holder): Connection {
    const connection = new Connection(this.server, this.process, { kind: "driver", holder });
    connection.hear = (message) => {
      if (message.type === "granted") Object.assign(this.#requests.get(message.requestId) ?? {}, { granted: true });
      else if (message.type === "draining") this.#sizing.warned.add(message.requestId);
      else if (message.type === "reprieved") this.#sizing.warned.delete(message.requestId);
      else if (message.type === "recalled")
        this.#sizing.recalls = message.recalls.map(({ requestId, others }) => ({ id: requestId, others }));
      else if (message.type === "lost") this.#replace(message.requestId, message.reason === "exited");
      else if (message.type === "terminated") this.exit(1);
      this.#reviewSoon();
    };
    return connection;
  }

  #adopt(connection: Connection): void {
    this.#connection = connection;
    const giveUp = () => {
      if (this.#connection !== connection) return;
      this.#connection = undefined;
      this.#sizing.recalls = [];
      this.#reconnect(connection);
    };
    connection.onClosed = giveUp;
    const silence = new Silence(BEATS_PER_LEASE);
    this.process.every(LEASE_MS / BEATS_PER_LEASE, () => {
      if (silence.tick()) giveUp();
      else if (this.#connection === connection) connection.tell("probed", {}, () => silence.heard());
      return this.#connection === connection;
    });
  }

  #renew(applicationId: string): void {
    const http = new Connection(this.server, this.process);
    http.tell("lease-renewed", { applicationId });
    http.close();
  }

  /** The old connection is closed only afterwards, since a manager that was merely slow would take that for the end. */
  #reconnect(old: Connection): void {
    const { applicationId, scope = "" } = this.#admission ?? {};
    const connection = this.#open({ role: "application", user: this.submission.caller.user, applicationId });
    connection.ask(
      "reconnect",
      { scope, resource: this.submission.resource },
      ({ requestIds }) => {
        this.#adopt(connection);
        connection.tell("probed", {});
        this.#reconcile(new Set(requestIds));
        this.#reported = "";
        this.#reviewSoon();
        old.close();
      },
      (code) => {
        connection.close();
        if (FINAL_REFUSALS.includes(code)) this.exit(1);
        else this.process.after(SECOND / 2, () => this.#reconnect(old));
      },
    );
    connection.limitWait();
  }

  #reconcile(held: ReadonlySet<string>): void {
    for (const requestId of held)
      if (!this.#requests.has(requestId)) this.#connection?.tell("executor-released", { requestId });
    const missing = [...this.#requests].filter(([id]) => !held.has(id));
    const waiting = missing.filter(([, { granted }]) => !granted);
    for (const gang of new Set(waiting.map(([, each]) => each.gang)))
      this.#ask(
        waiting.flatMap(([id, each]) => (each.gang === gang ? id : [])),
        gang !== undefined,
      );
    for (const [id, { granted }] of missing) if (granted) this.#replace(id, false);
    if (this.#succeeded !== undefined) this.#finish(this.#succeeded);
  }

  #reviewSoon(): void {
    if (!this.#isReviewDue) this.process.after(0, () => this.#review());
    this.#isReviewDue = true;
  }

  /** As the pool does, but a leaver hands nothing over. */
  #review(): void {
    this.#isReviewDue = false;
    if (!this.#admission || this.#succeeded !== undefined) return;
    const { tasks, waitingTasks } = this.job.demand;
    const places = new Map(
      Array.from(this.#requests.keys(), (id) => [id, { id, isBorrowed: false, ...this.job.useOf(id) }]),
    );
    const bounds = { least: this.#bounds.least, wanted: Math.min(tasks, this.#bounds.most) };
    const { lacking, leavers, closed, uses } = this.#sizing.decide(places, bounds, this.process.world.now);
    for (const id of places.keys())
      if (closed.has(id) !== this.#closed.has(id)) this.job.setDraining(id, closed.has(id));
    this.#closed = closed;
    for (const { id } of leavers) this.#replace(id, false);
    this.#ask(
      Array.from({ length: lacking }, () => this.#enrol()),
      false,
    );
    const executors = [...uses].flatMap(([requestId, use]) =>
      this.#requests.get(requestId)?.granted ? { requestId, ...use } : [],
    );
    const report = { executors, waitingTasks, unasked: 0 };
    if (JSON.stringify(executors) !== this.#reported) this.#connection?.tell("use-reported", report);
    this.#reported = JSON.stringify(executors);
  }

  #enrol(gang?: number): string {
    const id = String(this.process.world.number());
    this.#requests.set(id, { granted: false, gang });
    return id;
  }

  #ask(ids: readonly string[], gang: boolean): void {
    const { resource } = this.submission;
    const requests = ids.map((id) => ({
      id,
      resource,
      preferredHosts: [],
      env: { DRIVER: this.address, EXECUTOR: id },
    }));
    for (const part of gang ? [requests] : requests.map((request) => [request]))
      this.#connection?.tell("executors-requested", { requests: part, gang });
  }

  #replace(requestId: string, isBlamed: boolean): void {
    if (!this.#requests.delete(requestId)) return;
    this.#connection?.tell("executor-released", { requestId });
    this.job.remove(requestId, isBlamed);
  }

  #stop(succeeded: boolean): void {
    this.#succeeded = succeeded;
    this.#requests.clear();
    if (succeeded) this.server.judge.didItsWork(this.#admission?.applicationId ?? "");
    this.process.after(STOP_TIMEOUT_MS, () => this.exit(succeeded ? 0 : 1));
    this.#finish(succeeded);
  }

  #finish(succeeded: boolean): void {
    const exit = () => this.exit(succeeded ? 0 : 1);
    this.#connection?.ask("finish", { succeeded }, exit, (code) => code === "CONNECTION_CLOSED" || exit());
  }
}
