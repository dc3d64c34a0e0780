import type { Preemption } from "@heddle/client/dashboard";
import { decodeWork, MAX_WORK_BYTES, type Work } from "@heddle/client/protocol";
import type { Application, Container } from "@heddle/scheduler";

const MAX_PREEMPTIONS = 100;
const MAX_ERROR_LENGTH = 300;
const WORK_BUDGET_BYTES = 32 * 2 ** 20;

interface Summary {
  readonly fraction: number;
  readonly error: string;
}

/** What drivers say of their jobs, and the latest preemptions. All of it is in memory, and bounded. */
export class Activity {
  readonly preemptions: Preemption[] = [];
  readonly #summaries = new WeakMap<Application, Summary>();
  /** By application id, the least recently reported first. */
  readonly #works = new Map<string, Uint8Array>();
  readonly #budgetBytes: number;
  #bytes = 0;

  constructor(budgetBytes = WORK_BUDGET_BYTES) {
    this.#budgetBytes = budgetBytes;
  }

  report(application: Application | undefined, { fraction, error, work }: Summary & { work: Uint8Array }): void {
    if (!application) return;
    this.#summaries.set(application, {
      fraction: Math.min(Math.max(fraction || 0, 0), 1),
      error: error.slice(0, MAX_ERROR_LENGTH),
    });
    this.#forget(application.id);
    if (work.length > MAX_WORK_BYTES) return;
    // A copy, or it would keep the socket's whole buffer.
    this.#works.set(application.id, new Uint8Array(work));
    this.#bytes += work.length;
    for (const id of this.#works.keys()) {
      if (this.#bytes <= this.#budgetBytes) break;
      this.#forget(id);
    }
  }

  summaryOf(application: Application): Summary | undefined {
    return this.#summaries.get(application);
  }

  workOf(applicationId: string): Work | undefined {
    const bytes = this.#works.get(applicationId);
    return bytes && decodeWork(bytes);
  }

  killed(kill: { container: Container; preempted?: string }, applications: ReadonlyMap<string, Application>): void {
    const { id, applicationId, resource } = kill.container;
    const [application, reason] = [applications.get(applicationId), kill.preempted];
    if (!application || reason === undefined) return;
    const { name, user, queue } = application;
    const preemption = { at: Date.now(), containerId: id, applicationId, name, user, queue, resource, reason };
    if (this.preemptions.push(preemption) > MAX_PREEMPTIONS) this.preemptions.shift();
  }

  #forget(applicationId: string): void {
    this.#bytes -= this.#works.get(applicationId)?.length ?? 0;
    this.#works.delete(applicationId);
  }
}
