import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { HeddleError } from "@heddle/base";
import { MAX_ARCHIVE_BYTES } from "@heddle/client/protocol";
import { loadableFilesIn } from "@heddle/closures";
import { mappedFile, tsconfigsFor } from "@heddle/closures/loader";
import type { RunOptions } from "@heddle/runtime/options";
import { importGraph } from "./import-graph.js";
import type { Archive } from "./unpack.js";

const MAX_UNPACKED_BYTES = 4 * MAX_ARCHIVE_BYTES;
const INSTALLED_PACKAGE = /^.*\/node_modules\/(@[^/]+\/)?[^./][^/]*(?=\/)/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^./#][^/:]*(?=\/|$)/;

/**
 * Packs a script with the files that it imports, and the whole of each package that it does. They stay separate files
 * rather than one bundle, so that the job's functions travel, and its errors read, just as they do without --detach.
 */
export async function packJob(job: string): Promise<{ script: string; archive(options: RunOptions): Buffer }> {
  const script = realpathSync(job);
  const files = new Set<string>();
  const packages = new Set<string>();
  const links: Record<string, string> = {};
  const tsconfigs = new Map<string, string>();
  for (const [input, { imports }] of Object.entries(await importGraph(script))) {
    const file = resolve("/", input);
    const installed = INSTALLED_PACKAGE.exec(file)?.[0];
    if (installed) packages.add(installed);
    else for (const own of [file, ...manifestsAbove(file).slice(0, 1)]) files.add(own);
    for (const [path, text] of tsconfigsFor(file)) tsconfigs.set(path, text);
    // Wherever the package manager put a package, and however it linked it, it will be found beside its importer.
    for (const { original = "", path, external } of imports) {
      const name = external || mappedFile(original, file) ? undefined : PACKAGE_NAME.exec(original)?.[0];
      const target = name && packageFolder(resolve("/", path));
      if (!name || !target) continue;
      files.add(join(target, "package.json"));
      const link = join(installed ?? dirname(file), "node_modules", name);
      if (link !== target) links[link] = relative(dirname(link), target);
    }
  }
  for (const folder of packages) for (const file of loadableFilesIn(folder)) files.add(file);
  const paths = [...new Set([...files, ...tsconfigs.keys()])].filter((file) => existsSync(file));
  return { script, archive: (options) => compress(job, paths, tsconfigs, { links, options }) };
}

/** Nearest first. */
function manifestsAbove(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  return [...[join(folder, "package.json")].filter((file) => existsSync(file)), ...manifestsAbove(folder)];
}

/** A package that is linked from a workspace is under no node_modules. */
function packageFolder(file: string): string | undefined {
  const installed = INSTALLED_PACKAGE.exec(file)?.[0];
  if (installed) return installed;
  const named = manifestsAbove(file).find((manifest) => /"name"\s*:/.test(readFileSync(manifest, "utf8")));
  return named && dirname(named);
}

/** `rewritten` holds the text of those files that do not go as they are. */
function compress(
  job: string,
  paths: readonly string[],
  rewritten: ReadonlyMap<string, string>,
  rest: Pick<Archive, "links" | "options">,
): Buffer {
  const files = paths.map((path) => ({ path, ...statSync(path) }));
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_UNPACKED_BYTES) {
    const contents = files.map(({ path, mode }) => ({
      path,
      mode: mode & 0o777,
      base64: Buffer.from(rewritten.get(path) ?? readFileSync(path)).toString("base64"),
    }));
    const archive = gzipSync(JSON.stringify({ version: 1, files: contents, ...rest } satisfies Archive));
    if (archive.length <= MAX_ARCHIVE_BYTES) return archive;
  }
  const largest = files.reduce((a, b) => (b.size > a.size ? b : a)).path;
  throw new HeddleError(
    "JOB_TOO_LARGE",
    `${job} and what it imports exceed ${MAX_UNPACKED_BYTES / 2 ** 20} MiB, or ${MAX_ARCHIVE_BYTES / 2 ** 20} MiB ` +
      `compressed; the largest is ${largest}. Install it on the workers, and use \`heddle submit -- heddle run JOB\`.`,
  );
}
