import { HeddleError, type Options } from "@heddle/base";

/** One option, as `connect()`, the environment and `heddle run` all take it. */
export interface Setting<Value = unknown> {
  /** Checks a value from code, or the text of a flag or a variable. `name` is how its user wrote the option. */
  read(given: unknown, name: string): Value;
  /** What follows `HEDDLE_` in the variable that gives its default. */
  readonly variable?: string;
  fromVariable?(text: string): unknown;
  readonly flag?: readonly [syntax: string, help: string];
  /** `earlier` is what the same flag has given so far. */
  fromFlag?(text: string, earlier: unknown): unknown;
}

/** A setting for every option of `T`, so that one which is added to the type cannot be forgotten. */
export type Schema<T> = { readonly [Name in keyof T]-?: Setting<T[Name]> | Schema<NonNullable<T[Name]>> };

export type AnySchema = { readonly [name: string]: Setting | AnySchema };

export const isSetting = (entry: Setting | AnySchema): entry is Setting => typeof entry.read === "function";

export const invalidOption = (message: string): HeddleError => new HeddleError("INVALID_OPTION", message);

export const text = (given: unknown): string => String(given);

export const whole = (least: number, most: number) => (given: unknown, name: string) => {
  const value = typeof given === "string" && !/^-?\d+$/.test(given.trim()) ? Number.NaN : Number(given);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalidOption(`${name} must be a whole number from ${least} to ${most}, not ${given}.`);
};

/** The names that a call may use. */
export function rulesOf<T>(schema: Schema<T>): Options<T> {
  const entries = Object.entries(schema as AnySchema);
  return Object.fromEntries(
    entries.map(([name, entry]) => [name, isSetting(entry) ? "any" : rulesOf(entry)]),
  ) as Options<T>;
}

/** Takes each option from the first layer that has it, or else from its variable, and checks it. */
export function resolve<T>(schema: Schema<T>, layers: readonly (T | undefined)[], prefix = ""): T {
  const entries = Object.entries(schema as AnySchema).map(([name, entry]) => {
    const given = layers.map((layer) => Object(layer)[name]).filter((value) => value !== undefined && value !== null);
    if (!isSetting(entry)) return [name, resolve(entry, given, `${prefix}${name}.`)];
    if (given.length > 0) return [name, entry.read(given[0], prefix + name)];
    const variable = entry.variable && process.env[`HEDDLE_${entry.variable}`];
    return [
      name,
      variable ? entry.read(entry.fromVariable?.(variable) ?? variable, `HEDDLE_${entry.variable}`) : undefined,
    ];
  });
  return Object.fromEntries(entries);
}
