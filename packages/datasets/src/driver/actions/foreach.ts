import { HeddleError } from "@heddle/base";
import type { Plan } from "../../plan/plan.js";
import type { Task } from "../scheduling/job.js";
import { TaskError } from "../scheduling/task-error.js";
import type { Session } from "../session.js";
import { prepare } from "./prepare.js";

const MOST_RANGES = 50;

type State = "waiting" | "begun" | "done";

/** Such as "0 to 3, 7". */
function ranges(partitions: readonly number[]): string {
  const firsts = partitions.filter((partition, at) => partitions[at - 1] !== partition - 1);
  const lasts = partitions.filter((partition, at) => partitions[at + 1] !== partition + 1);
  const texts = firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first} to ${lasts[at]}`));
  return texts.slice(0, MOST_RANGES).join(", ") + (texts.length > MOST_RANGES ? ", …" : "") || "none";
}

/** Tells what a failed job leaves behind in the world outside. */
function withProgress(error: HeddleError, states: readonly State[], retry: boolean): Error {
  const those = (wanted: State) => states.flatMap((state, partition) => (state === wanted ? partition : []));
  const partitions = { done: those("done"), partlyDone: those("begun"), notBegun: those("waiting") };
  const advice = retry ? "" : "\n  No record was run twice. Where that would be harmless, pass { retry: true }.";
  const message =
    `${error.message}\n  Partitions that may be partly done: ${ranges(partitions.partlyDone)}. ` +
    `Done: ${ranges(partitions.done)}. Not begun: ${ranges(partitions.notBegun)}.${advice}`;
  const stack = error.stack?.replace(error.message, () => message);
  const Kind = error instanceof TaskError ? TaskError : HeddleError;
  return Object.assign(new Kind(error.code, message, { cause: error.cause }), error, { stack, partitions });
}

/** Runs a plan for its effects. */
export async function foreach(session: Session, plan: Plan, signal: AbortSignal | undefined): Promise<void> {
  const action = await prepare(session, plan, signal);
  const states = Array<State>(action.stage.partitions).fill("waiting");
  const mark =
    (state: State) =>
    ({ partition }: Task) =>
      void states.fill(state, partition, partition + 1);
  try {
    await action.run({ partitions: [...states.keys()], signal, begin: mark("begun"), accept: mark("done") });
  } catch (error) {
    const isOurs = error instanceof HeddleError && error !== signal?.reason;
    const hasBegun = states.some((state) => state !== "waiting");
    throw isOurs && hasBegun ? withProgress(error, states, action.stage.repeatable) : error;
  } finally {
    action.end();
  }
}
