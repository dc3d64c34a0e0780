import { randomBytes } from "node:crypto";
import type { ExecutorLoss, Launcher, LauncherEvents, PoolUse } from "../../launcher.js";
import type { Engine, EngineEvents, OpenEngine, Outcome } from "./engine.js";
import { hireJanitor, type Janitor } from "./janitor.js";

/** Time is counted in ticks of the driver's own timer, so that a driver that was busy or asleep blames nobody. */
const TICK_MS = 1000;
/** Executors that start promptly are not worth a word, and a reason that keeps changing is not worth one a second. */
const QUIET_TICKS = 3;
/** Getting an executor again takes an engine long, so a short pause keeps it. The engine is asked no more often either. */
const IDLE_TICKS = 3;
/** For an engine that is shared, and whose size says nothing of this user's part. */
const DEFAULT_EXECUTORS = 2;
const DEFAULT_GANG_TIMEOUT_MS = 600_000;

interface Member {
  state: "starting" | "joined" | "cut-off";
  reason: string;
  readonly askedAt: number;
  idleSince?: number | undefined;
  readonly gang: readonly string[] | undefined;
}

export interface EngineSettings {
  readonly title: string;
  readonly sharesPackages: boolean;
  readonly filesAdvice: string;
  /** Whether its engine can `measure`. */
  readonly knowsItsSize?: boolean;
  readonly gangTimeoutMs: number | undefined;
  readonly open: OpenEngine;
}

function uniqueName(name: string): string {
  const words = name.toLowerCase().replace(/\.[cm]?[jt]s$/, "");
  const stem = words.slice(0, 30).match(/[a-z\d]+/g) ?? [];
  return ["heddle", ...stem, randomBytes(5).toString("hex")].join("-");
}

/** What launching on Kubernetes, Slurm and YARN have in common: gangs' deadlines, idle executors, waits and cleaning up. */
export class EngineLauncher implements Launcher {
  readonly sharesPackages: boolean;
  readonly filesAdvice: string;
  readonly measure: Launcher["measure"];
  readonly #settings: EngineSettings;
  readonly #members = new Map<string, Member>();
  readonly #released: string[] = [];
  #running: { engine: Engine; events: LauncherEvents; janitor: Janitor; timer: NodeJS.Timeout } | undefined;
  #stopped = false;
  #now = 0;
  /** The tick at which the engine may next be asked whether another job waits. */
  #inquireAt = 0;
  #said = { text: "", at: 0 };

  constructor(settings: EngineSettings) {
    this.#settings = settings;
    this.sharesPackages = settings.sharesPackages;
    this.filesAdvice = settings.filesAdvice;
    if (settings.knowsItsSize) this.measure = async () => this.#running?.engine.measure?.().catch(() => undefined);
  }

  readonly start: Launcher["start"] = async (application, events) => {
    const timer = setInterval(() => this.#tick(), TICK_MS);
    const heard: EngineEvents = {
      ...events,
      pending: (id, reason) => {
        const member = this.#members.get(id);
        if (member) member.reason = reason;
      },
      ended: (id, loss) => this.#lose(id, loss),
      refused: (id, error) => {
        // A group that cannot be had leaves the script its other executors, and so does one executor among several.
        const bearable = this.#members.get(id)?.gang || this.#those("joined").some(([, { gang }]) => !gang);
        if (bearable) this.#lose(id, { reason: "launch-failed", message: error.message });
        else if (this.#members.has(id)) events.failed(error);
      },
    };
    // Until the engine has begun, the timer is all that keeps the process alive.
    const engine = await this.#settings.open(uniqueName(application.name), heard, application).catch((error) => {
      clearInterval(timer);
      throw error;
    });
    this.#running = { engine, events, timer, janitor: hireJanitor(engine.estate) };
    const executors = (await engine.begin?.()) ?? DEFAULT_EXECUTORS;
    timer.unref();
    return { executors, driverHost: engine.driverHost };
  };

