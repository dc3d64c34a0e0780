import { messageOf } from "@heddle/base";
import { blame } from "../error.js";
import type { Lane } from "../mesh/lane.js";
import { entryFor, exchangeEntries, inlineMessages, objectionTo, refusalFor } from "./opening.js";
import type { Plan } from "./plan.js";

/** Makes a call in its turn. If `prepare` throws on any member, or members disagree, it fails on all and the lane lives on. */
export async function call<Result>(lane: Lane, prepare: () => Plan<Result>): Promise<Result> {
  const { turns, rank } = lane.mesh;
  const turn = turns.enter();
  if (turn) await turn;
  try {
    lane.begin();
    turns.watch(lane);
    let plan: Plan<Result> | undefined;
    let own: Buffer;
    let refusal: unknown;
    try {
      plan = prepare();
      own = entryFor(lane, plan);
    } catch (error) {
      refusal = error;
      own = refusalFor(messageOf(error));
    }
    const entries = await exchangeEntries(lane, own);
    const objection = objectionTo(lane, entries, refusal);
    if (objection || !plan) {
      lane.finished++;
      throw objection;
    }
    try {
      const all = inlineMessages(entries);
      const result = all && plan.small ? plan.small.finish(all) : await plan.run();
      const flushed = lane.flush();
      if (flushed) await flushed;
      lane.finished++;
      return result;
    } catch (error) {
      // A reducer or a codec has thrown half way, and the others may be waiting for what it was to give.
      lane.fail(blame(rank, error));
      throw lane.failure;
    }
  } finally {
    turns.leave();
  }
}
