import { quote } from "@heddle/base";
import { CapacityConfigError } from "../diagnostics/error.js";
import { isUnit, javaFloat, shortestFloat, toMebibytes } from "./numbers.js";

export interface CapacityEntry {
  /** Absolute memory is in MiB. Hadoop computes with `Math.fround` of this. */
  readonly value: number;
  readonly type: "percentage" | "weight" | "absolute";
}

/** What a queue asks for, by kind of resource. */
export type CapacityVector = Readonly<Record<string, CapacityEntry>>;

/** A capacity that is not yet tied to a cluster's kinds of resource. */
export interface Demand {
  readonly named: ReadonlyMap<string, CapacityEntry>;
  /** For every kind that is not named. */
  readonly others: CapacityEntry;
}

/** Something in a usable string that Hadoop reads otherwise than it looks. */
export interface Misreading {
  readonly code: "MISREAD_UNIT" | "IGNORED_ENTRY";
  readonly message: string;
  readonly remedy: string;
  readonly hasUnknownUnit?: boolean;
}

export type VectorReading =
  | { readonly demand: Demand; readonly misreadings: readonly Misreading[] }
  /** `throws` tells Hadoop's exceptions from the strings that it quietly reads as nothing. */
  | { readonly demand?: undefined; readonly cause: string; readonly throws: boolean };

export const CAPACITY_FORMS = "Write a percentage (50), a weight (3w) or a vector ([memory=4Gi,vcores=50%]).";

export const entryFor = (demand: Demand, kind: string): CapacityEntry => demand.named.get(kind) ?? demand.others;

const unusable = (cause: string, throws = false): VectorReading => ({ cause, throws });

/** The text between the brackets, if the string is bracketed. One line end may follow. */
export const bracketed = (text: string): string | undefined => /^\[([^\]]*)\](?:\r\n|[\n\r])?$/.exec(text)?.[1];

/** Why the inside of a vector is not `name=value` pairs. Hadoop's own pattern for this is exponential in V8. */
export function bracketFault(inside: string): string | undefined {
  const [stray] = /[^\w.,%/=-]/.exec(inside) ?? [];
  if (stray === ";") return "entries are separated by commas, not semicolons";
  if (stray === ":") return 'a name and its amount are joined by "=", not ":"';
  if (stray !== undefined) return `${quote(stray)} may not appear between the brackets`;
  const parts = inside.split("=");
  if (parts.length === 1) return "there is no NAME=AMOUNT between the brackets";
  const lacking = parts.some((part, index) => part.length < (index === 0 || index === parts.length - 1 ? 1 : 2));
  return lacking ? 'an "=" lacks its name or its amount' : undefined;
}

/** Hadoop's vector reader, in time linear in the text. */
export function readVector(written: string): VectorReading {
  const text = written.replaceAll(" ", "");
  const inside = bracketed(text);
  if (inside !== undefined) return readEntries(inside);
  const [, digits, suffix = ""] = /^([\d.]+)(.*)/.exec(text) ?? [];
  if (digits === undefined || (suffix !== "" && suffix !== "w")) return unusable(uniformFault(text, suffix));
  const value = javaFloat(digits);
  if (value === undefined) return unusable(`${quote(digits)} is not a number that Hadoop can hold`, true);
  const others = { value: shortestFloat(value), type: suffix ? "weight" : "percentage" } as const;
  return { demand: { named: new Map(), others }, misreadings: [] };
}

function uniformFault(text: string, suffix: string): string {
  if (text === "") return "it is empty";
  if (/\s/.test(text)) return "it holds a tab, a line break or another blank that is not a plain space";
  if (text.startsWith("[")) return text.includes("]") ? 'text follows the closing "]"' : 'the closing "]" is missing';
  if (text.includes("=")) return "a list of resources needs square brackets around it";
  if (/^[+-]/.test(text)) return "a capacity has no sign";
  if (suffix === "") return "it does not start with a number";
  if (suffix === "%") return 'a percentage is written without "%", except inside brackets';
  if (suffix === "W") return 'a weight ends in a lower-case "w"';
  if (suffix.startsWith(",")) return "the decimal mark is a point, not a comma";
  if (/^[kmgtp]i?b?$/i.test(suffix)) return "an absolute amount needs brackets and the name of a resource";
  return `${quote(suffix)} may not follow the number`;
}

