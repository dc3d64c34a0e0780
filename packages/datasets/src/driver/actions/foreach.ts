import { HeddleError } from "@heddle/base";
import type { Plan } from "../../plan/plan.js";
import type { Session } from "../session.js";
import { prepare } from "./prepare.js";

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

/** Runs a plan for its effects. */
export async function foreach(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<void> {
  const action = await prepare(session, plan, signal);
  const partitions = [...Array(action.stage.partitions).keys()];
  const [begun, finished] = [new Set<number>(), new Set<number>()];
  try {
    await action.run({
      partitions,
      signal,
      begin: ({ partition }) => void begun.add(partition),
      accept: ({ partition }) => finished.add(partition),
    });
  } catch (error) {
    const isOurs = error instanceof HeddleError && error !== signal?.reason;
    throw isOurs && begun.size > 0 ? withProgress(error, partitions, begun, finished, action.stage.repeatable) : error;
  } finally {
    action.end();
  }
}
