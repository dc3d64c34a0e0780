import { existsSync } from "node:fs";
import { FetchError } from "../error.js";
import type { ExecutorAddress, ExecutorContext, FileRange } from "../service.js";
import type { Peers } from "./peers.js";
import { readScratchFile } from "./scratch-files.js";

/** Reads any executor's scratch files, and follows those of one that has left to its heir. */
export function fileReader(
  self: Pick<ExecutorAddress, "id" | "host">,
  peers: Peers,
  findHeir: (id: string) => Promise<ExecutorAddress | undefined>,
): ExecutorContext["read"] {
  const heirs = new Map<string, ExecutorAddress>();

  async function readAt(from: ExecutorAddress, range: FileRange): Promise<Buffer> {
    // A neighbour's files are read straight from the disk, which saves both sides copying them through a socket.
    const isWithinReach = from.id === self.id || (from.host === self.host && existsSync(`${from.scratch}/.`));
    if (!isWithinReach) return peers.read(from, range);
    try {
      return readScratchFile(from.scratch, range);
    } catch (error) {
      throw new FetchError(from.id, error);
    }
  }

  async function read(from: ExecutorAddress, range: FileRange, passed: readonly string[]): Promise<Buffer> {
    try {
      return await readAt(from, range);
    } catch (error) {
      const heir = heirs.get(from.id) ?? (await findHeir(from.id).catch(() => undefined));
      if (!heir || passed.includes(heir.id)) throw error;
      heirs.set(from.id, heir);
      // The heir may never have been given this file, and is not to blame.
      return read(heir, range, [...passed, from.id]).catch(() => Promise.reject(error));
    }
  }

  return (from, range) => read(from, range, []);
}
