// What an installed package is: its version and those of all that it depends on, and its files where a version may lie.

import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { dependenciesIn, findPackage, manifestIn, remembered, treeOf } from "../modules/manifests.js";
import { isHeddle, packageOf, toPath } from "../paths.js";
import { nameIn } from "../settings/family.js";

/** Up to this size, the files of a package that a function names are read even if it came from a registry. */
const SMALL = { files: 200, bytes: 2 ** 21 };
const ANY_SIZE = { files: Number.POSITIVE_INFINITY, bytes: Number.POSITIVE_INFINITY };

/** Hidden files are left out, since packages keep their caches there. */
function contentsOf(folder: string, limit: typeof SMALL): string[] | undefined {
  const files: string[] = [];
  const folders = [""];
  let bytes = 0;
  for (const inner of folders) {
    for (const entry of readdirSync(join(folder, inner), { withFileTypes: true })) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const path = `${inner}/${entry.name}`;
      if (entry.isDirectory()) folders.push(path);
      const status = statSync(folder + path, { throwIfNoEntry: false });
      if (!status?.isFile()) continue;
      bytes += status.size;
      if (files.push(path) > limit.files || bytes > limit.bytes) return undefined;
    }
  }
  return files.sort().map((path) => `${path} ${hash("sha256", readFileSync(folder + path))}`);
}

/** Of an installation by npm, where each package came from. */
const originsIn = remembered((project): Record<string, { resolved?: string } | undefined> => {
  const lockfile = join(project, "node_modules", ".package-lock.json");
  return existsSync(lockfile) ? (JSON.parse(readFileSync(lockfile, "utf8")).packages ?? {}) : {};
});

const patchesIn = remembered((project) => {
  const folder = join(project, "patches");
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
});

/** It is linked, patched, or from a folder, an archive or Git: its files can change while its version stays. */
function isUnpublished(folder: string): boolean {
  const { name } = packageOf(join(folder, "package.json")) ?? {};
  if (!name || /[/\\]\.pnpm[/\\][^/\\]*(@(file|git|https?)\+|patch_hash)/.test(folder)) return true;
  const project = folder.slice(0, folder.search(/[/\\]node_modules[/\\]/));
  const { dependencies, devDependencies, optionalDependencies } = manifestIn(project);
  const range = { ...devDependencies, ...optionalDependencies, ...dependencies }[name] ?? "";
  return (
    /^(?!npm:|catalog:).*[:/]/.test(range) ||
    /^(file|git)/.test(originsIn(project)[folder.slice(project.length + 1).replaceAll("\\", "/")]?.resolved ?? "") ||
    patchesIn(project).some((patch) => patch.startsWith(`${name.replace("/", "+")}+`))
  );
}

const releaseIn = remembered((folder) => {
  const { name, version } = manifestIn(folder);
  return hash(
    "sha256",
    JSON.stringify([name, version, (!version || isUnpublished(folder)) && contentsOf(folder, ANY_SIZE)]),
  );
});

export interface Installation {
  readonly digest: string;
  /** Its own and its dependencies', in an order that the digest decides. */
  readonly folders: readonly string[];
}

export const installationIn = remembered((folder): Installation => {
  const folders = treeOf(folder, (name) => !isHeddle(name));
  const positions = new Map<unknown, number>(folders.map((each, at) => [each, at]));
  const releases = folders.map((each) => [
    releaseIn(each),
    [...dependenciesIn(each).values()].map((to) => positions.get(to)),
  ]);
  return { digest: hash("sha256", JSON.stringify([releases, contentsOf(folder, SMALL)])), folders };
});

/** By name, the packages that code in `file` gets for these specifiers. One that is not known may be any of the project's. */
export function packagesFor(
  specifiers: readonly (string | undefined)[],
  file: string,
): Map<string, string | undefined> {
  const from = dirname(toPath(file));
  let project = from;
  while (!existsSync(join(project, "package.json")) && dirname(project) !== project) project = dirname(project);
  const { name: own = "", devDependencies = {} } = manifestIn(project);
  const names = specifiers.flatMap((specifier) => {
    if (specifier !== undefined && isBuiltin(specifier)) return [];
    const name = specifier === undefined ? undefined : nameIn(specifier);
    if (name !== undefined) return [name];
    return packageOf(file)
      ? [packageOf(file)?.name ?? own]
      : [...dependenciesIn(project).keys(), ...Object.keys(devDependencies)];
  });
  return new Map(
    names.flatMap((name) =>
      isHeddle(name) ? [] : [[name, findPackage(name, from) ?? (name === own ? project : undefined)]],
    ),
  );
}
