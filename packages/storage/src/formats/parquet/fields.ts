// Lists, maps and structs, by the rules of Parquet's LogicalTypes.md. The library is left to assemble plain groups, and
// standard lists.

import type { SchemaElement, SchemaTree } from "hyparquet";
import { objectLiteral } from "../../vectors/object-literal.js";
import type { ColumnType, Struct } from "./column-type.js";
import { type Convert, type Field, leafOf, type Place } from "./leaves.js";
import { variantOf } from "./variant.js";
import { wordOf } from "./words.js";

/** How a table that has a schema of its own sees a part of a file. A list is seen as its elements are. */
export interface View {
  /** For each field of a struct, unless the table has no such field. */
  fields(stored: readonly SchemaElement[]): readonly (Seen | undefined)[];
  readonly key?: View;
  readonly value?: View;
  /** Whether bytes are text, which the file need not say. */
  readonly isText?: boolean;
}

export interface Seen {
  readonly name: string;
  readonly view?: View;
}

export interface Source extends Place {
  readonly view?: View;
  /** Whether the file's statistics say that a leaf has only nulls. */
  isEmpty(leaf: SchemaTree): boolean;
}

const orNull = (convert: Convert | undefined): Convert =>
  convert ? (stored) => (stored === null ? null : convert(stored)) : (stored) => stored;

function listOf(element: Field): Field {
  return {
    type: { kind: "list", element: element.type },
    as(target) {
      const convert = element.as(target.kind === "list" ? target.element : element.type);
      const each = orNull(convert);
      return convert && ((list: unknown[]) => list.map((stored) => each(stored)));
    },
  };
}

/** A group that is there only to hold its one field. */
function unwrapped(name: string, field: Field): Field {
  return {
    type: field.type,
    as(target) {
      const convert = orNull(field.as(target));
      return (group) => convert(group[name]);
    },
  };
}

/** For each field that the file has, what gives it its type in `target`. */
export const convertersOf = (fields: ReadonlyMap<string, Field>, target: Struct): Map<string, Convert | undefined> =>
  new Map(target.fields.flatMap(([name, type]) => (fields.has(name) ? [[name, fields.get(name)?.as(type)]] : [])));

/**
 * Compiles a function of `parameters` that makes a struct of `target`'s fields. `stored` gives the source code of a
 * field's stored value, and `absent` that of a field which the file lacks.
 */
export function structMaker(
  target: Struct,
  converters: ReadonlyMap<string, Convert | undefined>,
  parameters: string,
  stored: (name: string) => string,
  absent: (name: string) => string = () => "null",
): (...values: unknown[]) => object {
  const names = target.fields.map(([name]) => name);
  const used = names.map((name) => converters.get(name));
  const literal = objectLiteral(names, (at) => {
    const name = names[at]!;
    if (!converters.has(name)) return absent(name);
    return used[at] ? `(value = ${stored(name)}) == null ? null : convert${at}(value)` : `${stored(name)} ?? null`;
  });
  const constants = used.map((convert, at) => (convert ? `const convert${at} = used[${at}];` : ""));
  return new Function("used", `${constants.join("")} return (${parameters}) => { let value; return ${literal}; };`)(
    used,
  );
}

/** It takes the fields that are out of view from the node, unless only they can tell whether the struct is null. */
function structOf(node: SchemaTree, source: Source): Field {
  const fields = new Map<string, Field>();
  const slots = new Map<string, string>();
  const elements = node.children.map(({ element }) => element);
  const seen: readonly (Seen | undefined)[] = source.view?.fields(elements) ?? elements;
  for (const [at, child] of node.children.entries()) {
    const { name, view } = seen[at] ?? {};
    if (name === undefined) continue;
    if (fields.has(name)) throw new Error(`${source.column} has two fields named ${name}`);
    fields.set(name, fieldOf(child, { ...source, view, column: `${source.column}.${name}` }));
    // The library would make its value the struct's prototype.
    if (child.element.name === "__proto__") child.element.name = "\0proto";
    slots.set(name, child.element.name);
  }
  if (fields.size > 0) node.children = node.children.filter((_, at) => seen[at]);
  const { children } = node;
  const type: Struct = { kind: "struct", fields: Array.from(fields, ([name, field]) => [name, field.type]) };
  const as = (target: ColumnType) => {
    const wanted = target.kind === "struct" ? target : type;
    const converters = convertersOf(fields, wanted);
    const isAsStored = ([name]: readonly [string, unknown], at: number) =>
      name === children[at]?.element.name && name === slots.get(name) && !converters.get(name);
    if (wanted.fields.length === children.length && wanted.fields.every(isAsStored)) return undefined;
    return structMaker(wanted, converters, "group", (name) => `group[${JSON.stringify(slots.get(name))}]`);
  };
  return { type, as };
}

