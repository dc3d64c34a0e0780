// What kinds of key a dataset has, so that a join of strings with numbers fails rather than matching nothing.
import { HeddleError } from "@heddle/base";
import { Decimal } from "@heddle/storage";
import { KeyWriter } from "./key-writer.js";

/** A key without its content, such as `["", 0]`. Null says nothing of a kind, and fits any. */
export type KeyKind = unknown;

/** Keys of more kinds than this are taken to fit any. */
const MOST_KINDS = 16;
const MOST_ELEMENTS = 16;
const BLANKS = { null: null, string: "", number: 0, boolean: false, date: new Date(0), bytes: new Uint8Array() };

type Fields = Record<string, unknown>;

function typeOf(key: unknown): keyof typeof BLANKS | "array" | "object" {
  if (typeof key === "string") return "string";
  if (typeof key === "number" || typeof key === "bigint") return "number";
  if (Array.isArray(key)) return "array";
  if (key === null || key === undefined) return "null";
  if (typeof key === "boolean") return "boolean";
  if (key instanceof Decimal) return "number";
  return key instanceof Date ? "date" : key instanceof Uint8Array ? "bytes" : "object";
}

function kindOf(key: unknown): KeyKind {
  const type = typeOf(key);
  if (type === "array") return Array.from((key as unknown[]).slice(0, MOST_ELEMENTS), kindOf);
  if (type !== "object") return BLANKS[type];
  return Object.fromEntries(Object.entries(key as Fields).map(([name, field]) => [name, kindOf(field)]));
}

/** Whether `kind` says all that the key's own would. It runs for every key, and allocates nothing. */
function covers(kind: KeyKind, key: unknown): boolean {
  const type = typeOf(key);
  if (type !== typeOf(kind)) return type === "null";
  if (Array.isArray(key)) {
    for (let i = Math.min(key.length, MOST_ELEMENTS); i-- > 0; ) if (!covers((kind as Fields)[i], key[i])) return false;
  } else if (type === "object") {
    for (const name in key as Fields) if (!covers((kind as Fields)[name], (key as Fields)[name])) return false;
  }
  return true;
}

/** Lengths may differ, and so may some fields, since lists and records differ so in their data. */
function fits(a: KeyKind, b: KeyKind): boolean {
  const [type, other] = [typeOf(a), typeOf(b)];
  if (type !== other) return type === "null" || other === "null";
  if (type !== "array" && type !== "object") return true;
  const [ours, theirs] = [Object.keys(a as Fields), Object.keys(b as Fields)];
  const shared = ours.filter((name) => Object.hasOwn(b as Fields, name));
  if (shared.length === 0) return ours.length === 0 || theirs.length === 0;
  return shared.every((name) => fits((a as Fields)[name], (b as Fields)[name]));
}

function nameOf(kind: KeyKind): string {
  if (Array.isArray(kind)) return `[${kind.map(nameOf).join(", ")}]`;
  if (typeOf(kind) !== "object") return typeOf(kind);
  const fields = Object.entries(kind as Fields).map(([name, field]) => `${name}: ${nameOf(field)}`);
  return `{ ${fields.join(", ")} }`;
}

/** Adds a key's kind to `kinds`, in place of those that say less. Returns whether that changed them. */
export function noteKey(kinds: KeyKind[], key: unknown): boolean {
  if (key === null) return false;
  for (let i = 0; i < kinds.length; i++) if (kinds[i] === null || covers(kinds[i], key)) return false;
  // Refuses what is no key, such as one that holds itself.
  new KeyWriter().append(key);
  const kind = kindOf(key);
  const all = [...kinds.filter((known) => !covers(kind, known)), kind];
  kinds.splice(0, kinds.length, ...(all.length > MOST_KINDS ? [null] : all));
  return true;
}

export function joinKinds(a: readonly KeyKind[], b: readonly KeyKind[]): KeyKind[] {
  if (b.includes(null)) return [null];
  const kinds = [...a];
  for (const kind of b) noteKey(kinds, kind);
  return kinds;
}

/** A side without keys, or with nulls alone, is no sign of a mistake. */
export const canMatch = (left: readonly KeyKind[], right: readonly KeyKind[]): boolean =>
  left.length === 0 || right.length === 0 || left.some((a) => right.some((b) => fits(a, b)));

export function requireCommonKind(name: string, left: readonly KeyKind[], right: readonly KeyKind[]): void {
  if (canMatch(left, right)) return;
  const [ours, theirs] = [left, right].map((kinds) => kinds.map(nameOf).join(" or ").slice(0, 300));
  throw new HeddleError(
    "KEY_KINDS_DIFFER",
    `No key can match in ${name}(): this dataset's are of the kind ${ours}, and the other's of the kind ${theirs}. ` +
      "Convert those of one side, as with Number(), String() or new Date().",
  );
}
