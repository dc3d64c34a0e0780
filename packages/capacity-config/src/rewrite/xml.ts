import { type Disk, readXml, type XmlLayout } from "@heddle/hadoop/files";
import { javaTrim } from "@heddle/hadoop/properties";
import { escapeText } from "../files/write-xml.js";
import type { Source } from "../property.js";
import { addAfter, type Changes, changeEntries, type Entry, neighbours } from "./entries.js";
import { Patch, type Span } from "./patch.js";

export function rewriteXml(source: Source, changes: Changes, disk: Disk): string {
  const { text } = source;
  const patch = new Patch(text);
  const layout: XmlLayout = { elements: new Map(), end: 0 };
  const properties = readXml(source, disk, layout);

  // An included file stays as it is, so what it sets is overridden at the end of this one.
  const included = new Set<string>();
  for (const property of properties.filter(({ value }) => value !== "")) {
    if (layout.elements.has(property)) included.delete(javaTrim(property.name));
    else included.add(javaTrim(property.name));
  }
  const entries = [...layout.elements].map(([property, element]): Entry & typeof element => ({
    ...property,
    ...element,
  }));

  function element(name: string, value: string, like: Span | undefined): string {
    const model = like ? text.slice(like.start, like.end) : "";
    const [, inner = "", outer = ""] = /^<[^>]*>(\s*)<[\s\S]*>(\s*)<\/[^>]*>$/.exec(model) ?? [];
    const [before, after] = [inner, outer].map((space) => space.replace(/^\s*[\r\n]/, patch.eol));
    return `<property>${before}<name>${escapeText(name)}</name>${before}<value>${escapeText(value)}</value>${after}</property>`;
  }

  const finals = new Set(entries.filter(({ final, value }) => final && value).map(({ name }) => javaTrim(name)));
  const overridden = (name: string) => included.has(name) && !finals.has(name);
  const own = new Map([...changes].map(([name, value]) => [name, overridden(name) ? "" : value]));
  const missing = changeEntries(entries, own, (entry, value) => {
    const attribute = /^(<[^>]*?\svalue\s*=\s*)(?:"[^"]*"|'[^']*')/.exec(text.slice(entry.start, entry.end));
    const [whole = "", head = ""] = attribute ?? [];
    if (entry.content) patch.replace(entry.content, escapeText(value));
    else if (!attribute) patch.replace(entry, element(javaTrim(entry.name), value, entry));
    else
      patch.replace({ start: entry.start + head.length + 1, end: entry.start + whole.length - 1 }, escapeText(value));
  });

  const children = entries.filter(({ depth }) => depth === 1);
  const neighbourOf = neighbours(children);
  const atEnd = [...changes].filter(([name, value]) => overridden(name) && value !== "");
  for (const [name, value] of missing) {
    const neighbour = neighbourOf(name);
    if (neighbour) addAfter(neighbour, element(name, value, neighbour));
    else atEnd.push([name, value]);
  }
  patch.editItems(entries);
  const model = children.at(-1);
  const indent = model ? patch.indentOf(model.start) : "  ";
  const closing = patch.indentOf(layout.end);
  for (const [name, value] of atEnd) {
    const added = element(name, value, model);
    if (closing === undefined) patch.insert(layout.end, added);
    else patch.insert(layout.end - closing.length, (indent ?? "") + added + patch.eol);
  }
  return patch.toString();
}
