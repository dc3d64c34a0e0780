import { existsSync, readdirSync, rmSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cannotStore } from "../store.js";

/** The code of detached jobs, a file for each application that has not ended. It is too large for a record. */
export class Archives {
  constructor(private readonly path: string) {}

  async write(applicationId: string, archive: Uint8Array): Promise<void> {
    try {
      await mkdir(this.path, { recursive: true, mode: 0o700 });
      await writeFile(join(this.path, applicationId), archive, { flush: true });
    } catch (cause) {
      this.remove(applicationId);
      throw cannotStore(this.path, cause);
    }
  }

  read(applicationId: string): Promise<Buffer> {
    return readFile(join(this.path, applicationId));
  }

  /** One that cannot be deleted now is left to `sweep`. */
  remove(applicationId: string): void {
    rm(join(this.path, applicationId), { force: true }).catch(() => {});
  }

  sweep(isWanted: (applicationId: string) => boolean): void {
    for (const id of existsSync(this.path) ? readdirSync(this.path) : [])
      if (!isWanted(id)) rmSync(join(this.path, id));
  }
}
