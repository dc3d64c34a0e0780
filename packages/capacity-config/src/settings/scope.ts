import { nearest, quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import type { DiagnosticCode } from "../diagnostics/codes.js";
import type { Place } from "../diagnostics/diagnostic.js";
import type { Report } from "../diagnostics/report.js";
import { type Property, placeOf } from "../property.js";
import { javaFloat } from "../vectors/numbers.js";

/** Properties by the dotted parts of their names. Each level is sorted out only when it is first looked into. */
class Branch {
  property: Property | undefined;
  #unsorted: Property[] | undefined;
  #below: Map<string, Branch> | undefined;

  /** `offset` is where the names below it go on. */
  constructor(
    private readonly offset: number,
    unsorted?: Property[],
  ) {
    this.#unsorted = unsorted;
  }

  get below(): ReadonlyMap<string, Branch> | undefined {
    if (!this.#unsorted) return this.#below;
    this.#below = new Map();
    for (const property of this.#unsorted) {
      const dot = property.name.indexOf(".", this.offset);
      const part = property.name.slice(this.offset, dot < 0 ? undefined : dot);
      const known = this.#below.get(part);
      const next = known ?? new Branch(this.offset + part.length + 1);
      if (!known) this.#below.set(part, next);
      if (dot < 0) next.property = property;
      else if (!next.#unsorted?.push(property)) next.#unsorted = [property];
    }
    this.#unsorted = undefined;
    return this.#below;
  }
}

function descend(branch: Branch | undefined, key: string): Branch | undefined {
  const dot = key.indexOf(".");
  if (dot < 0) return branch?.below?.get(key);
  const next = branch?.below?.get(key.slice(0, dot));
  return next && descend(next, key.slice(dot + 1));
}

/**
 * The properties under one prefix, read with Hadoop's rules for numbers and booleans. A bad value is reported and
 * reads as unset, so that one pass finds every fault.
 */
export class Scope {
  private constructor(
    readonly prefix: string,
    /** The first that has a key wins. Later ones are a dynamic queue's templates. */
    private readonly branches: readonly Branch[],
    readonly report: Report,
    /** Where to point when a property that ought to be here is not. */
    private readonly anchor: Place,
  ) {}

  static of(properties: Iterable<Property>, report: Report, file?: string): Scope {
    return new Scope("", [new Branch(0, [...properties])], report, { file });
  }

  at(key: string, anchor = this.anchor): Scope {
    const branches = this.branches.map((branch) => descend(branch, key)).filter((branch) => branch !== undefined);
    return new Scope(`${this.prefix}${key}.`, branches, this.report, anchor);
  }

  /** This scope, with `defaults` answering for the keys that it lacks. */
  over(defaults: readonly Scope[]): Scope {
    return new Scope(
      this.prefix,
      [this, ...defaults].flatMap((scope) => scope.branches),
      this.report,
      this.anchor,
    );
  }

  reportingTo(report: Report): Scope {
    return new Scope(this.prefix, this.branches, report, this.anchor);
  }

  /** The next parts of the names under this prefix. */
  parts(): string[] {
    if (this.branches.length === 0) return [];
    return [...new Set(this.branches.flatMap((branch) => [...(branch.below?.keys() ?? [])]))];
  }

  /** Every key under this prefix. */
  keys(): string[] {
    const keys = new Set<string>();
    const collect = (branch: Branch, prefix: string) => {
      for (const [part, next] of branch.below ?? []) {
        if (next.property) keys.add(prefix + part);
        collect(next, `${prefix}${part}.`);
      }
    };
    for (const branch of this.branches) collect(branch, "");
    return [...keys];
  }

  property(key: string): Property | undefined {
    for (const branch of this.branches) {
      const property = descend(branch, key)?.property;
      if (property) return property;
    }
    return undefined;
  }

  place(key: string): Place {
    const property = this.property(key);
    return property ? placeOf(property) : { ...this.anchor, property: this.prefix + key };
  }

  flag(code: DiagnosticCode, key: string, message: string, remedy: string): void {
    this.report.add(code, this.place(key), message, remedy);
  }

  text(key: string): string | undefined {
    return this.property(key)?.value;
  }

  /** A comma list, trimmed and without its blank items. */
  list(key: string): string[] | undefined {
    return this.text(key)?.split(",").map(javaTrim).filter(Boolean);
  }

  float(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    const value = javaFloat(text);
    if (value === undefined) {
      this.flag(
        "INVALID_NUMBER",
        key,
        `${quote(text)} is not a number.`,
        "Write a plain number such as 0.5, with no unit.",
      );
    }
    return value;
  }

  integer(key: string, bits: 32 | 64 = 32): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    const [, sign, digits] = /^([+-]?)(\d+|0x[\da-f]+)$/i.exec(javaTrim(text)) ?? [];
    const value = sign === "-" ? -Number(digits) : Number(digits);
    if (value >= -(2 ** (bits - 1)) && value <= 2 ** (bits - 1) - 1) return value;
    const message = `${quote(text)} is ${digits ? "too large" : "not a whole number"}.`;
    this.flag("INVALID_NUMBER", key, message, `Write digits alone, within ${bits} bits, with no point or unit.`);
    return undefined;
  }

  boolean(key: string, fallback: boolean): boolean {
    const text = this.text(key);
    if (text === undefined) return fallback;
    const word = javaTrim(text).toLowerCase();
    if (word === "true" || word === "false") return word === "true";
    this.flag("INVALID_BOOLEAN", key, `Hadoop takes ${quote(text)} as unset.`, "Write true or false.");
    return fallback;
  }

  /** One of several names. `normalise` gives what Hadoop compares, where that is not the exact text. */
  choice<T>(
    key: string,
    choices: Readonly<Record<string, T>>,
    code: DiagnosticCode = "INVALID_VALUE",
    normalise: (text: string) => string = javaTrim,
  ): T | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (Object.hasOwn(choices, normalise(text))) return choices[normalise(text)];
    const names = Object.keys(choices);
    const meant = names.find((name) => name.endsWith(`.${text.trim()}`)) ?? nearest(text.trim(), names);
    const cause = meant === normalise(text.trim()) ? ": Hadoop keeps the white space around it" : "";
    const remedy = meant ? `Write ${quote(meant)}.` : `Write one of ${names.join(", ")}.`;
    this.flag(code, key, `${quote(text)} is not a valid ${key}${cause}.`, remedy);
    return undefined;
  }
}
