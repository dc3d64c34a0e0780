import type { Application, Container } from "@heddle/scheduler";
import { keepLast } from "./history.js";

const KEPT = 100;

type Preemption = Pick<Application, "name" | "user" | "queue"> &
  Pick<Container, "applicationId" | "resource"> & { at: number; containerId: string; reason: string };

/** The latest preemptions, in memory. */
export class Activity {
  readonly preemptions: Preemption[] = [];

  preempted({ id: containerId, applicationId, resource }: Container, owner: Application, reason: string, at: number) {
    const { name, user, queue } = owner;
    keepLast(this.preemptions, { at, containerId, applicationId, name, user, queue, resource, reason }, KEPT);
  }
}
