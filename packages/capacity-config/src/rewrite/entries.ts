// What Hadoop's forms have in common: each is a list of names with values.

import { javaTrim } from "@heddle/hadoop/properties";
import type { Item } from "./patch.js";

/** New values by full name. An empty one unsets. */
export type Changes = ReadonlyMap<string, string>;

/** A property as one file writes it. */
export interface Entry extends Item {
  readonly name: string;
  readonly value: string;
  readonly final?: boolean | undefined;
}

/**
 * Sets the entries that decide each property, and marks those to remove. Returns the changes that still need an entry.
 * An entry that repeats the deciding value changes with it, since the two would otherwise contradict each other.
 */
export function changeEntries<E extends Entry>(
  entries: readonly E[],
  changes: Changes,
  set: (entry: E, value: string) => void,
): [name: string, value: string][] {
  const byName = new Map([...changes.keys()].map((name): [string, E[]] => [name, []]));
  for (const entry of entries) byName.get(javaTrim(entry.name))?.push(entry);
  return [...changes].filter(([name, value]) => {
    const all = byName.get(name) ?? [];
    const live = all.filter((entry) => entry.value !== "");
    const deciding = live.find(({ final }) => final) ?? live.at(-1) ?? all.at(-1);
    for (const entry of all) {
      if (value === "") entry.removed = entry.value !== "";
      else if (entry.value === deciding?.value) set(entry, value);
    }
    return value !== "" && !deciding;
  });
}

/** Finds the entry that a new property goes after: the last of its own queue or, failing that, of the nearest name. */
export function neighbours<E extends Entry>(entries: readonly E[]): (name: string) => E | undefined {
  const prefixes = (name: string) => [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index)).reverse();
  const [under, directlyUnder] = [new Map<string, E>(), new Map<string, E>()];
  for (const entry of entries) {
    const all = prefixes(javaTrim(entry.name));
    directlyUnder.set(all[0] ?? "", entry);
    for (const prefix of all) under.set(prefix, entry);
  }
  return (name) =>
    prefixes(name)
      .filter((prefix) => prefix !== "yarn")
      .map((prefix) => directlyUnder.get(prefix) ?? under.get(prefix))
      .find(Boolean) ?? entries.at(-1);
}

export function addAfter(item: Item, member: string): void {
  item.added = [...(item.added ?? []), member];
}
