import { RollCall } from "../../schema/names.js";
import type { Type } from "../../schema/types.js";
import { mapAtOnce } from "../../stores/at-once.js";
import type { InputFile } from "../input/input-file.js";
import { type ColumnType, commonSchema, type Struct, signatureOf } from "./column-type.js";
import type { Noted } from "./folder-note.js";
import { FolderTypes } from "./folder-types.js";
import { footerOf, type ReadSettings, selectColumns } from "./footer.js";
import { fitted } from "./part.js";

export interface FileSurvey {
  /** Of its row groups. */
  readonly middles: readonly number[];
  /** The dataset's schema, where the file's own is another. */
  readonly schema: Struct | undefined;
  /** The wanted columns that its folders stand for, and that it does not hold itself. */
  readonly folders: readonly string[];
  /** The types of the dataset's folders, if any file notes one. */
  readonly noted?: Noted;
}

/** Reads every file's footer, to give them one schema. Files without rows have no say in it. */
export async function survey(files: readonly InputFile[], settings: ReadSettings): Promise<FileSurvey[]> {
  // Most files have the same schema as many others, and share one entry, which names the first of them.
  const schemas = new Map<string, { path: string; columns: Struct; at: number; differs?: boolean }>();
  const [names, types] = [new Set<string>(), new FolderTypes(settings)];
  let hasNotes = false;
  const found = await mapAtOnce(files, async (file, at) => {
    const footer = await footerOf(file, settings);
    const { columns, groups, names: own, stored } = footer;
    if (groups.length === 0) return undefined;
    types.add(file.path, footer);
    hasNotes ||= footer.noted.size > 0;
    const signature = signatureOf(columns);
    const entry = schemas.get(signature) ?? { path: file.path, columns, at };
    schemas.set(signature, at < entry.at ? Object.assign(entry, { path: file.path, columns, at }) : entry);
    for (const name of own) names.add(name);
    const folders = columns.fields.flatMap(([name]) => (stored.has(name) ? [] : name));
    return { middles: groups.map(({ middle }) => middle), entry, folders };
  });
  const all = commonSchema([...schemas.values()].sort((a, b) => a.at - b.at));
  const common = signatureOf(all);
  for (const [signature, entry] of schemas) entry.differs = signature !== common;
  const owner = `${files[0]?.path}${files.length > 1 ? ", like the other files," : ""}`;
  const schema = schemas.size > 0 ? selectColumns(all, settings.columns, owner, names) : undefined;
  const noted = hasNotes ? types.settled() : undefined;
  return found.map((file) => ({
    noted,
    middles: file?.middles ?? [],
    schema: file?.entry.differs ? schema : undefined,
    folders: file?.folders ?? [],
  }));
}

/** Ticks off the fields of a stored struct, and of those inside it. */
function callRoll(
  roll: RollCall,
  type: Type,
  stored: ColumnType | undefined,
  prefix: string,
  names?: readonly string[],
): void {
  if (type.kind === "list" && stored?.kind === "list") callRoll(roll, type.element, stored.element, prefix);
  if (type.kind === "map" && stored?.kind === "map") callRoll(roll, type.value, stored.value, prefix);
  if (type.kind !== "struct" || stored?.kind !== "struct") return;
  const own = new Map(stored.fields);
  roll.hear(type.fields, ({ name }) => own.has(name), names ?? own.keys(), prefix);
  for (const field of type.fields) callRoll(roll, field.type, own.get(field.name), `${prefix}${field.name}.`);
}

/** With a schema, each file is converted on its own, so they need not agree. But one of them must have each column. */
export async function surveyForSchema(files: readonly InputFile[], settings: ReadSettings): Promise<FileSurvey[]> {
  const { fields = [] } = settings;
  const roll = new RollCall();
  const found = await mapAtOnce(files, async (file): Promise<FileSurvey> => {
    const footer = await footerOf(file, settings);
    const { columns, groups, names, stored } = footer;
    if (groups.length > 0) callRoll(roll, { kind: "struct", fields, required: false }, columns, "", names);
    const mustBeRead = settings.countsBadRows && fitted(file.path, footer, settings).checked.size > 0;
    const folders = columns.fields.flatMap(([name]) => (stored.has(name) || mustBeRead ? [] : name));
    return { middles: groups.map(({ middle }) => middle), schema: undefined, folders };
  });
  roll.requireAll(files.map(({ path }) => path));
  return found;
}