function readEntries(inside: string): VectorReading {
  const fault = bracketFault(inside);
  if (fault) return unusable(fault);
  const named = new Map<string, CapacityEntry>();
  const misreadings: Misreading[] = [];
  const ignored = (message: string) =>
    misreadings.push({
      code: "IGNORED_ENTRY",
      message,
      remedy: "Write each resource once, as NAME=AMOUNT, with commas between.",
    });

  for (const entry of inside.split(",")) {
    const [name = "", amount = "", ...rest] = entry.split("=");
    const [, digits, suffix = ""] = /^([\d.]*)([^\d.]*)$/.exec(amount) ?? [];
    if (name === "" || amount === "" || digits === undefined) {
      if (entry !== "") ignored(`Hadoop skips ${quote(entry)}, which is not a name with a plain amount.`);
      continue;
    }
    const number = javaFloat(digits);
    if (number === undefined) return unusable(`${quote(amount)} is not a number that Hadoop can hold`, true);
    const value = shortestFloat(isUnit(suffix) ? toMebibytes(Math.fround(number), suffix) : number);
    if (!Number.isFinite(value)) return unusable(`${quote(amount)} is too large`, true);
    const kind = name === "memory" ? "memory-mb" : name;
    if (rest.length > 0) ignored(`Hadoop ignores what follows the second "=" in ${quote(entry)}.`);
    if (named.has(kind)) ignored(`${quote(name)} is given twice, and only the last counts.`);
    named.set(kind, { value, type: suffix === "%" ? "percentage" : suffix === "w" ? "weight" : "absolute" });
    const misreading = misreadUnit(kind, number, suffix, value);
    if (misreading) misreadings.push({ code: "MISREAD_UNIT", ...misreading });
  }
  return { demand: { named, others: { value: 0, type: "absolute" } }, misreadings };
}

function misreadUnit(kind: string, number: number, suffix: string, value: number) {
  if (["", "%", "w"].includes(suffix)) return undefined;
  const written = quote(number + suffix);
  if (kind !== "memory-mb") {
    return { message: `Hadoop reads ${written} of ${kind} as ${value}.`, remedy: "Write a plain count, with no unit." };
  }
  if (!isUnit(suffix) || suffix === "m") {
    const prefix = /^[kmgtp]/i.exec(suffix)?.[0].toUpperCase() ?? "G";
    const cause = suffix === "m" ? '"m" means a thousandth of a byte' : `it knows no unit ${quote(suffix)}`;
    return {
      message: `Hadoop reads ${written} as ${value} MiB, because ${cause}.`,
      remedy: `Write ${number}${prefix}i. The binary units are Ki, Mi, Gi, Ti and Pi.`,
      hasUnknownUnit: suffix !== "m",
    };
  }
  if (Number.isInteger(number) && (value > 0 || number === 0)) return undefined;
  return {
    message: `Hadoop reads ${written} as ${value} MiB, because it drops fractions.`,
    remedy: "Write a whole number of MiB.",
  };
}

/**
 * Reads a capacity string as Hadoop's vector reader does, and throws where that gives nothing usable.
 * `resources` names the cluster's kinds beside memory and vcores, which a plain `50` or `3w` also applies to.
 */
export function parseCapacity(
  text: string | null | undefined,
  { resources = [] }: { readonly resources?: readonly string[] } = {},
): CapacityVector {
  if (typeof text !== "string")
    throw new CapacityConfigError("INVALID_CAPACITY", `No capacity is set. ${CAPACITY_FORMS}`);
  const reading = readVector(text);
  if (!reading.demand) {
    throw new CapacityConfigError(
      "INVALID_CAPACITY",
      `${quote(text)} is not a capacity: ${reading.cause}. ${CAPACITY_FORMS}`,
    );
  }
  const { demand } = reading;
  const kinds = new Set(["memory-mb", "vcores", ...resources, ...demand.named.keys()]);
  return Object.fromEntries([...kinds].map((kind) => [kind, { ...entryFor(demand, kind) }]));
}

const SUFFIXES = { percentage: "%", weight: "w", absolute: "" } as const;

// Hadoop takes no exponent.
const plainDigits = (value: number): string =>
  value.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 });

/** Writes a vector as text that `parseCapacity` reads back. */
export function formatCapacity(vector: CapacityVector): string {
  const entries = Object.entries(vector);
  const faulty = entries.find(([kind, { value }]) => !/^[\w.%/-]+$/.test(kind) || !(value >= 0 && value < Infinity));
  if (faulty || entries.length === 0) {
    const cause = faulty
      ? `${quote(faulty[0])} needs a plain name and a finite amount of 0 or more`
      : "it names no resource";
    throw new CapacityConfigError("INVALID_CAPACITY", `This vector has no text: ${cause}.`);
  }
  const { "memory-mb": memory, vcores } = vector;
  const uniform = entries.length === 2 && memory?.type === vcores?.type && memory?.value === vcores?.value;
  if (uniform && memory && memory.type !== "absolute") {
    return plainDigits(memory.value) + (memory.type === "weight" ? "w" : "");
  }
  const pairs = entries.map(
    ([kind, { value, type }]) => `${kind === "memory-mb" ? "memory" : kind}=${plainDigits(value)}${SUFFIXES[type]}`,
  );
  return `[${pairs.join(",")}]`;
}
