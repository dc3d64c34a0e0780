import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { HeddleError } from "@heddle/base";
import type { RunOptions } from "@heddle/runtime/options";

/** A detached job's code, as gzipped JSON. Paths are absolute, as they were where it was packed. */
export interface Archive {
  readonly version: 1;
  readonly files: readonly { readonly path: string; readonly mode: number; readonly base64: string }[];
  /** Symbolic links, each with its relative target. */
  readonly links: Readonly<Record<string, string>>;
  readonly options?: RunOptions;
}

/** Replaces an archive with a folder beside it. `placeOf` says where a packed path now is. */
export function unpackJob(file: string): { placeOf(path: string): string; options: RunOptions } {
  const { version, files, links, options = {} }: Archive = JSON.parse(gunzipSync(readFileSync(file)).toString());
  if (version !== 1) {
    throw new HeddleError("INVALID_ARCHIVE", "The job was packed by a newer Heddle. Install that on the workers.");
  }
  const placeOf = (path: string) => join(dirname(file), "job", resolve("/", path));
  const prepared = (path: string) => {
    mkdirSync(dirname(placeOf(path)), { recursive: true });
    return placeOf(path);
  };
  for (const { path, mode, base64 } of files) writeFileSync(prepared(path), base64, { encoding: "base64", mode });
  for (const [path, target] of Object.entries(links))
    if (!existsSync(placeOf(path))) symlinkSync(target, prepared(path));
  rmSync(file);
  return { placeOf, options };
}
