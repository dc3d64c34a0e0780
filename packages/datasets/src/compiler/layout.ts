// Between vectors and values: the code that reads a row, and the code that writes one.
import { type Fields, isFields, type Numbers, type Picked, type Vector } from "@heddle/storage/internal";
import { isPrimitive } from "./captures.js";
import { type Emitter, Refusal } from "./emitter.js";
import { elementOf, fieldOf, type Wanted } from "./needs.js";
import { bytesOf, rangeOf } from "./operators.js";
import {
  alternativesOf,
  type Compound,
  choose,
  isCompound,
  isNumeric,
  type Known,
  known,
  type List,
  MISSING,
  mapChoice,
  NEVER,
  numericCode,
  objectsIn,
  simple,
  typeOf,
  type Value,
} from "./value.js";

type Absent = NonNullable<Picked["absent"]>;

/** The shape of a vector that compiled code fills. `source` is the code of the input's bytes or vector that it refers to. */
export type Layout =
  /** It is not filled, but picks from a column of the input. `copy` would hold the same. */
  | { readonly kind: "kept"; readonly column: string; readonly copy: Layout }
  | { readonly kind: Numbers["kind"] }
  | { readonly kind: "any" | "foreign" }
  | { readonly kind: "text" | "lists"; readonly source: string }
  | { readonly kind: "constant"; readonly value: unknown }
  | { readonly kind: Fields["kind"]; readonly names: readonly string[]; readonly fields: readonly Layout[] }
  | { readonly kind: "optional"; readonly absent: Absent; readonly inner: Layout };

/** The bytes of the strings that the code makes. */
export const BUILT = "texts.bytes.subarray(0, texts.size)";
const MAX_ENTRIES = 256;
const ABSENTS: Record<Absent, Known> = { null: known(null), undefined: known(undefined), missing: MISSING };

const absentOf = (value: unknown) => (Object.keys(ABSENTS) as Absent[]).find((name) => ABSENTS[name].value === value);

/** A test of such a string is made once for each entry, and not for each row. */
const isDictionary = (source: Vector) =>
  source.kind === "text" && source.isDictionary && source.starts.length <= MAX_ENTRIES;

/** All that code compiled for a vector takes for granted. Vectors of one shape share their code. */
export function shapeOf(vector: Vector): string {
  if (isFields(vector)) return `${vector.kind}${JSON.stringify(vector.names)}(${vector.fields.map(shapeOf)})`;
  if (vector.kind === "picked")
    return `${vector.absent ?? "present"}?${isDictionary(vector.source) ? "entry" : shapeOf(vector.source)}`;
  if (vector.kind === "lists") return `[${shapeOf(vector.source)}]`;
  if (vector.kind === "constant") return `=${vector.value === null ? null : typeof vector.value}`;
  return vector.kind === "values" && !vector.isPlain ? "foreign" : vector.kind;
}

/**
 * A row of a vector, which the code reaches by `path`. `align` turns the code of a column with this vector's rows into
 * that of one with the input's.
 */
export function load(out: Emitter, vector: Vector, path: string, row: string, align?: Align): Value {
  const value = loadAny(out, vector, path, row, align);
  const isTyped = value.kind === "text" || isNumeric(value.kind);
  if (align && isTyped && vector.kind !== "picked" && vector.kind !== "constant") out.columns.set(value, align(path));
  return value;
}

type Align = (column: string) => string;

function loadAny(out: Emitter, vector: Vector, path: string, row: string, align?: Align): Value {
  const cell = (array: string) => `${out.hoist(`${path}.${array}`)}[${row}]`;
  switch (vector.kind) {
    case "object":
    case "array":
      return out.compound(
        vector.kind,
        vector.names.map((name, at) => [name, load(out, vector.fields[at]!, `${path}.fields[${at}]`, row, align)]),
      );
    case "picked": {
      const through =
        align && !vector.absent ? (column: string) => align(`{ ...${path}, source: ${column} }`) : undefined;
      const present = load(out, vector.source, `${path}.source`, cell("rows"), through);
      if (isDictionary(vector.source)) out.entries.set(present, { dictionary: `${path}.source`, row: cell("rows") });
      return vector.absent ? choose(`(${cell("rows")} < 0)`, ABSENTS[vector.absent], present) : present;
    }
    case "lists": {
      const stored = { source: `${path}.source`, start: cell("starts"), end: cell("ends") };
      const at = (index: string) => {
        const element = out.repeatedly(() => load(out, vector.source, stored.source, `${stored.start} + ${index}`));
        out.elements.push(...objectsIn(element));
        return element;
      };
      return { kind: "list", length: `(${stored.end} - ${stored.start})`, at, stored };
    }
    case "text":
      return { kind: "text", bytes: out.hoist(`${path}.bytes`), start: cell("starts"), end: cell("ends") };
    case "constant": {
      const type = typeof vector.value;
      if (vector.value === null || type === "undefined") return known(vector.value);
      return simple(
        type === "number" || type === "boolean" || type === "string" ? type : "any",
        out.hoist(`${path}.value`),
      );
    }
    case "values":
      return simple(vector.isPlain ? "any" : "foreign", cell("values"));
    default:
      return simple(vector.kind, vector.kind === "boolean" ? `(${cell("values")} !== 0)` : cell("values"));
  }
}

