import { HeddleError } from "@heddle/base";
import { requireFunction } from "../../api/arguments.js";
import { applyToGlommed, beginEffects, drain, glom } from "../../executor/operators/transforms.js";
import { step, transform } from "../../plan/narrow.js";
import type { PlanNode } from "../../plan/node.js";
import type { Session } from "../session.js";
import type { ActionOptions } from "./collect.js";

export interface ForeachOptions extends ActionOptions {
  /** Lets a task that fails, or whose executor is lost, begin again, and so repeat its calls. Default: false. */
  readonly retry?: boolean;
}

const MOST_RANGES = 50;

/** Such as "0 to 3, 7". */
function ranges(partitions: readonly number[]): string {
  const firsts = partitions.filter((partition, at) => partitions[at - 1] !== partition - 1);
  const lasts = partitions.filter((partition, at) => partitions[at + 1] !== partition + 1);
  const texts = firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first} to ${lasts[at]}`));
  return texts.slice(0, MOST_RANGES).join(", ") + (texts.length > MOST_RANGES ? ", …" : "") || "none";
}

/** Tells what a failed job leaves behind in the world outside. */
function withProgress(
  error: HeddleError,
  all: number[],
  begun: Set<number>,
  finished: Set<number>,
  retry: boolean,
): Error {
  const partitions = {
    done: all.filter((partition) => finished.has(partition)),
    partlyDone: all.filter((partition) => begun.has(partition) && !finished.has(partition)),
    notBegun: all.filter((partition) => !begun.has(partition)),
  };
  const advice = retry ? "" : "\n  No record was run twice. Where that would be harmless, pass { retry: true }.";
  const message =
    `${error.message}\n  Partitions that may be partly done: ${ranges(partitions.partlyDone)}. ` +
    `Done: ${ranges(partitions.done)}. Not begun: ${ranges(partitions.notBegun)}.${advice}`;
  const stack = error.stack?.replace(error.message, () => message);
  return Object.assign(new HeddleError(error.code, message, { cause: error.cause }), { stack, partitions });
}

export async function foreach(
  session: Session,
  node: PlanNode,
  name: "foreach" | "foreachPartition",
  fn: unknown,
  { retry = false, signal }: ForeachOptions = {},
): Promise<void> {
  const input = name === "foreach" ? node : transform(node, name, glom, []);
  const acting = transform(input, name, beginEffects, [], { acts: retry ? "repeatedly" : "once" });
  const calls =
    name === "foreach"
      ? step(acting, "map", fn, name)
      : transform(acting, name, applyToGlommed, [requireFunction(name, fn)]);
  const stage = await session.prepare(transform(calls, name, drain, []), signal);
  const partitions = [...Array(stage.partitions).keys()];
  const [begun, finished] = [new Set<number>(), new Set<number>()];
  try {
    await session.run({
      stage,
      partitions,
      signal,
      streaming: false,
      begin: ({ partition }) => {
        begun.add(partition);
        return {};
      },
      receive: () => undefined,
      accept: ({ partition }) => finished.add(partition),
    });
  } catch (error) {
    const isOurs = error instanceof HeddleError && error !== signal?.reason;
    throw isOurs && begun.size > 0 ? withProgress(error, partitions, begun, finished, retry) : error;
  } finally {
    session.scheduler.releaseIdleStages();
  }
}
