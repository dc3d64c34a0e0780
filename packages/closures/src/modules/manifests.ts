import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

type Ranges = Readonly<Record<string, string>>;

interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly dependencies?: Ranges;
  readonly devDependencies?: Ranges;
  readonly optionalDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
  readonly files?: readonly string[];
  readonly sideEffects?: unknown;
}

export function remembered<T>(work: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as T;
  };
}

export const manifestIn = remembered((folder): Manifest => {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  } catch {
    return {};
  }
});

/** The real folder of the package that code in `folder` gets by this name. */
export function findPackage(name: string, folder: string): string | undefined {
  const places = createRequire(join(folder, "package.json")).resolve.paths("package") ?? [];
  const found = places.map((place) => join(place, name)).find((path) => existsSync(path));
  return found && realpathSync(found);
}

/** What the package in a folder depends on, each with its folder if it is installed. */
export const dependenciesIn = remembered((folder): ReadonlyMap<string, string | undefined> => {
  const { dependencies, optionalDependencies, peerDependencies } = manifestIn(folder);
  const names = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  return new Map(names.map((name) => [name, findPackage(name, folder)]));
});

/** A package's folder, then those of all that it depends on, however indirectly. */
export function treeOf(start: string, follows = (_name: string) => true): string[] {
  const folders = new Set([start]);
  for (const folder of folders)
    for (const [name, found] of dependenciesIn(folder)) if (found && follows(name)) folders.add(found);
  return [...folders];
}

const NEVER_LOADED = /\.(d\.[cm]?ts|map|md)$/i;

/** The files of a package that it may need when it runs, without those of its dependencies. */
export function loadableFilesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : loadableFilesIn(join(folder, entry.name));
    return entry.isFile() && !NEVER_LOADED.test(entry.name) ? join(folder, entry.name) : [];
  });
}
