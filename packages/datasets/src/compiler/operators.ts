// JavaScript's operators and properties, on values none of which is a choice.
import { isPrimitive } from "./captures.js";
import { type Emitter, Refusal } from "./emitter.js";
import { operate } from "./program.js";
import {
  booleanOf,
  isCompound,
  isNumeric,
  type Known,
  known,
  MISSING,
  mapChoice,
  not,
  numericCode,
  type Simple,
  simple,
  type Text,
  typeOf,
  type Value,
} from "./value.js";

const ORDERS = new Set(["<", "<=", ">", ">="]);
const EQUALITIES = new Set(["===", "!==", "==", "!="]);
const PRIMITIVES = new Set(["number", "bigint", "boolean", "string", "null", "undefined"]);
const MAX_UNROLLED_BYTES = 24;

const isKnownPrimitive = (value: Value): value is Known => value.kind === "known" && isPrimitive(value.value);
export const isNullish = (value: Value) =>
  value.kind === "known" && (value.value === null || value.value === undefined);
const isUnknown = (value: Value) => typeOf(value) === "any" || value.kind === "foreign";
export const rangeOf = ({ bytes, start, end }: Text) => `${bytes}, ${start}, ${end}`;

/** The UTF-8 of a string that is known, unless it has half a character. */
export const bytesOf = (value: Value | undefined): Buffer | undefined =>
  value?.kind === "known" && typeof value.value === "string" && !/\p{Cs}/u.test(value.value)
    ? Buffer.from(value.value)
    : undefined;

export function fold(out: Emitter, compute: () => unknown): Value {
  try {
    return known(compute());
  } catch {
    return out.fail();
  }
}

/** The test that some bytes are at `at`. */
export function holds(out: Emitter, text: Text, at: string, wanted: Buffer): string {
  if (wanted.length > MAX_UNROLLED_BYTES)
    return `compareBytes(${text.bytes}, ${at}, ${at} + ${wanted.length}, ${out.constant(wanted)}, 0, ${wanted.length}) === 0`;
  return Array.from(wanted, (byte, index) => `${text.bytes}[${at} + ${index}] === ${byte}`).join(" && ") || "true";
}

/** The test of `===`. */
export function same(out: Emitter, a: Value, b: Value): string {
  if (isKnownPrimitive(a) && isKnownPrimitive(b)) return String(a.value === b.value);
  if (a.kind === "known" && b.kind !== "known") return same(out, b, a);
  if (isNullish(b) && isUnknown(a) && "code" in a) return `(${a.code} === ${out.real(b)})`;
  const [first, second] = [typeOf(a), typeOf(b)];
  const hasPrimitive = PRIMITIVES.has(first) || PRIMITIVES.has(second);
  if (hasPrimitive && first !== second && !isUnknown(a) && !isUnknown(b)) return "false";
  if (first === second && hasPrimitive && isNumeric(first)) return `(${numericCode(a)} === ${numericCode(b)})`;
  const wanted = bytesOf(b);
  if (a.kind === "text" && wanted)
    return `(${a.end} - ${a.start} === ${wanted.length} && ${holds(out, a, a.start, wanted)})`;
  if (a.kind === "text" && b.kind === "text") return `(compareBytes(${rangeOf(a)}, ${rangeOf(b)}) === 0)`;
  const [left, right] = [out.real(a), out.real(b)];
  return out.compute("boolean", `${hasPrimitive ? left : `primitive(${left})`} === ${right}`).code;
}

export const isNull = (value: Value): string =>
  isUnknown(value) && "code" in value ? `(${value.code} == null)` : String(isNullish(value));

function equality(out: Emitter, operator: string, a: Value, b: Value): string {
  if (operator.startsWith("!")) return not(equality(out, operator.replace("!", "="), a, b));
  if (operator === "===" || (typeOf(a) === typeOf(b) && PRIMITIVES.has(typeOf(a)))) return same(out, a, b);
  if (isNullish(a) || isNullish(b)) return isNull(isNullish(b) ? a : b);
  return out.compute("boolean", `primitive(${out.real(a)}) == ${out.real(b)}`).code;
}

