import { link, open, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { HeddleError, hasCode } from "@heddle/base";

/** Waits until a file's bytes, or a directory's names, are on the disk. */
export async function sync(path: string): Promise<void> {
  const handle = await open(path, "r");
  try {
    await handle.sync();
  } catch (error) {
    // Some mounts have no such call for a directory.
    if (!hasCode(error, "EINVAL", "ENOTSUP") || !(await handle.stat()).isDirectory()) throw error;
  } finally {
    await handle.close();
  }
}

/** By a link, since a rename would replace a rival's file, and opening the name itself would show half of this one. */
export async function createThrough(draft: string, path: string, bytes: Uint8Array): Promise<boolean> {
  await writeFile(draft, bytes, { flag: "wx" });
  await sync(draft);
  try {
    await link(draft, path);
  } catch (cause) {
    if (hasCode(cause, "EEXIST")) return false;
    if (!hasCode(cause, "EPERM", "ENOTSUP", "ENOSYS")) throw cause;
    const message = `Cannot make ${path} safely: its disk has no hard links, so two writers could both take the name. Use another disk or, for a mounted bucket, its s3:// path.`;
    throw new HeddleError("UNSAFE_STORE", message, { cause });
  }
  await sync(dirname(path));
  return true;
}
