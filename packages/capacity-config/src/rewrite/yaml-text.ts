import { isDeepStrictEqual } from "node:util";
import { isAlias, isCollection, isMap, isNode, isPair, isScalar, isSeq, parseDocument, type YAMLMap } from "yaml";
import { print } from "../yaml/write.js";
import { addAfter } from "./entries.js";
import { type Item, Patch } from "./patch.js";

export type Value = string | Value[] | Block;
export type Block = Map<string, Value>;

/** Printed as the member of a list, so that it is quoted well enough to stand inside brackets. */
const inline = (value: Value): string => print([value], { flow: true }).trim().slice(1, -1).trim();

/** Changes as little of a YAML text as will make it say `wanted`. An alias stays for as long as it is still true. */
export function patchYaml(text: string, wanted: Block): string {
  const patch = new Patch(text);
  const anchors = new Map<string, Value>();
  const step = /:[ \t]*[\r\n]+( +)\S/.exec(text)?.[1]?.length ?? 2;
  const startOf = (node: unknown) => (isNode(node) ? node.range?.[0] : undefined) ?? 0;
  const pastColon = (key: unknown) => patch.past(/[ \t]*:/y, endOf(key));

  /** Without the comments and the line end that follow. */
  function endOf(node: unknown): number {
    if (isPair(node)) return Math.max(pastColon(node.key) ?? endOf(node.key), endOf(node.value));
    if (isCollection(node) && !node.flow) return endOf(node.items.at(-1));
    const [start = 0, end = 0] = (isNode(node) && node.range) || [];
    return start === end ? 0 : end - patch.spaceBefore(end).length;
  }

  function nameOf(key: unknown): string {
    const name = isAlias(key) ? String(anchors.get(key.source)) : isScalar(key) ? String(key.value) : "";
    if (isScalar(key) && key.anchor) anchors.set(key.anchor, name);
    return name;
  }

  /** Brings a node into line where it stands, or says that it has to be written anew. */
  function keep(node: unknown, value: Value, key?: unknown): boolean {
    if (isAlias(node)) return isDeepStrictEqual(anchors.get(node.source), value);
    if (isMap(node)) {
      if (!(value instanceof Map) || (node.items.length === 0 && value.size > 0)) return false;
      editMap(node, value);
    } else if (
      isSeq(node) &&
      value instanceof Map &&
      !node.flow &&
      node.items.every((item) => isScalar(item) && value.has(String(item.value)))
    ) {
      // A list of names becomes a map line by line, which keeps its comments.
      for (const item of node.items) {
        const [dash, name] = [text.lastIndexOf("-", startOf(item) - 1), nameOf(item)];
        const deeper = patch.indentOf(dash) === patch.indentOf(startOf(key)) ? " ".repeat(step) : "";
        patch.replace({ start: dash, end: endOf(item) }, `${deeper}${inline(name)}: ${inline(value.get(name) ?? "")}`);
      }
    } else if (isSeq(node)) {
      if (!Array.isArray(value) || value.length !== node.items.length) return false;
      for (const [index, item] of node.items.entries()) {
        const each = value[index] ?? "";
        if (!keep(item, each)) patch.replace({ start: startOf(item), end: endOf(item) }, inline(each));
      }
    } else {
      const written = isScalar(node) && !(node.type === "PLAIN" && node.value === "~") ? node.value : "";
      if ((written ?? "") !== value) return false;
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, value);
    return true;
  }

  function editMap(map: YAMLMap, block: Block): void {
    const items = new Map<string, Item>();
    for (const pair of map.items) {
      const [name, end] = [nameOf(pair.key), endOf(pair)];
      const value = block.get(name);
      items.set(name, { start: startOf(pair.key), end, removed: value === undefined });
      if (value === undefined || keep(pair.value, value, pair.key)) continue;
      const colon = pastColon(pair.key);
      const start =
        colon === undefined ? endOf(pair.key) : Math.min(end, patch.past(/[ \t]*(?=[^\s#])/y, colon) ?? colon);
      patch.replace({ start, end }, (colon === undefined ? ": " : start === colon ? " " : "") + inline(value));
    }
    const all = [...items.values()];
    // A queue's own fields come before its children.
    const neighbour = all[[...items.keys()].findIndex((name) => name.toLowerCase() === "queues") - 1] ?? all.at(-1);
    for (const [name, value] of block) {
      if (items.has(name) || !neighbour) continue;
      const lines = map.flow
        ? [`${inline(name)}: ${inline(value)}`]
        : print(new Map([[name, value]]), { indent: step })
            .trimEnd()
            .split("\n");
      addAfter(neighbour, lines.join(patch.eol + (patch.indentOf(neighbour.start) ?? "")));
    }
    patch.editItems(all, { commas: map.flow === true });
  }

  keep(parseDocument(text.replace(/\r(?!\n)/g, "\n"), { schema: "failsafe", uniqueKeys: false }).contents, wanted);
  return patch.toString();
}
