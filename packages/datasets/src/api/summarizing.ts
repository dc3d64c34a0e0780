// Spells a summary in a plan's operators: steps that select the values, and a combining of them.
import { isDeepStrictEqual } from "node:util";
import { excerpt, invalid } from "@heddle/base";
import { recordsOf } from "@heddle/storage/internal";
import { binary, constant, type Expression, make, variable } from "../compiler/program.js";
import { collect } from "../driver/actions/prepare.js";
import type { ActionOptions } from "../driver/actions/results.js";
import type { Session } from "../driver/session.js";
import { array, choice, formula, part, tagged } from "../plan/formulas.js";
import type { Callable, Code, Fn, Logical } from "../plan/operators.js";
import { extend, type Plan } from "../plan/plan.js";
import { programOf } from "../plan/programs.js";
import type { Measure, Result, Summarizing } from "../summaries/measure.js";
import { Summary } from "../summaries/summary.js";
import type { Aggregators } from "./agg.js";
import { captureFunction, captureValue } from "./arguments.js";

type Measures = Summarizing["measures"];

const NULL = constant(null);

function reducerOf(name: string, measures: Measures, merges: boolean): Code<Summarizing> {
  const code = captureValue(name, { measures, merges });
  if (measures.every(({ kind }) => kind !== "custom")) return code;
  const { program } = programOf(make({ op: "opaque" }, variable(0), variable(1)));
  const obstacle = { reason: "has an agg.custom(), though the values for it are" };
  return Object.assign(code, { bound: { program: { ...program, mutates: true, obstacle }, captured: [] } });
}

const isSum = ({ kind }: Measure) => kind === "sum" || kind === "mean";

/** Whether two functions give the same, and need not both be called. */
const isSame = ({ bound: a }: Code, { bound: b }: Code): boolean =>
  [a, b].every((bound) => bound && !bound.program.obstacle && !bound.program.mutates && bound.captured.length === 0) &&
  isDeepStrictEqual(a?.program.body, b?.program.body);

/** Steps that give `[[[key, first], second], record]`, and the way from that to the key and to each aggregator's value. */
function selecting(name: string, key: Fn, aggregators: Aggregators<never>) {
  const fields = Object.entries(Object(aggregators) as typeof aggregators);
  const wrong = fields.find(([, each]) => Object(each).measure === undefined);
  if (wrong || fields.length === 0 || Array.isArray(aggregators))
    throw invalid(
      `${name}() needs an object of aggregators, such as { n: agg.count() }, not ${excerpt(wrong ? Object.fromEntries([wrong]) : aggregators)}.`,
    );
  // A record that has one would be taken for a promise.
  if (Object.hasOwn(aggregators, "then")) throw invalid(`A field of ${name}() cannot be named "then".`);
  const selectors: Code<Callable>[] = [];
  const measures: (Measures[number] & { place: number | undefined })[] = [];
  const results = fields.map(([name, { select, measure }]): Result => {
    const code = select && captureFunction(`agg.${measure.kind}`, select);
    const known = code && selectors.findIndex((each) => isSame(each, code));
    const place = code && known === -1 ? selectors.push(code) - 1 : known;
    const shared = measures.findIndex((each) => each.place === place && isSum(each) && isSum(measure));
    return { name, kind: measure.kind, from: shared < 0 ? measures.push({ ...measure, name, place }) - 1 : shared };
  });
  const inner = (depth: number) => new Array<number>(depth).fill(0);
  const values = measures.map(({ kind, place }) => {
    if (place !== undefined) return part(...inner(selectors.length - place), 1);
    return kind === "profiles" ? part(1) : constant(true);
  });
  const steps = [{ kind: "keyBy", fn: key }, ...selectors.map((fn) => ({ kind: "thenBy", fn }))] as Logical[];
  return { measures, results, steps, key: part(...inner(selectors.length + 1)), values };
}

/**
 * Steps that end in pairs of a key and what `add` takes. An exact count of distinct values takes a shuffle of its own, with
 * those values in the key, so that they can spill. Each such count has a record to itself, and the other values go with the first.
 */
function feeding(name: string, keyOf: Fn, aggregators: Aggregators<never>, partitions?: number) {
  const { measures, results, steps, key, values } = selecting(name, keyOf, aggregators);
  const [add, merge] = [reducerOf(name, measures, false), reducerOf(name, measures, true)];
  const counted = measures.flatMap(({ kind }, at) => (kind === "countDistinct" ? at : []));
  const mapTo = (body: Expression): Logical => ({ kind: "map", fn: formula(body) });
  if (counted.length === 0)
    return { measures, results, add, merge, steps: [...steps, mapTo(array(key, array(...values)))] };
  const records = counted.map((own, turn) =>
    array(
      tagged(key, ...values.flatMap((value, at) => (at === own ? value : counted.includes(at) ? NULL : []))),
      array(...values.map((value, at) => (turn > 0 || counted.includes(at) ? NULL : value))),
    ),
  );
  const states = measures.map((_, at) =>
    counted.includes(at)
      ? choice(binary("==", part(0, 1 + counted.indexOf(at)), NULL), constant(0), constant(1))
      : part(1, at),
  );
  steps.push(
    records.length > 1 ? { kind: "flatMap", fn: formula(array(...records)) } : mapTo(records[0] as Expression),
    { kind: "combine", add, merge, partitions },
    mapTo(array(part(0, 0), array(...states))),
  );
  return { measures, results, add: merge, merge, steps };
}

export function summarizeBy(key: Fn, aggregators: Aggregators<never>, partitions: number | undefined): Logical[] {
  const { results, steps, add, merge } = feeding("summarizeBy", key, aggregators, partitions);
  return [...steps, { kind: "combine", add, merge, results, partitions }];
}

/** Each partition gives its states, and the driver merges them. */
export async function summarize(
  session: Session,
  plan: Plan,
  name: string,
  aggregators: Aggregators<never>,
  options?: ActionOptions,
): Promise<unknown> {
  const { measures, results, steps, add } = feeding(name, formula(NULL), aggregators);
  const summary = new Summary({ measures, merges: true });
  const partials = extend(plan, name, ...steps, { kind: "values" }, { kind: "reduce", add });
  for (const states of await collect(session, partials, options)) summary.addOne(states);
  return recordsOf({ length: 1, vector: summary.results(results, 1) })[0];
}