function mapOf(entries: SchemaTree, source: Source): Field {
  entries.element.converted_type = undefined;
  const [keyName = "", valueName = ""] = entries.children.map((child) => child.element.name);
  const views = [source.view?.key, source.view?.value];
  const [key, value] = entries.children.map((child, at) => fieldOf(child, { ...source, view: views[at] })) as [
    Field,
    Field?,
  ];
  const type = { kind: "map", key: key.type, value: value?.type ?? { kind: "null" } } as const;
  const as = (target: ColumnType) => {
    const wanted = target.kind === "map" ? target : type;
    const [toKey, toValue] = [orNull(key.as(wanted.key)), orNull(value?.as(wanted.value))];
    return (pairs: Record<string, unknown>[]) =>
      new Map(pairs.map((pair) => [toKey(pair[keyName]), toValue(pair[valueName] ?? null)]));
  };
  return { type, as };
}

/** The field that a list's repeated group wraps, unless that group is itself the element, as older writers made it. */
function wrappedElement(list: string, { element: { name }, children }: SchemaTree): SchemaTree | undefined {
  const [only] = children;
  const isWrapper = children.length === 1 && only?.element.repetition_type !== "REPEATED";
  return isWrapper && name !== "array" && name !== `${list}_tuple` ? only : undefined;
}

/** One value of a node, however often it repeats. */
function singleOf(node: SchemaTree, source: Source): Field {
  const { element, children } = node;
  if (element.type !== undefined && children.length === 0) {
    const isText = source.view?.isText;
    if (isText !== undefined && element.type === "BYTE_ARRAY" && element.converted_type !== "DECIMAL")
      Object.assign(element, { converted_type: isText ? "UTF8" : undefined, logical_type: undefined });
    const annotated = { ...element };
    const leaf = leafOf(element, source);
    const word = wordOf(annotated, leaf.type);
    if (!source.isEmpty(node)) return { ...leaf, type: { ...leaf.type, word } };
    return { type: { kind: "null", word }, as: () => leaf.as(leaf.type), layoutAs: () => leaf.layoutAs?.(leaf.type) };
  }
  const kind = element.logical_type?.type ?? element.converted_type;
  element.converted_type = element.logical_type = undefined;
  if (kind === "VARIANT") {
    const convert = variantOf(node, source);
    return { type: { kind: "json" }, as: () => convert };
  }
  const [repeated] = children;
  if (children.length !== 1 || repeated?.element.repetition_type !== "REPEATED") return structOf(node, source);
  const isMap = (kind === "MAP" || kind === "MAP_KEY_VALUE") && [1, 2].includes(repeated.children.length);
  if (isMap) return unwrapped(repeated.element.name, mapOf(repeated, source));
  if (kind !== "LIST") return structOf(node, source);
  const wrapped = wrappedElement(element.name, repeated);
  if (!wrapped) return unwrapped(repeated.element.name, fieldOf(repeated, source));
  element.converted_type = "LIST";
  return listOf(fieldOf(wrapped, source));
}

/** Describes a node of a file's schema, and changes its annotations to those that the library should act on. */
export function fieldOf(node: SchemaTree, source: Source): Field {
  const value = singleOf(node, source);
  return node.element.repetition_type === "REPEATED" ? listOf(value) : value;
}
