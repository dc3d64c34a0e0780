import { setTimeout as sleep } from "node:timers/promises";
import type { Container } from "@heddle/scheduler";
import type { Cluster } from "../cluster.js";
import type { ApplicationEntry, ContainerExit } from "../history.js";
import type { Archives } from "../state/archives.js";

const REQUEST_ID = "master";
const ATTEMPTS_KEPT = 100;
const RETRY_MS = 1000;

/** Runs the masters that are containers, attempt after attempt. The exit of the last decides the outcome. */
export class Masters {
  /** The token that lets an application's master ask for executors. */
  tokenOf = (_applicationId: string) => "";
  readonly #cluster: Cluster;
  readonly #archives: Archives;
  /** Those that were granted, and that their worker has yet to hear of. */
  readonly #unsent = new Set<string>();

  constructor(cluster: Cluster, archives: Archives) {
    this.#cluster = cluster;
    this.#archives = archives;
  }

  /** Asks for the master of an application that has none, and is not waiting for one. */
  request({ application, master, attempts }: ApplicationEntry): void {
    const { id: applicationId, outcome, pending, containers } = application;
    if (!master || outcome || !this.#cluster.nodes.isSettled) return;
    if (pending.has(REQUEST_ID) || containers.has(REQUEST_ID)) return;
    let attempt = attempts.at(-1);
    if (!attempt || attempt.finishedAt !== undefined) {
      attempt = { number: (attempt?.number ?? 0) + 1, startedAt: Date.now(), diagnostics: "" };
      if (attempts.push(attempt) > ATTEMPTS_KEPT) attempts.shift();
    }
    this.#cluster.send({ type: "attempt-started", applicationId, attempt: attempt.number });
    const requests = [{ id: REQUEST_ID, role: "master", resource: master.resource, preferredHosts: [] }] as const;
    this.#cluster.send({ type: "containers-requested", applicationId, requests });
  }

  /** The attempt is stored before it starts, so that a restarted manager knows of every command that may be running. */
  async launch(container: Container, { master, attempts }: ApplicationEntry): Promise<void> {
    const { id: containerId, applicationId, nodeId, host } = container;
    const attempt = attempts.at(-1);
    if (!master || !attempt) return;
    Object.assign(attempt, { containerId, nodeId, host });
    this.#unsent.add(containerId);
    const failsToSave = () => this.#cluster.save(applicationId).then(() => false, Boolean);
    while (this.#unsent.has(containerId) && (await failsToSave())) await sleep(RETRY_MS, undefined, { ref: false });
    try {
      const archive = master.hasArchive ? await this.#archives.read(applicationId) : undefined;
      if (!this.#unsent.delete(containerId)) return;
      const env = { ...master.env, HEDDLE_TOKEN: this.tokenOf(applicationId) };
      this.#cluster.nodes.launch(container, {
        command: [...master.command],
        directory: master.directory,
        env,
        archive,
      });
    } catch (error) {
      const message = `the manager cannot read its code (${error})`;
      this.#cluster.containerExited(nodeId, containerId, { reason: "launch-failed", message });
    }
  }

  /** Returns whether the container was still to be launched, in which case it never will be. */
  cancel(containerId: string): boolean {
    return this.#unsent.delete(containerId);
  }

  /** Call once the scheduler has let go of the container. */
  exited(entry: ApplicationEntry, containerId: string, { reason, message, code }: ContainerExit): void {
    const { application, master, attempts } = entry;
    const attempt = attempts.at(-1);
    this.cancel(containerId);
    if (!master || application.outcome || attempt?.containerId !== containerId || attempt.finishedAt) return;
    attempt.finishedAt = Date.now();
    const { id } = application;
    if (code === 0) {
      this.#cluster.finish(id, { status: "SUCCEEDED", diagnostics: "" });
      return;
    }
    attempt.diagnostics = `Its master failed: ${message}`;
    // As in YARN, what the cluster did to a master is not held against it.
    if (reason !== "preempted" && reason !== "node-lost" && ++entry.failures >= master.maxAttempts) {
      const diagnostics = `Its master failed${entry.failures > 1 ? ` ${entry.failures} times` : ""}: ${message}`;
      this.#cluster.finish(id, { status: "FAILED", diagnostics });
      return;
    }
    this.#cluster.drivers.dismiss(application, "ATTEMPT_ENDED", `Attempt ${attempt.number} of ${id} has ended.`);
    this.request(entry);
    void this.#cluster.save(id);
  }
}
