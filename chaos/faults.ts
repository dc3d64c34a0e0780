import { setTimeout as sleep } from "node:timers/promises";
import type { SeparateCluster, Worker } from "../apps/cluster/test/separate-cluster.js";
import { processesOf, signal } from "./processes.js";
import type { Random } from "./random.js";

/** Longer than anything waits for a silent process. */
const FREEZE_MS = 26_000;

/** How often each is chosen, out of 100. */
const WEIGHTS = {
  "kill executor": 28,
  "pause executor": 10,
  "freeze executor": 2,
  "kill worker": 12,
  "pause worker": 7,
  "freeze worker": 2,
  "drain worker": 5,
  "kill manager": 14,
  "pause manager": 6,
  "freeze manager": 1,
  "kill driver": 5,
  "pause driver": 7,
  "freeze driver": 1,
} as const;

export type FaultKind = keyof typeof WEIGHTS;

export interface Fault {
  readonly kind: FaultKind;
  readonly pid: number;
  readonly from: number;
  /** Infinity while it lasts. */
  to: number;
}

const COMMANDS = { executor: /container-executor/, driver: /container-driver|cli\.entry\.js run / };

/** Kills, pauses and drains the parts of a cluster, and mends what an operator's supervisor would. */
export class Faults {
  readonly history: Fault[] = [];
  readonly #cluster: SeparateCluster;
  readonly #random: Random;
  readonly #kinds: FaultKind[];
  readonly #lasting: Promise<void>[] = [];

  constructor(cluster: SeparateCluster, random: Random, freezes: boolean) {
    this.#cluster = cluster;
    this.#random = random;
    this.#kinds = Object.entries(WEIGHTS)
      .flatMap(([kind, weight]) => Array<FaultKind>(weight).fill(kind as FaultKind))
      .filter((kind) => freezes || !kind.startsWith("freeze"));
  }

  get workers(): Worker[] {
    return this.#cluster.workers.filter(({ child }) => child.exitCode === null && child.signalCode === null);
  }

  /** Waits for something to hit, and hits it. A pause goes on after this has resolved. */
  async strike(abort: AbortSignal): Promise<Fault> {
    const kind = this.#random.pick(this.#kinds) ?? "kill executor";
    const [choice, pauseMs] = [this.#random.between(0, 999), this.#random.between(200, 4000)];
    await sleep(this.#random.between(200, 2500));
    const [action, part = ""] = kind.split(" ");
    let pids = this.#targets(part);
    for (; pids.length === 0; pids = this.#targets(part)) await sleep(100, undefined, { signal: abort });
    const fault = { kind, pid: pids[choice % pids.length] as number, from: Date.now(), to: Infinity };
    this.history.push(fault);
    if (action === "pause" || action === "freeze") {
      this.#lasting.push(this.#suspend(fault, action === "pause" ? pauseMs : FREEZE_MS));
      return fault;
    }
    // These need a manager that answers.
    if (part === "worker") await this.#managerAwake();
    if (action === "drain") await this.#drain(fault.pid);
    else if (part === "manager") await this.#cluster.killManager();
    else signal(fault.pid, "SIGKILL");
    if (part === "manager") await sleep(pauseMs / 2).then(() => this.#cluster.startManager());
    if (part === "worker") await this.#cluster.addWorker();
    fault.to = Date.now();
    return fault;
  }

  /** Resolves once all that was paused has woken. */
  async ended(): Promise<void> {
    await Promise.all(this.#lasting);
  }

  #targets(part: string): number[] {
    const { manager, env } = this.#cluster;
    const pids =
      part === "executor" || part === "driver"
        ? processesOf(env.HEDDLE_STATE).flatMap(({ pid, command }) => (COMMANDS[part].test(command) ? pid : []))
        : (part === "manager" ? [manager] : this.workers).flatMap(({ child }) => child.pid ?? []);
    const isSpent = (pid: number) =>
      this.history.some((fault) => fault.pid === pid && (fault.to === Infinity || fault.kind === "drain worker"));
    return pids.filter((pid) => !isSpent(pid));
  }

  async #suspend(fault: Fault, milliseconds: number): Promise<void> {
    signal(fault.pid, "SIGSTOP");
    await sleep(milliseconds);
    // By now its id may be a stranger's.
    if (processesOf(this.#cluster.env.HEDDLE_STATE).some(({ pid }) => pid === fault.pid)) signal(fault.pid, "SIGCONT");
    fault.to = Date.now();
  }

  async #managerAwake(): Promise<void> {
    while (this.#targets("manager").length === 0) await sleep(100);
  }

  /** A worker that is between two managers is not listed yet. */
  async #drain(pid: number): Promise<void> {
    const { client } = this.#cluster;
    for (let tries = 0; tries < 300; tries++) {
      const node = (await client.nodes({ states: ["RUNNING"] })).find((each) => each.pid === pid);
      if (node && (await client.drainNode(node.id, { timeoutMs: 1000 })).state.startsWith("DECOMMISSION")) return;
      await sleep(100);
    }
    throw new Error(`The worker in process ${pid} has not come back to the manager.`);
  }
}
