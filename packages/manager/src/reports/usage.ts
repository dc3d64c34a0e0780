import type { Caller } from "../events.js";
import { badRequest } from "../lookup.js";
import { spanOf, type Use } from "../past/meter.js";
import { mayManage } from "../rights.js";
import type { Sliced } from "../sliced.js";
import type { State } from "../state/state.js";
import { isUnder, queueNamed } from "./filters.js";

const MAX_STEPS = 1000;

export interface UsageQuery {
  readonly by: "user" | "queue";
  readonly from: number;
  readonly to: number;
  /** Without one, the whole period is one step. */
  readonly stepMs?: number | undefined;
  readonly user?: string | undefined;
  readonly queue?: string | undefined;
}

export interface Amounts {
  vcoreSeconds: number;
  /** Of MiB, as YARN's are. */
  memorySeconds: number;
}

export interface UsageRow extends Amounts {
  /** Of a user or a queue. */
  readonly name: string;
  readonly steps: Amounts[];
}

const nothing = (): Amounts => ({ vcoreSeconds: 0, memorySeconds: 0 });

export const sumOf = (all: readonly Amounts[]): Amounts => {
  const sum = (kind: keyof Amounts) => Math.round(1000 * all.reduce((total, each) => total + each[kind], 0)) / 1000;
  return { vcoreSeconds: sum("vcoreSeconds"), memorySeconds: sum("memorySeconds") };
};

/** What was held within a period by the applications that the caller may see, the largest users of vcores first. */
export function* usageReport(state: State, caller: Caller, query: UsageQuery, now: number): Sliced<UsageRow[]> {
  const { by, from, to, stepMs = to - from, user } = query;
  const { config } = state.scheduler;
  if (to <= from) throw badRequest("The period must end after it begins.");
  const length = Math.ceil((to - from) / stepMs);
  if (length > MAX_STEPS) throw badRequest(`A period may have ${MAX_STEPS} steps, not ${length}. Make them longer.`);
  const queue = query.queue ? queueNamed(config, query.queue) : undefined;
  const rows = new Map<string, Amounts[]>();

  function count(use: Use): void {
    if ((user && user !== use.user) || (queue && !isUnder(queue.path, use.queue))) return;
    if (!mayManage(caller, use, config)) return;
    for (const [start, end, vcoreSeconds, memorySeconds] of use.spans) {
      for (let at = Math.max(start, from); at < Math.min(end, to); ) {
        const index = Math.floor((at - from) / stepMs);
        const until = Math.min(end, to, from + (index + 1) * stepMs);
        const steps = rows.get(use[by]) ?? Array.from({ length }, nothing);
        const [step, part] = [steps[index] as Amounts, (until - at) / (end - start)];
        rows.set(use[by], steps);
        step.vcoreSeconds += part * vcoreSeconds;
        step.memorySeconds += part * memorySeconds;
        at = until;
      }
    }
  }

  // What runs is counted last. A container that ends during the reading may be left out, but never counts twice.
  yield* state.past.meter.read(from, to, count);
  for (const entry of state.history.applications.values()) {
    if (entry.live.size === 0) continue;
    const spans = Array.from(entry.live.values(), (each) =>
      spanOf(each.container.resource, ...state.history.unmetered(entry, each, now)),
    );
    count({ user: entry.application.user, queue: entry.application.queue, spans });
  }
  if (queue?.refusal && rows.size === 0) throw queue.refusal;
  const report: UsageRow[] = [];
  for (const [name, steps] of rows) {
    report.push({ name, ...sumOf(steps), steps: steps.map((step) => sumOf([step])) });
    yield;
  }
  return report.sort((a, b) => b.vcoreSeconds - a.vcoreSeconds || (a.name < b.name ? -1 : 1));
}
