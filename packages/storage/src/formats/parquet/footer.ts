import { HeddleError, oneLine, quote } from "@heddle/base";
import type { SchemaTree } from "hyparquet";
import { reasonOf } from "../../messages.js";
import { matchColumns } from "../../schema/names.js";
import type { SpeltField } from "../../schema/options.js";
import { folderColumns } from "../../stores/partition-folders.js";
import type { InputFile } from "../input/input-file.js";
import type { Struct } from "./column-type.js";
import { fieldOf, type View } from "./fields.js";
import { type Noted, notedIn } from "./folder-note.js";
import type { Field, ValueOptions } from "./leaves.js";
import { fetchFooter, parseFooter } from "./metadata.js";
import { oldCalendarIn } from "./old-calendar.js";
import type { RowGroup } from "./row-group.js";

/** Of footers as they are stored. */
const REMEMBERED_BYTES = 2 ** 20;

export interface ReadSettings extends ValueOptions {
  readonly columns?: readonly string[];
  /** Those of a schema. They are then the wanted columns, and go by its names. */
  readonly fields?: readonly SpeltField[];
  /** No rows that may be bad are then skipped, so that every job finds the same ones. */
  readonly countsBadRows?: boolean;
}

/** A primitive column. `index` is its place among the chunks of a row group. */
export interface Leaf {
  readonly index: number;
  /** From the schema's root. */
  readonly ancestry: SchemaTree[];
}

export interface StoredColumn {
  readonly node: SchemaTree;
  readonly field: Field;
  readonly leaves: readonly Leaf[];
}

export interface Footer {
  readonly groups: readonly RowGroup[];
  /** Every column's name, whether it is wanted or not. */
  readonly names: readonly string[];
  /** The wanted columns that the file itself holds. */
  readonly stored: ReadonlyMap<string, StoredColumn>;
  /** Those, and the wanted ones that its folders stand for. */
  readonly columns: Struct;
  /** The types that the file gives for its folders. */
  readonly noted: Noted;
}

/** For each of a file's columns that is wanted, the name that it goes by. */
function aliasesOf(names: readonly string[], path: string, { columns, fields }: ReadSettings): Map<string, string> {
  if (!fields) return new Map(names.flatMap((name) => ((columns?.includes(name) ?? true) ? [[name, name]] : [])));
  const indexes = matchColumns(fields, names, path);
  return new Map(fields.flatMap(({ name }, at) => (indexes[at]! < 0 ? [] : [[names[indexes[at]!]!, name]])));
}

/** The values of the wanted columns that a file's folders stand for. */
export function foldersOf(path: string, settings: ReadSettings): ReadonlyMap<string, string | null> {
  const folders = folderColumns(path);
  const aliases = aliasesOf([...folders.keys()], path, settings);
  return new Map(Array.from(aliases, ([name, alias]) => [alias, folders.get(name) ?? null]));
}

export function unreadable({ path }: InputFile, cause: unknown): HeddleError {
  if (cause instanceof HeddleError) return cause;
  const message = `${path} cannot be read as Parquet (${reasonOf(cause)}). Check that it is a whole, unencrypted Parquet file.`;
  return new HeddleError("CORRUPT_FILE", message, { cause });
}

/** The wanted columns of a schema, in the order asked for. `owner` is who lacks one, and `names` what it has. */
export function selectColumns(
  all: Struct,
  wanted: ReadSettings["columns"],
  owner: string,
  names: Iterable<string>,
): Struct {
  const types = new Map(all.fields);
  const pick = (name: string) => {
    const type = types.get(name);
    if (type) return [name, type] as const;
    const message = `${owner} has no column ${quote(name)}. Choose columns from: ${oneLine([...names].join(", "))}.`;
    throw new HeddleError("COLUMN_NOT_FOUND", message);
  };
  return wanted ? { kind: "struct", fields: wanted.map(pick) } : all;
}

const isInTree = ({ ancestry }: Leaf) => ancestry.slice(1).every((node, at) => ancestry[at]!.children.includes(node));

/** What a footer says of the columns that are in view. */
export function contentsOf(path: string, bytes: Buffer, { decimals, dateOverflow }: ValueOptions, view: View) {
  const { root, groups: all, notes } = parseFooter(bytes);
  const groups = all.filter(({ rows }) => rows > 0);
  const calendar = oldCalendarIn(notes);
  let count = 0;
  const leavesOf = (node: SchemaTree, above: SchemaTree[]): Leaf[] => {
    const ancestry = [...above, node];
    if (node.element.type === undefined || node.children.length > 0)
      return node.children.flatMap((child) => leavesOf(child, ancestry));
    // The library joins a path with dots, which a name may hold too.
    node.path = [String(count)];
    return [{ index: count++, ancestry }];
  };
  const isEmpty = ({ path: [index] }: SchemaTree) =>
    groups.every((group) => {
      const chunk = group.chunk(Number(index));
      return chunk !== undefined && chunk.nulls === chunk.count;
    });

  const own = root.children.map(({ element }) => element.name);
  const seen = view.fields(root.children.map(({ element }) => element));
  const stored = new Map<string, StoredColumn>();
  for (const [at, node] of root.children.entries()) {
    const [{ name, view } = {}, leaves] = [seen[at], leavesOf(node, [root])];
    if (name === undefined) continue;
    if (stored.has(name)) throw new Error(`it has two columns named ${name}`);
    const field = fieldOf(node, { decimals, dateOverflow, file: path, column: name, calendar, view, isEmpty });
    stored.set(name, { node, leaves: view ? leaves.filter(isInTree) : leaves, field });
  }
  if (groups.some(({ offsets }) => offsets.length !== count)) throw new Error("a row group does not fit the schema");
  return { groups, own, stored, notes };
}

function describe(path: string, bytes: Buffer, settings: ReadSettings): Footer {
  const { groups, own, stored, notes } = contentsOf(path, bytes, settings, {
    fields(elements) {
      const names = elements.map(({ name }) => name);
      const aliases = aliasesOf(names, path, settings);
      return names.map((name) => (aliases.has(name) ? { name: aliases.get(name)! } : undefined));
    },
  });
  const folders = foldersOf(path, settings);
  const names = [...new Set([...own, ...folderColumns(path).keys()])];
  const typeOf = (name: string) =>
    stored.get(name)?.field.type ?? { kind: folders.get(name) === null ? "null" : "string" };
  const fields = [...new Set([...stored.keys(), ...folders.keys()])].map((name) => [name, typeOf(name)] as const);
  return { groups, names, stored, noted: notedIn(notes), columns: { kind: "struct", fields } };
}

/** The tasks of one process mostly read the same few files. Their bytes are compared, so a changed one is never missed. */
const remembered = new Map<string, { readonly bytes: Buffer; readonly footer: Footer }>();

export async function footerOf(file: InputFile, settings: ReadSettings): Promise<Footer> {
  try {
    const [key, bytes] = [JSON.stringify([file.path, settings]), await fetchFooter(file)];
    const known = remembered.get(key);
    if (known?.bytes.equals(bytes)) return known.footer;
    const footer = describe(file.path, bytes, settings);
    remembered.set(key, { bytes, footer });
    let kept = 0;
    for (const [older, { bytes }] of [...remembered].reverse()) {
      kept += bytes.buffer.byteLength;
      if (kept > REMEMBERED_BYTES) remembered.delete(older);
    }
    return footer;
  } catch (cause) {
    throw unreadable(file, cause);
  }
}
