// One comparison of a column, as a function for Heddle and as SQL for delta-rs.
import { Decimal } from "../../packages/datasets/dist/index.js";
import { microsOf } from "./wire.js";

const SQL_TYPES = { int8: "TINYINT", int16: "SMALLINT", int32: "INT", int64: "BIGINT", string: "VARCHAR" };

function literal(value, type) {
  if (type === "timestamp") return `arrow_cast(${microsOf(value)}, 'Timestamp(Microsecond, Some("UTC"))')`;
  if (type === "timestamp_ntz") return `arrow_cast(${microsOf(value)}, 'Timestamp(Microsecond, None)')`;
  const text = type === "date" ? value.toJSON().slice(0, 10) : String(value);
  return `CAST('${text.replaceAll("'", "''")}' AS ${SQL_TYPES[type] ?? type})`;
}

export const sqlEquals = (name, type, value) =>
  value === null ? `${name} IS NULL` : `${name} = ${literal(value, type)}`;

/** As SQL orders values: strings by their bytes, and times and decimals by all their digits. */
function compare(a, b) {
  if (typeof a === "string") return Buffer.compare(Buffer.from(a), Buffer.from(b));
  const exact = (value) =>
    value instanceof Date ? microsOf(value) : value instanceof Decimal ? BigInt(value.digits.replace(".", "")) : value;
  return exact(a) < exact(b) ? -1 : exact(a) > exact(b) ? 1 : 0;
}

const SIGNS = { "<": [-1], "<=": [-1, 0], "=": [0], ">=": [0, 1], ">": [1], "<>": [-1, 1] };

/** `where`, and what it should keep. */
export function sqlFilter(random, name, type, bound) {
  const isFloating = type === "float" || type === "double";
  // Engines differ on NaN, and on whether the two zeros are equal.
  if (bound === null || (isFloating && !bound)) {
    const isNull = random.pick([true, false]);
    return { where: `${name} IS ${isNull ? "" : "NOT "}NULL`, keeps: (row) => (row[name] === null) === isNull };
  }
  const [sign, outcomes] = random.pick(Object.entries(SIGNS));
  return {
    where: `${name} ${sign} ${literal(bound, type)}${isFloating ? ` AND NOT isnan(${name})` : ""}`,
    keeps: (row) => row[name] !== null && !Number.isNaN(row[name]) && outcomes.includes(compare(row[name], bound)),
  };
}

/** It must keep in a job just what it keeps of an array, with all of JavaScript's coercions. */
export const functionFilter = (random, name, bound) =>
  random.pick([
    (row) => row[name] < bound,
    (row) => row[name] <= bound,
    (row) => row[name] > bound,
    (row) => row[name] >= bound,
    (row) => !(row[name] <= bound),
    (row) => row[name] !== null && row[name] >= bound && row[name] <= bound,
    (row) => row[name] === null || row[name] > bound,
    (row) => row[name] !== null,
    // No two objects are identical, once one of them has been read from a file.
    ...(typeof bound === "object" ? [] : [(row) => row[name] === bound, (row) => row[name] !== bound]),
  ]);
