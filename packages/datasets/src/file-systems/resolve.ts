import { DatasetError } from "../error.js";
import type { FileSystem, WritableFileSystem } from "./file-system.js";
import { LocalFileSystem } from "./local.js";

/** The file system that serves `path`: the one given, or else the one that its scheme names. */
export function fileSystemFor<Given extends FileSystem = never>(
  path: string,
  given?: Given,
): Given | WritableFileSystem {
  if (given) return given;
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(path)?.[1]?.toLowerCase() ?? "file";
  if (scheme === "file") return new LocalFileSystem();
  throw new DatasetError(
    "UNSUPPORTED_SCHEME",
    `No file system serves ${scheme}:// paths such as ${path}. Use a local path, or pass a fileSystem option.`,
  );
}