  readonly launch: Launcher["launch"] = (requests, { gang = false } = {}) => {
    const fresh = requests.filter(({ id }) => !this.#members.has(id));
    if (fresh.length === 0 || this.#stopped) return;
    const ids = fresh.map(({ id }) => id);
    const shared = { reason: "it has not answered yet", askedAt: this.#now, gang: gang ? ids : undefined };
    for (const id of ids) this.#members.set(id, { state: "starting", ...shared });
    this.#running?.engine.submit(fresh, gang);
  };

  expectedHosts(): readonly string[] {
    return this.#running?.engine.expectedHosts?.() ?? [];
  }

  report({ changed }: PoolUse): void {
    for (const [id, { use }] of changed) {
      const member = this.#members.get(id);
      if (member) member.idleSince = use === "idle" ? (member.idleSince ?? this.#now) : undefined;
    }
  }

  joined(id: string): void {
    const member = this.#members.get(id);
    if (member) member.state = "joined";
    this.#running?.engine.joined?.(id);
    // The pool forgets the reason whenever an executor joins.
    this.#said.text = "";
  }

  disconnected(id: string): void {
    const member = this.#members.get(id);
    if (member?.state !== "joined") return;
    member.state = "cut-off";
    this.#attend();
  }

  release(id: string): void {
    if (!this.#members.delete(id) || this.#released.push(id) > 1) return;
    queueMicrotask(() => this.#stopped || this.#running?.engine.withdraw(this.#released.splice(0)));
  }

  async stop(outcome: Outcome): Promise<void> {
    if (!this.#running || this.#stopped) return;
    const { engine, janitor, timer } = this.#running;
    this.#stopped = true;
    this.#members.clear();
    timer.ref();
    // The job's results are good, so it does not fail for this.
    await engine.close(outcome).catch(janitor.complain);
    await janitor.dismiss();
    clearInterval(timer);
  }

  abandon(outcome: Outcome): void {
    this.#running?.janitor.sweepNow(this.#running.engine.lastWords?.(outcome));
  }

  #lose(id: string, loss: ExecutorLoss): void {
    const gang = this.#members.get(id)?.gang;
    const unformed = gang?.some((other) => this.#members.get(other)?.state === "starting");
    for (const each of new Set([id, ...((unformed && gang) || [])])) {
      if (!this.#members.has(each)) continue;
      this.release(each);
      this.#running?.events.lost(each, loss);
    }
  }

  #those(state: Member["state"]): [string, Member][] {
    return [...this.#members].filter(([, member]) => member.state === state);
  }

  #attend(): void {
    const ids = (state: Member["state"]) => this.#those(state).map(([id]) => id);
    this.#running?.engine.attend({ starting: ids("starting"), cutOff: ids("cut-off") });
  }

  #tick(): void {
    if (this.#stopped) return;
    const { title, gangTimeoutMs = DEFAULT_GANG_TIMEOUT_MS } = this.#settings;
    this.#now++;
    for (const [id, { gang, askedAt, reason }] of this.#those("starting")) {
      // The first tick may come at once.
      if (!gang || (this.#now - askedAt - 1) * TICK_MS < gangTimeoutMs) continue;
      const late = `${title} did not start all ${gang.length} executors of a gang within ${gangTimeoutMs / 1000} s`;
      this.#lose(id, {
        reason: "launch-failed",
        message: `${late} (${reason}). Ask for fewer, or raise --gang-timeout.`,
      });
    }
    this.#attend();
    this.#explainWait();
    // The engine might preempt another job for a request that is no longer needed.
    for (const id of this.#idle())
      if (this.#running?.engine.isQueued?.(id))
        this.#lose(id, { reason: "preempted", message: "it is no longer needed" });
    if (this.#now >= this.#inquireAt && this.#idle().length > 0) void this.#recallIdle();
  }

  #idle(): string[] {
    return [...this.#members].flatMap(([id, { idleSince = this.#now }]) =>
      this.#now - idleSince >= IDLE_TICKS ? id : [],
    );
  }

  async #recallIdle(): Promise<void> {
    this.#inquireAt = Number.POSITIVE_INFINITY;
    // An engine that does not answer leaves them to the pool's own timeout.
    const isContended = await this.#running?.engine.isContended().catch(() => false);
    this.#inquireAt = this.#now + IDLE_TICKS;
    if (!isContended || this.#stopped) return;
    // They are idle, so they start to leave within the call, and the recall need not stand.
    this.#running?.events.recalled(this.#idle().map((id) => ({ id })));
    this.#running?.events.recalled([]);
  }

  #explainWait(): void {
    const isLate = ({ askedAt, idleSince }: Member) => this.#now - askedAt > QUIET_TICKS && idleSince === undefined;
    const late = this.#those("starting").filter(([, member]) => isLate(member));
    if (late.length === 0) this.#said.text = "";
    if (late.length === 0 || this.#now - this.#said.at < QUIET_TICKS) return;
    const reasons = [...new Set(late.map(([, { reason }]) => reason))].slice(0, 3).join("; ");
    const who = late.length === 1 ? "1 executor is" : `${late.length} executors are`;
    const text = `${who} waiting for ${this.#settings.title}: ${reasons}`;
    if (text === this.#said.text) return;
    this.#said = { text, at: this.#now };
    this.#running?.events.waiting(text);
  }
}
