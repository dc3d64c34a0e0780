import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { MAX_ARCHIVE_BYTES } from "@heddle/client/protocol";
import { type BuildFailure, build, type Metafile } from "esbuild";
import { ClusterError } from "../error.js";
import type { Archive } from "./unpack.js";

const MAX_UNPACKED_BYTES = 4 * MAX_ARCHIVE_BYTES;
const INSTALLED_PACKAGE = /^.*\/node_modules\/(@[^/]+\/)?[^./][^/]*(?=\/)/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^./#][^/:]*(?=\/|$)/;
const NEVER_LOADED = /\.(d\.[cm]?ts|map|md)$/i;

/**
 * Packs a script with the files that it imports, and the whole of each package that it does. They stay separate files
 * rather than one bundle, so that the job's functions travel, and its errors read, just as they do without --detach.
 */
export async function packJob(job: string): Promise<{ script: string; archive: Buffer }> {
  const script = realpathSync(job);
  const files = new Set<string>();
  const packages = new Set<string>();
  const links: Record<string, string> = {};
  for (const [input, { imports }] of Object.entries(await importGraph(script))) {
    const file = resolve("/", input);
    const installed = INSTALLED_PACKAGE.exec(file)?.[0];
    if (installed) packages.add(installed);
    else for (const own of [file, ...manifestsAbove(file).slice(0, 1)]) files.add(own);
    // Wherever the package manager put a package, and however it linked it, it will be found beside its importer.
    for (const { original = "", path, external } of imports) {
      const name = external ? undefined : PACKAGE_NAME.exec(original)?.[0];
      const target = name && packageFolder(resolve("/", path));
      if (!name || !target) continue;
      files.add(join(target, "package.json"));
      const link = join(installed ?? dirname(file), "node_modules", name);
      if (link !== target) links[link] = relative(dirname(link), target);
    }
  }
  for (const folder of packages) for (const file of filesIn(folder)) files.add(file);
  return {
    script,
    archive: compress(
      job,
      [...files].filter((file) => existsSync(file)),
      links,
    ),
  };
}

async function importGraph(script: string): Promise<Metafile["inputs"]> {
  const { metafile } = await build({
    entryPoints: [script],
    absWorkingDir: "/",
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    // Resolve as Node does, to find the very files that it will load.
    mainFields: ["main"],
    conditions: ["module-sync", "node-addons"],
    tsconfigRaw: {},
    loader: { ".node": "empty" },
    external: ["heddle", "@heddle/*"],
    logLevel: "silent",
  }).catch((cause: Partial<BuildFailure>) => {
    const { text, location } = cause.errors?.[0] ?? { text: String(cause), location: null };
    const where = location ? `${resolve("/", location.file)}:${location.line}: ` : "";
    throw new ClusterError("JOB_NOT_PACKED", `${where}${text}. Correct that, so that the job can be sent.`, { cause });
  });
  return metafile.inputs;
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

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : filesIn(join(folder, entry.name));
    return entry.isFile() && !NEVER_LOADED.test(entry.name) ? join(folder, entry.name) : [];
  });
}

function compress(job: string, paths: readonly string[], links: Archive["links"]): Buffer {
  const files = paths.map((path) => ({ path, ...statSync(path) }));
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_UNPACKED_BYTES) {
    const contents = files.map(({ path, mode }) => ({
      path,
      mode: mode & 0o777,
      base64: readFileSync(path, "base64"),
    }));
    const archive = gzipSync(JSON.stringify({ version: 1, files: contents, links } satisfies Archive));
    if (archive.length <= MAX_ARCHIVE_BYTES) return archive;
  }
  const largest = files.reduce((a, b) => (b.size > a.size ? b : a)).path;
  throw new ClusterError(
    "JOB_TOO_LARGE",
    `${job} and what it imports exceed ${MAX_UNPACKED_BYTES / 2 ** 20} MiB, or ${MAX_ARCHIVE_BYTES / 2 ** 20} MiB ` +
      `compressed; the largest is ${largest}. Install it on the workers, and use \`heddle submit -- heddle run JOB\`.`,
  );
}
