// Small files that no reader may find half written.
import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { mapAtOnce } from "./at-once.js";
import type { OutputFileSystem, Store } from "./file-system.js";
import { folderOf, nameOf, withoutLastSlash } from "./paths.js";

const DRAFT = ".heddle_draft-";
/** A draft lasts for a few requests, so one this old was left by a process that was killed. */
const ABANDONED_MS = 3_600_000;

/** The folders that this process has cleared of abandoned drafts. */
const swept = new Set<string>();

async function sweep(store: OutputFileSystem, folder: string): Promise<void> {
  if (swept.has(folder)) return;
  swept.add(folder);
  const abandoned = (await store.list(withoutLastSlash(folder), DRAFT)).filter(
    ({ path, modifiedAt = Date.now() }) => nameOf(path).startsWith(DRAFT) && Date.now() - modifiedAt > ABANDONED_MS,
  );
  await mapAtOnce(abandoned, ({ path }) => store.remove(path));
}

/** Lends a fresh hidden name beside `path`. Failing to clear up is no error: it must not hide what `use` did. */
export async function withDraft<T>(
  store: OutputFileSystem,
  path: string,
  use: (draft: string) => Promise<T>,
): Promise<T> {
  const draft = `${folderOf(path)}${DRAFT}${randomUUID()}`;
  try {
    return await use(draft);
  } finally {
    await Promise.allSettled([store.remove(draft), sweep(store, folderOf(path))]);
  }
}

/** Makes or replaces a file in one step. In a store that cannot rename onto a file, it is missing for a moment. */
export function replaceFile(store: Store, path: string, bytes: Uint8Array): Promise<void> {
  // In a store of objects, a write is whole or nothing by itself.
  if (!("rename" in store)) return store.write(path, Readable.from([bytes]));
  return withDraft(store, path, async (draft) => {
    await store.write(draft, Readable.from([bytes]));
    await store.rename(draft, path).catch(() => store.remove(path).then(() => store.rename(draft, path)));
  });
}
