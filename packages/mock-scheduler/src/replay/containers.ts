import type { Container } from "@heddle/scheduler";
import { toResource } from "../cluster/job.js";
import type { Requests } from "./requests.js";
import type { Stages } from "./stages.js";
import { type Crew, CUT_SHORT, type Foreman, type Tasks, type World } from "./world.js";

/** Gives each task a container of its own, as MapReduce does, and asks again for what is taken away. */
export class ContainerCrew implements Crew {
  /** By request, with the ids that were asked for together. */
  readonly #asked = new Map<string, { readonly tasks: Tasks; readonly ids: readonly string[] }>();

  constructor(
    private readonly job: Foreman,
    private readonly requests: Requests,
    private readonly stages: Stages,
    private readonly world: World,
  ) {}

  take(tasks: Tasks, count = tasks.group.count ?? 1): void {
    const { resources, gang = false } = tasks.group;
    const ids = this.requests.ask({ role: "executor", resource: toResource(resources), gang, isSpare: false }, count);
    const asked = { tasks, ids };
    for (const id of ids) this.#asked.set(id, asked);
  }

  launched({ requestId }: Container): void {
    const durationMs = this.#asked.get(requestId)?.tasks.durationMs ?? 0;
    this.world.at(this.world.now + durationMs, () => {
      if (!this.job.isOn || !this.#asked.delete(requestId)) return;
      this.requests.drop(requestId);
      this.stages.complete(1);
    });
  }

  preempted({ requestId }: Container): void {
    const asked = this.#asked.get(requestId);
    if (!asked) return;
    const { tasks, ids } = asked;
    const lost = (tasks.group.gang ? ids : [requestId]).filter((id) => this.#asked.delete(id));
    for (const id of lost) this.job.lost(1, this.world.now - (this.requests.drop(id)?.startedAt ?? this.world.now));
    if (tasks.group.once) this.job.fail(CUT_SHORT);
    else this.take(tasks, lost.length);
  }
}
