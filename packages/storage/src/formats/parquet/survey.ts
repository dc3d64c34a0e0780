import { mapAtOnce } from "../../stores/at-once.js";
import type { InputFile } from "../input/input-file.js";
import { commonSchema, type Struct, signatureOf } from "./column-type.js";
import { footerOf, type ReadSettings, selectColumns } from "./footer.js";

export interface FileSurvey {
  /** Of its row groups. */
  readonly middles: readonly number[];
  /** The dataset's schema, where the file's own is another. */
  readonly schema: Struct | undefined;
  /** The wanted columns that its folders stand for, and that it does not hold itself. */
  readonly folders: readonly string[];
}

/** Reads every file's footer, to give them one schema. Files without rows have no say in it. */
export async function survey(files: readonly InputFile[], settings: ReadSettings): Promise<FileSurvey[]> {
  // Most files have the same schema as many others, and share one entry, which names the first of them.
  const schemas = new Map<string, { path: string; columns: Struct; at: number; differs?: boolean }>();
  const names = new Set<string>();
  const found = await mapAtOnce(files, async (file, at) => {
    const { columns, groups, names: own, stored } = await footerOf(file, settings);
    if (groups.length === 0) return undefined;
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
  return found.map((file) => ({
    middles: file?.middles ?? [],
    schema: file?.entry.differs ? schema : undefined,
    folders: file?.folders ?? [],
  }));
}