/** What it takes to hold as much of a value as is wanted. Undefined for a value that never comes to be. */
export function layoutOf(value: Value, need: Wanted, columns?: Emitter["columns"]): Layout | undefined {
  if (value.kind === "choice") return widen(layoutOf(value.yes, need, columns), layoutOf(value.no, need, columns));
  if (value === NEVER) return undefined;
  if (need === undefined) return { kind: "constant", value: undefined };
  const column = columns?.get(value);
  if (column) return { kind: "kept", column, copy: layoutOf(value, need)! };
  if (value.kind === "known" && isPrimitive(value.value)) return { kind: "constant", value: value.value };
  if (isCompound(value)) {
    const wanted = (name: string) =>
      value.kind === "array" ? elementOf(need, Number(name), value.fields.size) : fieldOf(need, name);
    const names = [...value.fields.keys()].filter((name) => value.kind === "array" || wanted(name));
    const fields = names.map((name) => layoutOf(value.fields.get(name)!, wanted(name), columns));
    return fields.includes(undefined) ? undefined : { kind: value.kind, names, fields: fields as Layout[] };
  }
  if (value.kind === "list" && value.stored) return { kind: "lists", source: value.stored.source };
  const type = typeOf(value);
  if (type === "string") return { kind: "text", source: value.kind === "text" ? value.bytes : BUILT };
  return { kind: isNumeric(type) || type === "foreign" ? type : "any" };
}

/** As `layout`, for any value of the same type. */
export function general(layout: Layout): Layout {
  if (layout.kind !== "constant") return layout.kind === "kept" ? layout.copy : layout;
  const type = typeOf(known(layout.value));
  return type === "string" ? { kind: "text", source: BUILT } : { kind: isNumeric(type) ? type : "any" };
}

/** As `layout`, but that it picks nothing from the input. Where rows stay in their places, it may have whole columns. */
export function unpicked(layout: Layout, keepsRows: boolean): Layout {
  if ("fields" in layout) return { ...layout, fields: layout.fields.map((field) => unpicked(field, keepsRows)) };
  if (layout.kind === "optional") return { ...layout, inner: unpicked(layout.inner, keepsRows) };
  return layout.kind === "kept" && (!keepsRows || layout.column.startsWith("{")) ? layout.copy : layout;
}

/** A layout that holds what either does. */
export function widen(a: Layout | undefined, b: Layout | undefined): Layout | undefined {
  if (!a || !b) return a ?? b;
  if (a.kind === "constant" && b.kind === "constant" && Object.is(a.value, b.value)) return a;
  if (a.kind === "kept" && b.kind === "kept" && a.column === b.column) return a;
  const optional = (layout: Layout) =>
    layout.kind === "constant" ? absentOf(layout.value) : layout.kind === "optional" ? layout.absent : undefined;
  // A missing field is outermost, since no inner layout can hold one.
  const absent = [optional(a), optional(b)].includes("missing") ? "missing" : (optional(a) ?? optional(b));
  if (absent) {
    const inner = (layout: Layout) =>
      optional(layout) !== absent ? layout : layout.kind === "optional" ? layout.inner : undefined;
    return { kind: "optional", absent, inner: widen(inner(a), inner(b))! };
  }
  const [x, y] = [general(a), general(b)];
  if ("names" in x && "names" in y && x.kind === y.kind && JSON.stringify(x.names) === JSON.stringify(y.names))
    return { ...x, fields: x.fields.map((field, at) => widen(field, y.fields[at])!) };
  if (x.kind === "text" && y.kind === "text") return x.source === y.source ? x : { kind: "text", source: BUILT };
  if (x.kind === y.kind && !("names" in x) && (x.kind !== "lists" || x.source === (y as typeof x).source)) return x;
  return { kind: "any" };
}