function order(out: Emitter, operator: string, a: Value, b: Value): string {
  if (isNumeric(typeOf(a)) && isNumeric(typeOf(b))) return `(${numericCode(a)} ${operator} ${numericCode(b)})`;
  // UTF-8 and UTF-16 order some characters differently, but agree wherever one of the two is ASCII.
  const [first, second] = [a, b].map((value) => {
    const bytes = bytesOf(value);
    return value.kind === "text"
      ? rangeOf(value)
      : bytes?.every((byte) => byte < 0x80) && `${out.constant(bytes)}, 0, ${bytes.length}`;
  });
  if (first && second && a.kind !== b.kind) return `(compareBytes(${first}, ${second}) ${operator} 0)`;
  return out.compute("boolean", `${out.real(a)} ${operator} ${out.real(b)}`).code;
}

/** The strings of some values, one after another. */
export function join(out: Emitter, values: readonly Value[]): Value {
  const parts = values.flatMap((value): readonly Value[] => {
    if (value.kind === "joined") return value.parts;
    if (isKnownPrimitive(value)) return value.value === "" ? [] : [known(String(value.value))];
    return [PRIMITIVES.has(typeOf(value)) ? value : out.compute("string", `\`\${${out.real(value)}}\``)];
  });
  if (parts.every(isKnownPrimitive)) return known(parts.map(({ value }) => value).join(""));
  return parts.length === 1 && typeOf(parts[0]!) === "string" ? parts[0]! : { kind: "joined", parts };
}

/** A test of one string from a dictionary, among values that are known, is made once for each of its entries. */
export function tabulated(out: Emitter, args: readonly Value[], test: (codes: string[]) => string): Value | undefined {
  const [text, ...others] = args.filter(({ kind }) => kind !== "known");
  const entry = text && others.length === 0 && out.entries.get(text);
  if (!entry) return undefined;
  const code = test(args.map((arg) => (arg === text ? "entry" : out.real(arg))));
  const table = out.hoist(`tabulate(${entry.dictionary}, (entry) => ${code})`);
  return out.compute("boolean", `${table}[${entry.row}] === 1 || (${table}[${entry.row}] === 2 && fail())`);
}

export function binary(out: Emitter, operator: string, a: Value, b: Value): Value {
  if (isKnownPrimitive(a) && isKnownPrimitive(b)) return fold(out, () => operate(operator, [a.value, b.value]));
  const isTest =
    (EQUALITIES.has(operator) || ORDERS.has(operator)) && [a, b].every((each) => typeOf(each) === "string");
  const looked = isTest && tabulated(out, [a, b], (codes) => codes.join(` ${operator} `));
  if (looked) return looked;
  if (EQUALITIES.has(operator)) return booleanOf(equality(out, operator, a, b));
  if (ORDERS.has(operator)) return booleanOf(order(out, operator, a, b));
  const types = [typeOf(a), typeOf(b)];
  if (operator === "+" && types.includes("string") && types.every((type) => PRIMITIVES.has(type)))
    return join(out, [a, b]);
  const [x, y] = [a, b].map((value) =>
    isNullish(value) ? out.real(value) : isNumeric(typeOf(value)) && numericCode(value),
  );
  if (types.every((type) => type === "bigint") && ["+", "-", "*", "/", "%"].includes(operator))
    return out.compute("bigint", `exact(${operator === "/" ? `(${x} - ${x} % ${y})` : x} ${operator} ${y})`);
  if (x && y && !types.includes("bigint") && !(operator === "+" && types.includes("date")))
    return out.compute("number", `${x} ${operator} ${y}`);
  // Unless it throws, arithmetic with a number or a string on either side gives a number.
  const isSum = operator === "+";
  const kind =
    types.includes("string") && isSum
      ? "string"
      : !isSum && types.some((type) => type === "number" || type === "string")
        ? "number"
        : "any";
  return out.compute(kind, `${out.real(a)} ${operator} ${out.real(b)}`);
}

