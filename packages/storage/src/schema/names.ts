// Which of a file's columns is which field of a schema.
import { HeddleError, nearest, oneLine, quote } from "@heddle/base";
import type { Field } from "./types.js";

const SHOWN_NAMES = 30;

export const folded = (name: string): string => name.normalize().replace(/\s+/g, " ").trim().toLowerCase();

/**
 * For each field, its index among `names`, or -1. `written` is how the file has them, where some were renamed to be
 * unique. Names that the schema itself tells apart, such as `id` and `ID`, are not confused.
 */
export function matchColumns(
  fields: readonly Field[],
  names: readonly string[],
  path: string,
  written = names,
): number[] {
  const [claimed, exact] = [new Set(fields.map(({ name }) => name)), new Map(names.map((name, at) => [name, at]))];
  const unclaimed = new Map<string, number[]>();
  for (const [at, name] of names.entries()) {
    const key = folded(written[at] ?? name) || folded(name);
    if (!claimed.has(name)) unclaimed.set(key, [...(unclaimed.get(key) ?? []), at]);
  }
  return fields.map(({ name }) => {
    const matches = [exact.get(name) ?? [], unclaimed.get(folded(name)) ?? []].flat();
    if (matches.length <= 1) {
      unclaimed.delete(folded(name));
      return matches[0] ?? -1;
    }
    const rivals = matches.map((at) => quote(names[at]!)).join(" and ");
    const message = `${path} has the columns ${rivals}, and the schema's ${quote(name)} could be either. Name each of them in the schema, spelt just so.`;
    throw new HeddleError("AMBIGUOUS_COLUMN", message);
  });
}

/** `owner` is who lacks the column, and `names` what it has. */
export function columnNotFound(owner: string, name: string, names: Iterable<string>, advice = ""): HeddleError {
  const all = [...names];
  const meant = nearest(name, all);
  const shown = `${oneLine(all.slice(0, SHOWN_NAMES).join(", "))}${all.length > SHOWN_NAMES ? ", …" : ""}`;
  const guess = meant === undefined ? "" : `Did you mean ${quote(meant)}? `;
  return new HeddleError(
    "COLUMN_NOT_FOUND",
    `${owner} has no column ${quote(name)}. ${guess}${advice}Choose columns from: ${shown}.`,
  );
}

export const ownerOf = (paths: readonly string[]): string =>
  `${paths[0]}${paths.length > 1 ? ", like the other files," : ""}`;

/** A file may lack a column that others have, if that can be null. */
export function requireColumn({ name, type }: Field, path: string, names: Iterable<string>): void {
  if (type.required)
    throw columnNotFound(path, name, names, "Without the ! in its type, it would be null in this file. ");
}

const MOST_REMEMBERED = 1000;

/** Ticks off a schema's fields as they are found in an input, so that a misspelt one does not become a column of nulls. */
export class RollCall {
  readonly #absent = new Set<string>();
  readonly #present = new Set<string>();
  readonly #others = new Set<string>();

  /** How many different fields have been met, at any depth. */
  get count(): number {
    return this.#present.size;
  }

  /** Takes in one file, record or struct, which has `names`. `prefix` leads to a struct, as in `address.`. */
  hear(
    fields: readonly Field[],
    has: (field: Field, at: number) => boolean,
    names: Iterable<string>,
    prefix = "",
  ): void {
    for (const [at, field] of fields.entries()) {
      const name = prefix + field.name;
      if (this.#present.has(name)) continue;
      if (has(field, at)) {
        this.#present.add(name);
        this.#absent.delete(name);
      } else this.#absent.add(name);
    }
    if (this.#absent.size === 0) return;
    for (const name of names) if (this.#others.size < MOST_REMEMBERED) this.#others.add(prefix + name);
  }

  requireAll(paths: readonly string[]): void {
    for (const name of this.#absent) throw columnNotFound(ownerOf(paths), name, this.#others);
  }
}
