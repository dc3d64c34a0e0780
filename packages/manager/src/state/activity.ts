import type { Application, Container } from "@heddle/scheduler";
import { keepLast } from "./history.js";

const KEPT = 100;
const WORK_BUDGET_BYTES = 32 * 2 ** 20;

type Preemption = Pick<Application, "name" | "user" | "queue"> &
  Pick<Container, "applicationId" | "resource"> & { at: number; containerId: string; reason: string };

/** What drivers say of their jobs, and the latest preemptions. All of it is in memory, and bounded. */
export class Activity {
  readonly preemptions: Preemption[] = [];
  /** Still encoded, by application id, the least recently reported first. */
  readonly works = new Map<string, Uint8Array>();
  #bytes = 0;

  reported(applicationId: string, work: Uint8Array | undefined): void {
    this.#forget(applicationId);
    if (!work) return;
    this.works.set(applicationId, work);
    this.#bytes += work.length;
    for (const id of this.works.keys()) {
      if (this.#bytes <= WORK_BUDGET_BYTES) break;
      this.#forget(id);
    }
  }

  preempted({ id: containerId, applicationId, resource }: Container, owner: Application, reason: string, at: number) {
    const { name, user, queue } = owner;
    keepLast(this.preemptions, { at, containerId, applicationId, name, user, queue, resource, reason }, KEPT);
  }

  #forget(applicationId: string): void {
    this.#bytes -= this.works.get(applicationId)?.length ?? 0;
    this.works.delete(applicationId);
  }
}
