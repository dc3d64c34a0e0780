// The types of the records of some files, as a save would keep them.
import type { ColumnType as Written } from "../../schema/schema.js";
import { doubted, listOf, NULLS, structOf, type Typing, typed, typingOf, UNTYPED, unite } from "../../schema/typing.js";
import { mapAtOnce } from "../../stores/at-once.js";
import type { InputFile } from "../input/input-file.js";
import { type ColumnType, commonSchema, type FileSchema } from "./column-type.js";
import { FolderTypes } from "./folder-types.js";
import { footerOf, type ReadSettings } from "./footer.js";

/** `common` is the type that values are read as, and `own` has the types of the files. */
function typingAmong(common: ColumnType, own: readonly ColumnType[], hasInt96: boolean): Typing {
  const part = (type: ColumnType, pick: (each: ColumnType) => ColumnType | undefined | false) =>
    typingAmong(
      type,
      own.flatMap((each) => pick(each) || []),
      hasInt96,
    );
  if (common.kind === "list") return listOf(part(common.element, (each) => each.kind === "list" && each.element));
  if (common.kind === "map") {
    const key = part(common.key, (each) => each.kind === "map" && each.key);
    return { kind: "map", key, value: part(common.value, (each) => each.kind === "map" && each.value) };
  }
  if (common.kind === "struct") {
    const fields = own.flatMap((each) => (each.kind === "struct" ? new Map(each.fields) : []));
    return structOf(
      common.fields.map(([name, type]) => [
        name,
        typingAmong(
          type,
          fields.flatMap((each) => each.get(name) ?? []),
          hasInt96,
        ),
      ]),
    );
  }
  const typingOfLeaf = ({ kind, word }: ColumnType) => {
    // An INT96 mostly holds microseconds, and often dates beyond the reach of 64 bits of nanoseconds.
    if (hasInt96 && word === "timestamp(9)") return doubted(typed("timestamp_ntz"));
    return word ? typed(word as Written) : kind === "null" ? NULLS : UNTYPED;
  };
  // A file with nothing but nulls in a column has a say only if all are so.
  const typing = own
    .filter(({ kind }) => kind !== "null" || common.kind === "null")
    .map(typingOfLeaf)
    .reduce(unite, NULLS);
  if (typing.kind !== "unknown") return typing;
  if (common.kind === "decimal" && common.precision <= 38) return typed(`decimal(${common.precision},${common.scale})`);
  if (common.kind === "timestamp") return doubted(typed("timestamp"));
  return common.kind === "double" ? typed("double") : common.kind === "null" ? NULLS : UNTYPED;
}

/** `untyped` are the columns of folders whose type the files do not note. */
export async function typingOfFiles(files: readonly InputFile[], settings: ReadSettings) {
  const [kinds, folders] = [new Map<string, FileSchema & { hasRows: boolean }>(), new FolderTypes(settings)];
  let hasInt96 = false;
  const found = await mapAtOnce(files, async (file) => {
    const footer = await footerOf(file, settings);
    const { columns, groups, stored } = footer;
    const hasRows = groups.length > 0;
    const signature = hasRows + JSON.stringify(columns, (key, value) => (key === "file" ? undefined : value));
    if (hasRows) folders.add(file.path, footer);
    if (kinds.has(signature)) return kinds.get(signature)!;
    for (const { leaves } of stored.values())
      hasInt96 ||= leaves.some(({ ancestry }) => ancestry.at(-1)?.element.type === "INT96");
    return kinds.set(signature, { path: file.path, columns, hasRows }).get(signature)!;
  });
  const all = [...new Set(found)];
  const schemas = all.some(({ hasRows }) => hasRows) ? all.filter(({ hasRows }) => hasRows) : all.slice(0, 1);
  const [common, noted] = [commonSchema(schemas), folders.settled()];
  const own = typingAmong(
    common,
    schemas.map(({ columns }) => columns),
    hasInt96,
  );
  const fields = new Map(own.kind === "struct" ? own.fields : []);
  const untyped = new Set(folders.names.filter((name) => !noted.has(name)));
  for (const name of untyped) fields.set(name, typed("string"));
  for (const [name, type] of noted) fields.set(name, typingOf(type));
  const typing = structOf(settings.columns?.map((name) => [name, fields.get(name) ?? UNTYPED]) ?? fields);
  // The first and the last Date are more than some types hold.
  return { typing: settings.dateOverflow === "nearest" ? doubted(typing) : typing, untyped };
}
