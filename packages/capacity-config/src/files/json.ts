import { printParseErrorCode, visit } from "jsonc-parser";
import { BOUNDS } from "../bounds.js";
import { excerpt, type Property, type Source } from "../property.js";
import type { Node } from "./node.js";

/** Reads EMR's classifications or the reply of YARN's scheduler-conf route. */
export function readJson(source: Source): Property[] {
  const { file, report } = source;
  const unexpected = ({ line, column }: Node, expected: string): never =>
    report.stop(
      "UNEXPECTED_SHAPE",
      { file, line, column },
      `Expected ${expected} here.`,
      'Use EMR\'s [{"Classification": "capacity-scheduler", "Properties": {...}}] or YARN\'s {"property": [{"name", "value"}]}.',
    );
  const textOf = (node: Node) => (node.kind === "text" ? node.text : unexpected(node, "a string"));
  const itemsOf = (node: Node) => (node.kind === "list" ? node.items : [node]);

  const root = parseDocument(source);
  const reply = field(root, "property");
  if (reply) {
    return itemsOf(reply).map((item) => {
      const name = field(item, "name") ?? unexpected(item, 'an object with "name" and "value"');
      const value = field(item, "value");
      return { name: textOf(name), value: value ? textOf(value) : "", file, line: name.line };
    });
  }

  const blocks = itemsOf(field(root, "configurations") ?? root);
  const classified = (wanted: string) =>
    blocks.filter((block) => {
      const name = field(block, "classification") ?? unexpected(block, 'an object with "Classification" or "property"');
      return textOf(name).trim().toLowerCase() === wanted;
    });
  const queues = classified("capacity-scheduler");
  if (queues.length === 0) unexpected(root, 'the classification "capacity-scheduler"');
  return [...classified("yarn-site"), ...queues].flatMap((block) => {
    const settings = field(block, "properties") ?? field(block, "configurationproperties");
    if (settings?.kind !== "map") return unexpected(settings ?? block, 'an object under "Properties"');
    return settings.fields.map(({ name, node, line }) => ({ name, value: textOf(node), file, line }));
  });
}

// The EMR console, its API and CloudFormation differ in letter case.
const field = (node: Node, name: string): Node | undefined =>
  node.kind === "map" ? node.fields.findLast((each) => each.name.toLowerCase() === name)?.node : undefined;

function parseDocument({ text, file, report }: Source): Node {
  const top: Node = { kind: "list", items: [], line: 1, column: 1 };
  const open: Node[] = [top];
  let key = { name: "", line: 1, column: 1 };
  const at = (line: number, column: number) => ({ line: line + 1, column: column + 1 });
  const add = (node: Node) => {
    const parent = open.at(-1);
    if (parent?.kind === "map") parent.fields.push({ ...key, node });
    else if (parent?.kind === "list") parent.items.push(node);
    if (node.kind !== "text" && open.push(node) > BOUNDS.nesting) {
      report.stopAtBound({ file, line: node.line, column: node.column }, "The JSON nests too deeply", BOUNDS.nesting);
    }
  };
  visit(text, {
    onObjectBegin: (_offset, _length, line, column) => add({ kind: "map", fields: [], ...at(line, column) }),
    onArrayBegin: (_offset, _length, line, column) => add({ kind: "list", items: [], ...at(line, column) }),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(name, _offset, _length, line, column) {
      key = { name, ...at(line, column) };
    },
    onLiteralValue: (value: unknown, _offset, _length, line, column) =>
      add({ kind: "text", text: String(value ?? ""), ...at(line, column) }),
    onError(code, offset, _length, line, column) {
      const cause = printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
      const remedy = "Look for a missing or extra comma, quote or bracket there.";
      report.stumble(
        "MALFORMED_JSON",
        { file, ...at(line, column) },
        `The JSON is malformed: ${cause}${excerpt(text, offset)}.`,
        remedy,
      );
    },
  });
  return top.items[0] ?? top;
}
