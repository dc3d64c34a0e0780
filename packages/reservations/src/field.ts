import { choices } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import { ReservationError, type ReservationErrorCode } from "./error.js";
import { LAST_TIME } from "./limits.js";

const spelling = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");

function shown(value: unknown): string {
  if (value === undefined || value === null) return "missing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

/**
 * A value from outside, with its path for messages. It reads Hadoop's loose notation, in which a number may be a
 * string and a list of one may be a bare object.
 */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly path: string,
    private readonly code: ReservationErrorCode,
  ) {}

  get absent(): boolean {
    return this.value === undefined || this.value === null;
  }

  fail(expected: string): never {
    throw new ReservationError(this.code, `${this.path} is ${shown(this.value)}, but must be ${expected}.`);
  }

  keys(): string[] {
    const { value } = this;
    return typeof value === "object" && value && !Array.isArray(value) ? Object.keys(value) : this.fail("an object");
  }

  /** Letter case and hyphens are ignored, since `vcores` for `vCores` would otherwise be read as an omitted 0. */
  get(key: string): Field {
    const keys = this.keys();
    const found = keys.includes(key) ? key : keys.find((other) => spelling(other) === spelling(key));
    const value: unknown = found === undefined ? undefined : Reflect.get(Object(this.value), found);
    return new Field(value, `${this.path}.${key}`, this.code);
  }

  /** Refuses other keys, so that a misspelt one is not taken for an omitted one. */
  only(...known: string[]): this {
    const stray = this.keys().find((key) => !known.some((name) => spelling(name) === spelling(key)));
    if (stray === undefined) return this;
    throw new ReservationError(this.code, `${this.path} has no field ${shown(stray)}. ${choices(stray, known)}`);
  }

  or(fallback: unknown): Field {
    return this.absent ? new Field(fallback, this.path, this.code) : this;
  }

  list(): Field[] {
    if (this.absent) return [];
    const items: unknown[] = Array.isArray(this.value) ? this.value : [this.value];
    return items.map((item, index) => new Field(item, `${this.path}[${index}]`, this.code));
  }

  text(): string {
    return typeof this.value === "string" ? this.value : this.fail("a string");
  }

  flag(): boolean {
    const word = String(this.value).toLowerCase();
    return word === "true" || (word !== "false" && this.fail("true or false"));
  }

  oneOf<const Choice extends string>(choices: readonly Choice[]): Choice {
    const word = typeof this.value === "string" ? spelling(this.value) : undefined;
    return choices.find((choice) => spelling(choice) === word) ?? this.fail(`one of ${choices.join(", ")}`);
  }

  private get number(): number {
    if (typeof this.value === "number") return this.value;
    return typeof this.value === "string" && /^\s*[-+]?\d+(\.\d+)?\s*$/.test(this.value) ? Number(this.value) : NaN;
  }

  integer(minimum = Number.MIN_SAFE_INTEGER, maximum = Number.MAX_SAFE_INTEGER): number {
    const { number } = this;
    if (Number.isInteger(number) && number >= minimum && number <= maximum) return number;
    if (number > maximum) this.fail(`at most ${maximum}`);
    return this.fail(number < minimum ? `at least ${minimum}` : "a whole number");
  }

  percent(): number {
    return this.number >= 0 && this.number < Infinity ? this.number : this.fail("a percentage, such as 25");
  }

  time(): number {
    const { number } = this;
    return Number.isInteger(number) && number >= 0 && number <= LAST_TIME
      ? number
      : this.fail("a time in whole milliseconds since 1970");
  }

  resource(): Resource {
    const others = this.keys().filter((kind) => !["memorymb", "vcores"].includes(spelling(kind)));
    return {
      "memory-mb": this.get("memory-mb").integer(0),
      vcores: this.get("vcores").integer(0),
      ...Object.fromEntries(others.map((kind) => [this.kind(kind), this.get(kind).integer(0)])),
    };
  }

  private kind(name: string): string {
    if (/^[a-z][\w./-]*$/i.test(name) && !(name in Object.prototype)) return name;
    throw new ReservationError(this.code, `${this.path} has ${shown(name)}, which cannot name a kind of resource.`);
  }
}
