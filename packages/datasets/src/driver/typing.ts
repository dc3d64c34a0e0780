import type { ColumnType } from "@heddle/storage";
import { type Typed, type Typing, typings, writtenType } from "@heddle/storage/internal";
import { walk } from "../plan/graph.js";
import type { Plan } from "../plan/plan.js";
import { typingAfter } from "../plan/typing/records.js";
import type { Session } from "./session.js";

/** What is known of the types of a dataset's records, from its sources and its functions. It runs no job. */
export async function typingOf({ planner }: Session, plan: Plan): Promise<Typing> {
  const inputsOf = (each: Plan) => {
    const { given } = planner.stateOf(each);
    return given ? [given] : each.inputs;
  };
  const found = new Map<Plan, Typing>();
  for (const each of walk(plan, inputsOf)) {
    const inputs = inputsOf(each).map((input) => found.get(input) as Typing);
    const state = planner.stateOf(each);
    const source = state.format as Partial<Typed> | undefined;
    if (source?.typingOf) await planner.list(each);
    const read = await source?.typingOf?.((state.splits ?? []).map(({ data }) => data));
    found.set(each, read ?? typingAfter(each.operator, inputs));
  }
  return found.get(plan) as Typing;
}

/** The fields that records are known to have, in order, each with its type if that is sure. */
export async function knownColumns(session: Session, plan: Plan): Promise<Map<string, ColumnType | undefined>> {
  const typing = await typingOf(session, plan);
  const sureOf = (field: Typing) => {
    const type = typings.typeIn(field);
    return type && writtenType(type);
  };
  return new Map(Array.from(typing.kind === "struct" ? typing.fields : [], ([name, field]) => [name, sureOf(field)]));
}
