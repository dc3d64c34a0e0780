import { oneLine } from "@heddle/base";
import { Document, isScalar, visit } from "yaml";
import type { Node } from "../files/node.js";
import { PREFIX } from "../property.js";
import type { CapacityConfig } from "../queues/config.js";
import type { ParentQueue, Queue } from "../queues/queue.js";
import {
  type FieldSpec,
  isPlainName,
  LABEL_FIELDS,
  QUEUE_FIELDS,
  RESERVATIONS_KEY,
  TOP_FIELDS,
  VERSION,
} from "./fields.js";
import type { Codec, Plain } from "./values.js";

// Maps keep their order even where a queue's name is a number.
type Block = Map<string, Plain | Block>;

function nodeOf(plain: Plain): Node {
  const at = { line: 0, column: 0 };
  if (typeof plain === "string") return { kind: "text", text: plain, ...at };
  if (Array.isArray(plain)) return { kind: "list", items: plain.map(nodeOf), ...at };
  return {
    kind: "map",
    fields: Object.entries(plain).map(([name, value]) => ({ name, node: nodeOf(value ?? ""), ...at })),
    ...at,
  };
}

/** The short way to write a property, if there is one that means just the same. */
export function shortForm(codec: Codec, text: string): Plain | undefined {
  const plain = codec.write(text);
  try {
    const back = codec.read(nodeOf(plain), (expected) => {
      throw new RangeError(expected);
    });
    // A space after a comma means nothing, except in an ACL, where no short form ever reads back without it.
    return back === text || (back === text.replaceAll(", ", ",") && !back.includes(" ")) ? plain : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Writes a configuration in the YAML form. Whatever has no field of its own is kept under `properties`. */
export function writeYaml(config: CapacityConfig): string {
  const left = new Map([...config.properties].map(([name, { value }]) => [name, value]));
  const reservations = left.get(RESERVATIONS_KEY)?.trim().toLowerCase() === "true";
  const blocks = new Map<string, Block>();

  function takeFields(prefix: string, specs: ReadonlyMap<string, FieldSpec>): Block {
    const block: Block = new Map();
    for (const [name, { key, codec, defaults }] of specs) {
      const text = left.get(prefix + key) ?? defaults?.hadoop;
      const plain = text === undefined ? undefined : shortForm(codec, text);
      if (plain === undefined) continue;
      left.delete(prefix + key);
      if (text !== defaults?.heddle) block.set(name, plain);
    }
    return block;
  }

  function takeQueue(queue: Queue): Block {
    const prefix = `${PREFIX}${queue.path}.`;
    const block = takeFields(prefix, QUEUE_FIELDS);
    blocks.set(prefix, block);
    if (reservations && queue.kind === "leaf" && !left.has(`${prefix}reservable`)) {
      if (queue.plan) block.delete("reservable");
      else block.set("reservable", "false");
    }
    // An empty value is dropped on reading, and keeps the form's default capacity away.
    if (!config.properties.has(`${prefix}capacity`)) left.set(`${prefix}capacity`, "");
    const labels = [...queue.capacities.keys()].filter(isPlainName).flatMap((label) => {
      const fields = takeFields(`${prefix}accessible-node-labels.${label}.`, LABEL_FIELDS);
      return fields.size > 0 ? [[label, fields] as const] : [];
    });
    if (labels.length > 0) block.set("labels", new Map(labels));
    const children = queue.kind === "parent" && takeChildren(queue);
    return children ? block.set("queues", children) : block;
  }

  function takeChildren(parent: ParentQueue): Block | undefined {
    const children = parent.children.filter(({ dynamic }) => !dynamic);
    const names = new Set(children.map(({ name }) => name));
    if (names.size === 0 || names.size < children.length || ![...names].every(isPlainName)) return undefined;
    left.delete(`${PREFIX}${parent.path}.queues`);
    return new Map(children.map((child) => [child.name, takeQueue(child)]));
  }

  const top: Block = new Map([["version", VERSION], ...takeFields("", TOP_FIELDS)]);
  const queues = takeChildren(config.root);
  if (queues) top.set("queues", queues);
  for (const [name, value] of left) {
    let prefix = name.slice(0, name.lastIndexOf(".") + 1);
    while (prefix !== "" && !blocks.has(prefix)) prefix = prefix.replace(/[^.]*\.$/, "");
    const block = blocks.get(prefix) ?? top;
    const raw = block.get("properties");
    block.set("properties", (raw instanceof Map ? raw : new Map()).set(name.slice(prefix.length), value));
  }
  return print(shorten(top));
}

/** Puts `queues` last, and writes a queue or label that has only a plain capacity on one line. */
function shorten(block: Block): Block {
  const short: Block = new Map([...block].filter(([name]) => name !== "queues"));
  for (const section of ["labels", "queues"]) {
    const members = block.get(section);
    if (!(members instanceof Map)) continue;
    const shortened = [...members].map(([name, member]): [string, Plain | Block] => {
      if (!(member instanceof Map)) return [name, member];
      const capacity = member.get("capacity");
      return [name, member.size === 1 && typeof capacity === "string" ? capacity : shorten(member)];
    });
    short.set(section, new Map(shortened));
  }
  return short;
}

/** With `flow`, all on one line. */
export function print(top: unknown, { flow = false, indent = 2 } = {}): string {
  const document = new Document(top, { schema: "failsafe", flow, aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (node.value === "~" || oneLine(String(node.value)) !== node.value) node.type = "QUOTE_DOUBLE";
    },
    Seq(_key, node) {
      node.flow = flow || node.items.every((item) => isScalar(item));
    },
  });
  // What the library leaves raw is by now inside double quotes, where \uXXXX means the same.
  return document.toString({ indent, lineWidth: 0, doubleQuotedAsJSON: true }).split("\n").map(oneLine).join("\n");
}
