import { readAmbari } from "../files/ambari.js";
import type { Source } from "../property.js";
import { addAfter, type Changes, changeEntries, type Entry, neighbours } from "./entries.js";
import { Patch } from "./patch.js";

export function rewriteAmbari(source: Source, changes: Changes): string {
  const patch = new Patch(source.text);
  const starts = [0, ...Array.from(source.text.matchAll(/\r\n?|\n/g), (eol) => eol.index + eol[0].length)];
  const entries = readAmbari(source).map(({ name, value, line = 1 }): Entry & { readonly equals: string } => {
    const start = source.text.indexOf(name, starts[line - 1]);
    const end = patch.past(/[^\r\n]*/y, start) ?? start;
    const [equals = "="] = /^(?:\s+=\s?|=)/.exec(source.text.slice(start + name.length, end)) ?? [];
    return { name, value, start, end, equals };
  });
  const missing = changeEntries(entries, changes, ({ name, start, end, equals }, value) =>
    patch.replace({ start: start + name.length + equals.length, end }, value),
  );
  const neighbourOf = neighbours(entries);
  for (const [name, value] of missing) {
    const neighbour = neighbourOf(name);
    if (neighbour) addAfter(neighbour, name + neighbour.equals + value);
    else patch.insert(0, `${name}=${value}${patch.eol}`);
  }
  patch.editItems(entries);
  return patch.toString();
}
