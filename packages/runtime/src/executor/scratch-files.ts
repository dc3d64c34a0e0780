import { closeSync, openSync, readSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Listener, listen } from "@heddle/transport";
import { readFiles } from "../protocol.js";
import type { FileRange } from "../service.js";

const COPY_CHUNK_BYTES = 2 ** 20;

function pathOf(scratch: string, file: string): string {
  if (!/^\w[\w.-]*$/.test(file)) throw new Error(`"${file}" is not the name of a scratch file`);
  return join(scratch, file);
}

export function readScratchFile(scratch: string, { file, start, length }: FileRange): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const descriptor = openSync(pathOf(scratch, file), "r");
  try {
    for (let filled = 0; filled < length; ) {
      const count = readSync(descriptor, bytes, filled, length - filled, start + filled);
      if (count === 0) throw new Error(`${file} ends before byte ${start + length}`);
      filled += count;
    }
  } finally {
    closeSync(descriptor);
  }
  return bytes;
}

/** Makes all of the file or none. It leaves half of the disk's free space to the executor's own tasks. */
export async function copyScratchFile(
  scratch: string,
  { file, bytes }: { readonly file: string; readonly bytes: number },
  read: (range: FileRange) => Promise<Buffer>,
): Promise<void> {
  const { bavail, bsize } = statfsSync(scratch);
  if (2 * bytes > bavail * bsize) throw new Error(`there is too little room for ${file}`);
  const path = pathOf(scratch, file);
  const descriptor = openSync(path, "wx");
  try {
    for (let start = 0; start < bytes; start += COPY_CHUNK_BYTES)
      writeFileSync(descriptor, await read({ file, start, length: Math.min(COPY_CHUNK_BYTES, bytes - start) }));
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

export function serveScratchFiles(scratch: string, secret: string, host: string | undefined): Promise<Listener> {
  return listen({
    host,
    advertisedHost: host,
    secret,
    identify: () => true,
    onChannel(channel) {
      channel.keepAlive(false);
      channel.serve(readFiles, ({ ranges }) => ({
        contents: ranges.map(({ file, start, length }) =>
          readScratchFile(scratch, { file: file ?? "", start: start ?? 0, length: length ?? 0 }),
        ),
      }));
    },
  });
}