function build(out: Emitter, value: Value): void {
  const bytes = bytesOf(value);
  if (value.kind === "joined") for (const part of value.parts) build(out, part);
  else if (value.kind === "text") out.line(`texts.range(${rangeOf(value)});`);
  else if (bytes) out.line(`texts.range(${out.constant(bytes)}, 0, ${bytes.length});`);
  else if (value.kind === "number" || value.kind === "bigint") out.line(`texts.number(${value.code});`);
  else out.line(`texts.string(${typeOf(value) === "string" ? out.real(value) : `"" + ${numericCode(value)}`});`);
}

/**
 * Writes a value into a row of the vector at `path`. With `writes`, a layout of nothing but fields, numbers and real
 * values is only evaluated, and the statements that change the row are left there.
 */
export function store(out: Emitter, layout: Layout, value: Value, path: string, row: string, writes?: string[]): void {
  const cell = (array: string) => `${out.hoist(`${path}.${array}`)}[${row}]`;
  const each = (write: (alternative: Value) => void) => out.each(value, write);
  switch (layout.kind) {
    case "constant":
    case "kept":
      return;
    case "object":
    case "array":
      for (const [at, name] of layout.names.entries()) {
        const field = mapChoice(
          out.narrow(value),
          (alternative) => (alternative as Partial<Compound>).fields?.get(name) ?? NEVER,
        );
        store(out, layout.fields[at]!, field, `${path}.fields[${at}]`, row, writes);
      }
      return;
    case "optional":
      each((alternative) => {
        const isAbsent = alternative.kind === "known" && alternative.value === ABSENTS[layout.absent].value;
        out.line(`${cell("rows")} = ${isAbsent ? -1 : row};`);
        if (!isAbsent) store(out, layout.inner, alternative, `${path}.source`, row);
      });
      return;
    case "text":
    case "lists":
      each((alternative) => {
        const isBuilt = layout.source === BUILT;
        const range = alternative.kind === "text" ? alternative : (alternative as List).stored;
        out.line(`${cell("starts")} = ${isBuilt ? "texts.size" : range?.start};`);
        if (isBuilt) build(out, alternative);
        out.line(`${cell("ends")} = ${isBuilt ? "texts.size" : range?.end};`);
      });
      return;
    default: {
      if (layout.kind === "any" && alternativesOf(value).includes(MISSING)) throw new Refusal();
      const kind = layout.kind === "any" || layout.kind === "foreign" ? "any" : "number";
      const codeOf = (alternative: Value) =>
        layout.kind === "any"
          ? out.real(alternative)
          : `${layout.kind === "boolean" ? "+" : ""}${numericCode(alternative)}`;
      if ("code" in value && value.code === cell("values")) return;
      const target = writes ? out.variable(kind) : cell("values");
      each((alternative) => out.line(`${target} = ${codeOf(alternative)};`));
      writes?.push(`${cell("values")} = ${target};`);
    }
  }
}

const NO_BYTES = Buffer.alloc(0);

/** A vector with room for some rows. It refers to no input yet. */
export function allocate(layout: Layout, rows: number): Vector {
  switch (layout.kind) {
    case "kept":
      return { kind: "constant", value: undefined };
    case "constant":
      return layout;
    case "object":
    case "array":
      return { ...layout, fields: layout.fields.map((field) => allocate(field, rows)) };
    case "optional":
      return {
        kind: "picked",
        rows: new Int32Array(rows),
        source: allocate(layout.inner, rows),
        absent: layout.absent,
      };
    case "text":
      return { kind: "text", bytes: NO_BYTES, starts: new Int32Array(rows), ends: new Int32Array(rows) };
    case "lists":
      return {
        kind: "lists",
        starts: new Int32Array(rows),
        ends: new Int32Array(rows),
        source: { kind: "constant", value: null },
      };
    case "any":
    case "foreign":
      return { kind: "values", values: new Array(rows).fill(undefined), isPlain: layout.kind === "any" };
    default:
      return { kind: layout.kind, values: new Float64Array(rows) };
  }
}

/** The code of a new vector that has the arrays of the one at `path`, and refers to its input. */
export function filled(layout: Layout, path: string): string {
  if ("names" in layout)
    return `{ ...${path}, fields: [${layout.fields.map((field, at) => filled(field, `${path}.fields[${at}]`))}] }`;
  if (layout.kind === "kept") return `kept(${layout.column})`;
  if (layout.kind === "optional") return `{ ...${path}, source: ${filled(layout.inner, `${path}.source`)} }`;
  if (!("source" in layout)) return `{ ...${path} }`;
  return `{ ...${path}, ${layout.kind === "text" ? "bytes" : "source"}: ${layout.source === BUILT ? "built" : layout.source} }`;
}
