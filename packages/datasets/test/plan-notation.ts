// Plans as text. A line is `NAME = KIND INPUT... FIELD=JSON...`; `splits`, `cached` and `starts` are facts.
import { lineageOf } from "../dist/plan/graph.js";
import { planOf } from "../dist/plan/plan.js";

const FACTS = ["splits", "cached", "starts"];
const CODE = {
  read: ["reader"],
  combine: ["add", "merge"],
  ...Object.fromEntries("map filter flatMap mapValues foreach mapPartitions".split(" ").map((kind) => [kind, ["fn"]])),
};

function frozen(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    for (const field of Object.values(Object.freeze(value))) frozen(field);
  return value;
}

/** The last line's plan and the facts, all frozen, so that a pass which changes its arguments throws. */
export function parse(text, parallelism = 2) {
  const [plans, known] = [new Map(), new Map()];
  for (const line of text.trim().split("\n")) {
    const [name, , kind, ...words] = line.trim().split(/\s+/);
    const fields = words.flatMap((word) => (word.includes("=") ? [word.split("=")] : []));
    const given = (isFact) =>
      Object.fromEntries(
        fields.flatMap(([field, json]) => (FACTS.includes(field) === isFact ? [[field, JSON.parse(json)]] : [])),
      );
    const code = Object.fromEntries((CODE[kind] ?? []).map((field) => [field, { carriesClasses: false }]));
    const inputs = words.flatMap((word) => plans.get(word) ?? []);
    const plan = frozen(planOf(name, { kind, ...code, ...given(false) }, inputs));
    const { splits = 0, ...facts } = given(true);
    known.set(plan.id, frozen({ ...facts, splits: Array.from({ length: splits }, (_, data) => ({ data })) }));
    plans.set(name, plan);
  }
  return { plan: [...plans.values()].at(-1), facts: { parallelism, known } };
}

function detailsOf(operator) {
  const { kind, steps, fn, routing, add, inPlace, as, parent, starts } = operator;
  const details = [
    steps?.map(detailsOf).join(", "),
    fn?.builtin,
    routing && `${routing.by} ${routing.partitions}${add ? ", combining" : ""}${inPlace ? ", in place" : ""}`,
    as,
    parent,
    starts,
  ].filter((detail) => detail !== undefined);
  return details.length > 0 ? `${kind}(${details.join()})` : kind;
}

/** A line for each node: its number, its dataset, what it does, the numbers of its inputs, and its partitions. */
export function print(root) {
  const nodes = lineageOf(frozen(root));
  return nodes
    .map(({ name, operator, inputs, partitions, hashed, cached }, at) => {
      const from = inputs.map((input) => ` #${nodes.indexOf(input) + 1}`).join("");
      const marks = `${hashed ? " hashed" : ""}${cached ? " cached" : ""}`;
      return `#${at + 1} ${name}: ${detailsOf(operator)}${from} x${partitions}${marks}`;
    })
    .join("\n");
}

export const lines = (text) => text.trim().replace(/^ +/gm, "");
