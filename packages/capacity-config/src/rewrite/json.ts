import { type Node, parseTree } from "jsonc-parser";
import { PREFIX } from "../property.js";
import { addAfter, type Changes, changeEntries, type Entry, neighbours } from "./entries.js";
import { Patch, type Span } from "./patch.js";

interface JsonEntry extends Entry {
  /** Absent where scheduler-conf leaves the value out. */
  readonly content: Node | undefined;
  /** The entry as it would be written with another name and value. */
  like(name: string, value: string): string;
}

const json = (text: string) => JSON.stringify(text);
const pair = (name: string, value: string) => `${json(name)}: ${json(value)}`;
const spanOf = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });
const textOf = (node: Node | undefined) => String(node?.value ?? "");
const itemsOf = (node: Node): Node[] => (node.type === "array" ? (node.children ?? []) : [node]);
const member = (node: Node, name: string): Node | undefined =>
  node.type === "object"
    ? node.children?.findLast((pair) => textOf(pair.children?.[0]).toLowerCase() === name)
    : undefined;
const field = (node: Node, name: string) => member(node, name)?.children?.[1];
const settingsOf = (block: Node) => field(block, "properties") ?? field(block, "configurationproperties");

/** Rewrites EMR's classifications or a scheduler-conf reply. The text has been read, so it has one of those shapes. */
export function rewriteJson(text: string, changes: Changes): string {
  const patch = new Patch(text);
  const root = parseTree(text);
  if (!root) return text;
  const reply = field(root, "property");
  if (reply?.type === "object")
    return rewriteJson(
      copy(patch, { ...root, offset: 0, length: text.length }, [[reply, `[${copy(patch, reply, [])}]`]]),
      changes,
    );
  if (reply) rewriteReply(patch, reply, changes);
  else rewriteClassifications(patch, field(root, "configurations") ?? root, changes);
  return patch.toString();
}

/** The text of a node with some of its parts replaced. */
function copy({ text }: Patch, node: Node, parts: readonly (readonly [Node | undefined, string])[]): string {
  const patch = new Patch(text.slice(node.offset, node.offset + node.length));
  for (const [part, replacement] of parts) {
    if (part) patch.replace(spanOf({ ...part, offset: part.offset - node.offset }), replacement);
  }
  return patch.toString();
}

/** Applies the changes to the members of one list or object. */
function edit(patch: Patch, entries: JsonEntry[], changes: Changes, unplaced: (name: string, value: string) => void) {
  const missing = changeEntries(entries, changes, (entry, value) => {
    if (entry.content) patch.replace(spanOf(entry.content), json(value));
    else patch.replace(entry, entry.like(entry.name, value));
  });
  const neighbourOf = neighbours(entries);
  for (const [name, value] of missing) {
    const neighbour = neighbourOf(name);
    if (neighbour) addAfter(neighbour, neighbour.like(name, value));
    else unplaced(name, value);
  }
  patch.editItems(entries, { commas: true });
}

function rewriteReply(patch: Patch, list: Node, changes: Changes): void {
  const fresh = (name: string, value: string) => JSON.stringify({ name, value });
  const entries = itemsOf(list).map((item): JsonEntry => {
    const [label, content] = [field(item, "name"), field(item, "value")];
    const plain = content && item.children?.length === 2;
    const like = (name: string, value: string) =>
      plain
        ? copy(patch, item, [
            [label, json(name)],
            [content, json(value)],
          ])
        : fresh(name, value);
    return { ...spanOf(item), name: textOf(label), value: textOf(content), content, like };
  });
  const first: string[] = [];
  edit(patch, entries, changes, (name, value) => first.push(fresh(name, value)));
  if (first.length > 0) patch.insert(list.offset + 1, first.join(","));
}

function rewriteClassifications(patch: Patch, list: Node, changes: Changes): void {
  const blocks = itemsOf(list);
  const classified = (wanted: string) =>
    blocks.filter((block) => textOf(field(block, "classification")).trim().toLowerCase() === wanted);
  const [queues, site] = [classified("capacity-scheduler"), classified("yarn-site")];
  const layers = [...site, ...queues].map((block) => {
    const settings = settingsOf(block);
    const entries = (settings?.children ?? []).map((property): JsonEntry => {
      const [label, content] = property.children ?? [];
      const like = (name: string, value: string) =>
        copy(patch, property, [
          [label, json(name)],
          [content, json(value)],
        ]);
      return { ...spanOf(property), name: textOf(label), value: textOf(content), content, like };
    });
    return { block, settings, entries };
  });

  // Each property is set in one block of the classification that it belongs to, and leaves the others.
  const lastIn = new Map(layers.flatMap(({ block, entries }) => entries.map(({ name }) => [name, block] as const)));
  const homeOf = (name: string) => {
    const own = name.startsWith(PREFIX) ? queues : site;
    return own.find((block) => block === lastIn.get(name)) ?? own.at(-1);
  };
  for (const { block, settings, entries } of layers) {
    const first: string[] = [];
    const own = new Map([...changes].map(([name, value]) => [name, homeOf(name) === block ? value : ""]));
    edit(patch, entries, own, (name, value) => first.push(pair(name, value)));
    if (settings && first.length > 0) patch.insert(settings.offset + 1, first.join(", "));
  }

  const homeless = [...changes].filter(([name, value]) => value !== "" && !homeOf(name));
  const block = queues.at(-1);
  if (homeless.length === 0 || !block) return;
  const added = siteBlock(patch, block, homeless);
  if (list.type === "array") {
    const items = blocks.map((each) => ({ ...spanOf(each), added: each === block ? [added] : [] }));
    patch.editItems(items, { commas: true });
  } else {
    patch.insert(list.offset, "[");
    patch.insert(spanOf(list).end, `, ${added}]`);
  }
}

/** A new yarn-site classification, spelt and laid out like `model`. */
function siteBlock(patch: Patch, model: Node, settings: readonly (readonly [string, string])[]): string {
  const object = (like: Node | undefined, members: readonly string[]) => {
    const [inner, outer] = [like?.children?.[0]?.offset ?? 0, like ? spanOf(like).end - 1 : 0].map((at) =>
      patch.spaceBefore(at),
    );
    return `{${members.map((each) => inner + each).join(",")}${outer}}`;
  };
  const keyOf = (value: Node | undefined) => textOf(value?.parent?.children?.[0]);
  const properties = object(
    settingsOf(model),
    settings.map(([name, value]) => pair(name, value)),
  );
  return object(model, [
    pair(keyOf(field(model, "classification")), "yarn-site"),
    `${json(keyOf(settingsOf(model)))}: ${properties}`,
  ]);
}
