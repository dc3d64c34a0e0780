// Which stored types give a schema's values with no need to look at them.
import { HeddleError } from "@heddle/base";
import { isFloating, isNumeric, placesOf } from "../../schema/scalars.js";
import type { Spelling } from "../../schema/text-reader.js";
import { isScalar, nameOf, parseType, rangeOf, type Scalar, type Type } from "../../schema/types.js";
import { DIGITS_OF_A_NUMBER } from "../../values/decimal.js";
import type { ColumnType } from "./column-type.js";

const isInteger = ({ kind }: Scalar) => kind === "int32" || kind === "int64";
const isTime = (type: Scalar) => isInteger(type) && nameOf(type).startsWith("time");
const unitOf = (type: Scalar) => /\d/.exec(nameOf(type))?.[0];

function wholeDigitsOf(type: Scalar): number {
  return type.kind === "decimal" ? type.precision - type.scale : String(rangeOf(type)[1]).length;
}

/** Whether every value of `own` is one of `wanted`. */
function holds(wanted: Scalar, own: Scalar): boolean {
  if (nameOf(wanted) === nameOf(own) || (isTime(wanted) && isTime(own))) return true;
  if (wanted.kind === "timestamp")
    return own.kind === "date" || (own.kind === "timestamp" && own.digits <= wanted.digits);
  if (nameOf(wanted) === "string") return own.kind === "string";
  if (!isNumeric(wanted) || !isNumeric(own) || isTime(own)) return false;
  if (isFloating(own)) return wanted.kind === "double";
  if (wanted.kind === "double") return wholeDigitsOf(own) + placesOf(own) <= DIGITS_OF_A_NUMBER;
  if (wanted.kind === "decimal") return placesOf(own) <= wanted.scale && wholeDigitsOf(own) <= wholeDigitsOf(wanted);
  if (!isInteger(wanted) || !isInteger(own)) return false;
  const [[least, greatest], [ownLeast, ownGreatest]] = [rangeOf(wanted), rangeOf(own)];
  return least <= ownLeast && ownGreatest <= greatest;
}

/** Whether a column has the times on some clock, which the `timeZone` option makes instants. */
export const isLocal = (wanted: Type, { word = "" }: ColumnType, { timeZone }: Spelling): boolean =>
  timeZone !== undefined && wanted.kind === "timestamp" && !wanted.isZoneless && /^(?:date|timestamp_ntz)/.test(word);

function scalarTarget(wanted: Scalar, stored: ColumnType, place: Place): ColumnType | undefined {
  const own = stored.word === undefined ? undefined : (parseType(stored.word) as Scalar);
  if (own && isTime(own) && isTime(wanted) && unitOf(own) !== unitOf(wanted)) {
    const message = `${place.path} has the column ${place.name} as ${nameOf(own)}, which counts in another unit than the schema's ${nameOf(wanted)}. Give it that type.`;
    throw new HeddleError("SCHEMA_CONFLICT", message);
  }
  if (!own || !holds(wanted, own) || (wanted.kind === "string" && place.spelling.nulls)) return undefined;
  if (isLocal(wanted, stored, place.spelling)) return undefined;
  if (wanted.kind === "decimal") return { kind: "decimal", precision: wanted.precision, scale: wanted.scale };
  if (wanted.kind === "double") return { kind: "double", file: place.path };
  return isInteger(wanted) && !isTime(own) ? { kind: wanted.kind as "int32" | "int64" } : stored;
}

interface Place {
  readonly path: string;
  readonly name: string;
  readonly spelling: Spelling;
}

/** What to read a stored column as, so that all its values but null are of the `wanted` type. Undefined if they must be checked. */
export function targetOf(wanted: Type, stored: ColumnType, place: Place): ColumnType | undefined {
  if (stored.kind === "null") return stored;
  if (isScalar(wanted)) return scalarTarget(wanted, stored, place);
  const inner = (part: Type, own: ColumnType = { kind: "null" }) => {
    const target = targetOf(part, own, place);
    return part.required ? undefined : target;
  };
  if (wanted.kind === "list" && stored.kind === "list") {
    const element = inner(wanted.element, stored.element);
    return element && { kind: "list", element };
  }
  if (wanted.kind === "map" && stored.kind === "map") {
    const [key, value] = [targetOf(wanted.key, stored.key, place), inner(wanted.value, stored.value)];
    return key && value && { kind: "map", key, value };
  }
  if (wanted.kind !== "struct" || stored.kind !== "struct") return undefined;
  const own = new Map(stored.fields);
  const fields = wanted.fields.map(({ name, type }) => [name, inner(type, own.get(name))] as const);
  return fields.every((field): field is [string, ColumnType] => field[1] !== undefined)
    ? { kind: "struct", fields }
    : undefined;
}