export function toNumber(out: Emitter, value: Value, convert = "Number"): Value {
  if (isNumeric(typeOf(value)))
    return simple("number", typeOf(value) === "boolean" ? `(+${numericCode(value)})` : numericCode(value));
  if (value.kind !== "text") return out.compute("number", `${convert}(${out.real(value)})`);
  const number = out.compute("number", `${convert === "parseInt" ? "Math.trunc" : ""}(decimal(${rangeOf(value)}))`);
  out.line(`if (${number.code} !== ${number.code}) ${number.code} = ${convert}(${out.real(value)});`);
  return number;
}

export function unary(out: Emitter, operator: string, value: Value): Value {
  const type = typeOf(value);
  if (operator === "void") return known(undefined);
  if (operator === "!") return booleanOf(not(out.truth(value)));
  if (operator === "++" || operator === "--") {
    const name = out.compute(type === "number" ? type : "any", out.real(value)).code;
    return out.compute(type === "number" ? type : "any", `${operator}${name}`);
  }
  if (isKnownPrimitive(value)) return fold(out, () => operate(operator, [value.value]));
  if (operator === "typeof") {
    if (isUnknown(value) || value.kind === "function")
      return out.compute("string", `typeof ${"code" in value ? value.code : out.real(value)}`);
    return known(PRIMITIVES.has(type) ? type : "object");
  }
  if (type === "bigint" && operator === "-") return out.compute(type, `0 - ${numericCode(value)}`);
  if (type !== "string" && (!isNumeric(type) || type === "bigint"))
    return out.compute(operator === "+" ? "number" : "any", `${operator}${out.real(value)}`);
  return out.compute("number", `${operator}${(toNumber(out, value) as Simple).code}`);
}

export function get(out: Emitter, object: Value, key: Value): Value {
  if (isKnownPrimitive(key)) {
    const name = String(key.value);
    const index = /^(0|[1-9]\d{0,8})$/.test(name);
    if (object.kind === "known" && typeof Object(object.value)[name] !== "function")
      return fold(out, () => (object.value as never)[name]);
    if (name === "length") {
      if (object.kind === "array") return known(object.fields.size);
      if (object.kind === "list") return simple("number", object.length);
      if (object.kind === "text") {
        const units = `${out.hoist(`Decoder.of(${object.bytes})`)}.isAscii ? ${object.end} - ${object.start} : unitsIn(${rangeOf(object)})`;
        return out.compute("number", units);
      }
      if (typeOf(object) === "string") return out.compute("number", `${out.real(object)}.length`);
    }
    if (object.kind === "list" && index)
      return out.branch(
        `(${name} < ${object.length})`,
        () => object.at(name),
        () => known(undefined),
      );
    if (isCompound(object) && !(name in (object.kind === "array" ? Array : Object).prototype))
      return out.narrow(
        mapChoice(object.fields.get(name) ?? MISSING, (field) => (field === MISSING ? known(undefined) : field)),
      );
  }
  // A method that is taken from its object could be anything.
  const found = out.compute("any", `${out.real(object)}[${out.real(key)}]`);
  out.fail(`typeof ${found.code} === "function"`);
  return found;
}

export function set(out: Emitter, object: Value, key: Value, value: Value): Value {
  if (!isCompound(object) || !isKnownPrimitive(key)) throw new Refusal();
  const name = String(key.value);
  const old = object.fields.get(name);
  const next = out.assigned(object.made, value, old ?? MISSING);
  // Where a new field stands among the others must not depend on the record.
  const isAwkward = !old && (object.kind === "array" || next !== value || name === "then");
  if (isAwkward || name in Object.prototype || value.kind === "function") throw new Refusal();
  object.fields.set(name, next);
  return value;
}
