// The types of a dataset's records, from those of its inputs.
import { isDeepStrictEqual } from "node:util";
import { nameOf, type Typing, typings } from "@heddle/storage/internal";
import type { Result } from "../../summaries/measure.js";
import { type Combiner, type Fn, type JoinType, keepsOneSide, type Logical } from "../operators.js";
import { boundOf } from "../programs.js";
import { fieldOf, resultOf, shownTo } from "./functions.js";

const { doubted, elementOf, listOf, MISSING, structOf, tupleOf, typed, UNTYPED, unite, uniteAll } = typings;

const [NUMBER, INTEGER] = [typed("double"), typed("int64")];
/** Records that hold the same thing twice, step after step, would otherwise double their parts each time. */
const MOST_PARTS = 50_000;
const MOST_DEPTH = 32;

const partsOf = (pair: Typing) => [fieldOf(pair, "0"), fieldOf(pair, "1")] as const;

function joined(type: JoinType, left: Typing, right: Typing): Typing {
  if (keepsOneSide(type)) return left;
  const [[key, value], [otherKey, other]] = [partsOf(left), partsOf(right)];
  // Keys that are equal need not be alike, as 1 and 1n are not, and either may be the one that is kept.
  return tupleOf(unite(key, otherKey), tupleOf(value, other));
}

/** A total has a type only if adding to it, and merging it, leave that as it is. */
function totalOf({ create, zero, add, merge }: Combiner, value: Typing): Typing {
  // A summary's states stand in the places of their values.
  if (!boundOf(add as Fn)) return value;
  const step = (total: Typing) =>
    uniteAll([total, resultOf(add as Fn, total, value), resultOf(merge as Fn, total, total)]);
  const total = step(step(zero ? UNTYPED : create ? resultOf(create, value) : value));
  return isDeepStrictEqual(step(total), total) ? total : UNTYPED;
}

/** As in SQL, a sum has the scale of its decimals and room to grow. */
function sumOf(value: Typing): Typing {
  if (value.kind !== "typed") return UNTYPED;
  const { type } = value;
  if (type.kind === "decimal") return { ...value, type: { ...type, precision: Math.max(38, type.precision) } };
  if (/^u?int(?:8|16|32)$/.test(nameOf(type))) return value.isSure ? INTEGER : doubted(INTEGER);
  return /^u?int64$|^double$/.test(nameOf(type)) ? value : UNTYPED;
}

function summaryOf(results: readonly Result[], values: Typing): Typing {
  const typingOf = ({ kind, from }: Result) => {
    const value = fieldOf(values, String(from));
    if (kind === "min" || kind === "max") return value;
    if (kind === "mean" || kind === "stddev") return NUMBER;
    return kind === "sum" ? sumOf(value) : /count/i.test(kind) ? INTEGER : UNTYPED;
  };
  return structOf(results.map((result) => [result.name, typingOf(result)]));
}

function derived(operator: Logical, inputs: readonly Typing[]): Typing {
  const [given = UNTYPED, other = UNTYPED] = inputs;
  const fn =
    "fn" in operator ? operator.fn : "key" in operator && operator.kind !== "lookup" ? operator.key : undefined;
  const record = shownTo(fn, given);
  const [key, value] = partsOf(record);
  switch (operator.kind) {
    case "range":
      return NUMBER;
    case "map":
    case "tolerantMap":
      return resultOf(operator.fn, record);
    case "mapAsync":
      // An answer may have been kept by an earlier run.
      return doubted(operator.batch ? elementOf(resultOf(operator.fn, listOf(record))) : resultOf(operator.fn, record));
    case "flatMap":
      return elementOf(resultOf(operator.fn, record));
    case "mapPartitions": {
      const args = [listOf(record), NUMBER];
      return elementOf(resultOf(operator.fn, ...(operator.form === "index first" ? args.reverse() : args)));
    }
    case "keyBy":
      return tupleOf(resultOf(operator.fn, record), record);
    case "thenBy":
      return tupleOf(tupleOf(key, resultOf(operator.fn, value)), value);
    case "mapValues":
      return tupleOf(key, resultOf(operator.fn, value));
    case "flatMapValues":
      return tupleOf(key, elementOf(resultOf(operator.fn, value)));
    case "eachGroup":
      return elementOf(resultOf(operator.fn, fieldOf(key, "0"), listOf(value)));
    case "keys":
      return key;
    case "values":
      return value;
    case "glom":
      return listOf(record);
    case "zipWithIndex":
      return tupleOf(record, NUMBER);
    case "cartesian":
      return tupleOf(record, other);
    case "union":
    case "intersection":
      return inputs.reduce(unite, MISSING);
    case "group":
      return operator.key ? tupleOf(resultOf(operator.key, record), listOf(record)) : tupleOf(key, listOf(value));
    case "cogroup":
      return tupleOf(unite(key, fieldOf(other, "0")), tupleOf(listOf(value), listOf(fieldOf(other, "1"))));
    case "join":
    case "broadcastJoin":
      return joined(operator.type, record, other);
    case "combine":
      return tupleOf(key, operator.results ? summaryOf(operator.results, value) : totalOf(operator, value));
    case "filter":
    case "sample":
    case "sort":
    case "distinct":
    case "subtract":
    case "coalesce":
    case "repartition":
    case "partitionBy":
    case "memoize":
      return record;
    default:
      return UNTYPED;
  }
}

function isSmall(typing: Typing): boolean {
  let parts = 0;
  const visit = (part: Typing, depth: number): boolean => {
    if (++parts > MOST_PARTS || depth > MOST_DEPTH) return false;
    const inner = "fields" in part ? [...part.fields.values()] : part.kind === "tuple" ? part.elements : [];
    const held = part.kind === "list" ? [part.element] : part.kind === "map" ? [part.key, part.value] : inner;
    return held.every((each) => visit(each, depth + 1));
  };
  return visit(typing, 0);
}

/** Of any operator but a `read`, whose format is asked. */
export function typingAfter(operator: Logical, inputs: readonly Typing[]): Typing {
  const typing = derived(operator, inputs);
  return isSmall(typing) ? typing : UNTYPED;
}
