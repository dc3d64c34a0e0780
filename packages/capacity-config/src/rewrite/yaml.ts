import type { Node } from "../files/node.js";
import { PREFIX, type Source } from "../property.js";
import { parseYaml } from "../yaml/document.js";
import {
  DEFAULT_CAPACITY,
  type FieldSpec,
  isPlainName,
  LABEL_FIELDS,
  QUEUE_FIELDS,
  TOP_FIELDS,
} from "../yaml/fields.js";
import { isMemory, type Plain } from "../yaml/values.js";
import { shortForm } from "../yaml/write.js";
import type { Changes } from "./entries.js";
import { type Block, patchYaml, type Value } from "./yaml-text.js";

/** A copy in which no two places share a value, so that changing an anchor leaves its aliases as they were. */
function fromNode(node: Node): Value {
  if (node.kind === "map") return new Map(node.fields.map(({ name, node }) => [name, fromNode(node)]));
  return node.kind === "list" ? node.items.map(fromNode) : node.text;
}

function fromPlain(plain: Plain): Value {
  if (typeof plain === "string") return plain;
  if (Array.isArray(plain)) return plain.map(fromPlain);
  return new Map(Object.entries(plain).map(([name, value]) => [name, fromPlain(value)]));
}

/** A field's name in the letter case that this block has it in. */
const spelling = (block: Block, field: string) => [...block.keys()].find((key) => key.toLowerCase() === field) ?? field;

const isCapacity = (value: Value) => (value instanceof Map ? [...value.keys()].some(isMemory) : value !== "");

/** Spells out the short forms that a change passes through, and afterwards shortens those that still can be. */
class Draft {
  readonly #closers: (() => void)[] = [];
  readonly #sections = new Set<Block>();

  /** `queues`, `labels` or `properties`. */
  section(owner: Block, field: string): Block {
    const name = spelling(owner, field);
    const written = owner.get(name);
    if (written instanceof Map && this.#sections.has(written)) return written;
    const names = Array.isArray(written) ? written.map(String) : [];
    const block =
      written instanceof Map ? written : new Map<string, Value>(names.map((each) => [each, DEFAULT_CAPACITY]));
    const { size } = block;
    this.#closers.push(() => {
      const still = block.size === size && names.every((each) => block.get(each) === DEFAULT_CAPACITY);
      // A new section comes after the new fields.
      owner.delete(name);
      if (still && written !== undefined) owner.set(name, written);
      else if (block.size > 0) owner.set(name, block);
    });
    this.#sections.add(block);
    owner.set(name, block);
    return block;
  }

  /** A queue or a label. */
  member(section: Block, name: string): Block {
    const written = section.get(name);
    if (written instanceof Map && !isCapacity(written)) return written;
    const block: Block = new Map(written !== undefined && isCapacity(written) ? [["capacity", written]] : []);
    this.#closers.push(() => {
      const capacity = block.get("capacity");
      if (block.size === 0 && written === undefined) section.delete(name);
      else if (block.size === 0) section.set(name, "");
      else if (block.size === 1 && capacity !== undefined && isCapacity(capacity)) section.set(name, capacity);
    });
    section.set(name, block);
    return block;
  }

  close(): void {
    for (const close of this.#closers.reverse()) close();
  }
}

export function rewriteYaml(source: Source, changes: Changes): string {
  const top = fromNode(parseYaml(source));
  if (!(top instanceof Map)) return source.text;
  const draft = new Draft();
  for (const [name, value] of changes) change(draft, top, name, value);
  draft.close();
  return patchYaml(source.text, top);
}

function change(draft: Draft, top: Block, name: string, value: string): void {
  // The top and each queue on the way may have the property under `properties`, by the rest of its name.
  let owner = { block: top, key: name };
  const owners = [owner];
  for (let rest = name.startsWith(`${PREFIX}root.`) ? name.slice(`${PREFIX}root.`.length) : ""; rest.includes("."); ) {
    const [queues, child] = [draft.section(owner.block, "queues"), rest.slice(0, rest.indexOf("."))];
    if (!queues.has(child)) break;
    rest = rest.slice(child.length + 1);
    owner = { block: draft.member(queues, child), key: rest };
    owners.push(owner);
  }
  const raw = owners
    .map(({ block, key }) => ({ block: draft.section(block, "properties"), key }))
    .filter(({ block, key }) => block.has(key));
  for (const { block, key } of raw) value === "" ? block.delete(key) : block.set(key, value);

  const [, label = "", ofLabel] = /^accessible-node-labels\.([^.]+)\.(.+)$/.exec(owner.key) ?? [];
  const isLabel = owner.block !== top && isPlainName(label);
  const block = isLabel ? draft.member(draft.section(owner.block, "labels"), label) : owner.block;
  const fields: ReadonlyMap<string, FieldSpec> = isLabel ? LABEL_FIELDS : block === top ? TOP_FIELDS : QUEUE_FIELDS;
  const [field, spec] = [...fields].find(([, { key }]) => key === (isLabel ? ofLabel : owner.key)) ?? [];
  if (field && spec) {
    const key = spelling(block, field);
    const old = block.get(key);
    const plain = value === "" || value.includes(", ") ? undefined : shortForm(spec.codec, value);
    if (plain === undefined) block.delete(key);
    else if (old !== undefined || raw.length === 0) {
      // Whoever wrote 70 for 70% gets 60 for 60%.
      const bare = plain === `${value}%` && typeof old === "string" && /^[\d.]+$/.test(old);
      block.set(key, bare ? value : fromPlain(plain));
      return;
    }
  }
  // Only an empty value keeps one of the form's defaults away.
  const implied = spec?.defaults || (fields === QUEUE_FIELDS && (field === "capacity" || field === "reservable"));
  if (value === "" ? implied : raw.length === 0) draft.section(owner.block, "properties").set(owner.key, value);
}
