import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { folder } from "../workspace.js";

/** A store, seen without Heddle. */
export interface Witness {
  /** True if the store cannot start a listing after a name. */
  readonly listsAll?: boolean;
  /** A fresh directory's path. */
  place(): Promise<string>;
  /** Every file below a directory, hidden and unfinished ones too, by relative path. */
  tree(directory: string): Promise<Record<string, Buffer>>;
  put(path: string, content: string): Promise<unknown>;
}

const tree = async (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [relative(root, join(parentPath, name)), readFileSync(join(parentPath, name))]),
  );

export const disk: Witness = {
  place: async () => folder(),
  tree,
  async put(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  },
};

/** The files below a directory. Parts' numbers, and the job's id that S3 and appends add, are left out. */
export const namesSeenBy =
  ({ tree }: Witness) =>
  async (root: string) =>
    Object.keys(await tree(root))
      .map((name) => name.replace(/part-([\da-f]{25}-)?\d{5}(-[\da-f]{8})?/, "part"))
      .sort();
