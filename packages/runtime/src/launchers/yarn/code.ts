import { createHash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { dependenciesIn, isHeddle, loadableFilesIn, manifestIn } from "@heddle/closures";
import { YARN_EXECUTOR_ENTRY } from "../../executor-command.js";
import type { Payload } from "./staging.js";

/** In the root package's bundle: those of its dependencies that a job may load. The rest are the manager's. */
declare const HEDDLE_JOB_LIBRARIES: string | undefined;

/** What the archive's top holds, for `node` to run. */
export const MAIN = "main.mjs";

/** A file or a link. */
interface Entry {
  readonly name: string;
  readonly bytes?: Buffer;
  readonly linkname?: string;
}

/** The folder of the package whose `dist` holds this file. */
const packageOf = (entry: URL) => dirname(dirname(realpathSync(entry)));

/** Each package with what it needs. What is optional is for the driver, or built for its machine. */
function packagesFrom(roots: readonly string[]): Map<string, [name: string, folder: string][]> {
  const packages = new Map(roots.map((root) => [root, [] as [string, string][]]));
  for (const [folder, needs] of packages) {
    const { name: own, optionalDependencies = {} } = manifestIn(folder);
    const only =
      own === "heddle" && typeof HEDDLE_JOB_LIBRARIES !== "undefined" ? HEDDLE_JOB_LIBRARIES.split(",") : undefined;
    for (const [name, found] of dependenciesIn(folder)) {
      if (!found || name in optionalDependencies || only?.includes(name) === false) continue;
      needs.push([name, found]);
      if (!packages.has(found)) packages.set(found, []);
    }
  }
  return packages;
}

function filesOf(folder: string): string[] {
  const { name = "", files = [] } = manifestIn(folder);
  // Heddle's own may be a checkout, with much else in it.
  if (!isHeddle(name)) return loadableFilesIn(folder).filter((file) => !/\.[cm]?ts$/.test(file));
  return [join(folder, "package.json"), ...files.flatMap((part) => loadableFilesIn(join(folder, part)))];
}

function entriesFor(service: URL | undefined): Entry[] {
  const packages = packagesFrom(
    [YARN_EXECUTOR_ENTRY, ...(service?.protocol === "file:" ? [service] : [])].map(packageOf),
  );
  const folders = [...packages.keys()];
  // Packages keep their places relative to one another, so the archive is the same wherever they are installed.
  let top = folders[0] ?? "";
  while (folders.some((folder) => relative(top, folder).split(sep)[0] === "..")) top = dirname(top);
  const nameOf = (path: string) => relative(top, path).replaceAll(sep, "/");

  const files = folders.flatMap(filesOf).sort();
  const links = [...packages].flatMap(([folder, needs]) =>
    needs.flatMap(([name, target]) => {
      const link = join(folder, "node_modules", name);
      return link === target
        ? []
        : { name: nameOf(link), linkname: relative(dirname(link), target).replaceAll(sep, "/") };
    }),
  );
  const specifier = (file: string) => JSON.stringify(`.${pathToFileURL(`/${nameOf(file)}`).pathname}`);
  const services = files.flatMap((file) => {
    const [, name] = /[/\\]dist[/\\](\w+)-service\.entry\.js$/.exec(file) ?? [];
    return name ? `${name}: () => import(${specifier(file)})` : [];
  });
  const main = `import { runContainer } from ${specifier(realpathSync(fileURLToPath(YARN_EXECUTOR_ENTRY)))};\nawait runContainer({ ${services.join(", ")} });\n`;
  return [
    { name: MAIN, bytes: Buffer.from(main) },
    ...files.map((file) => ({ name: nameOf(file), bytes: readFileSync(file) })),
    ...links,
  ];
}

/**
 * Heddle as the driver has it installed, for executors of `service`. The files go as they are and are not bundled, since
 * some find others by their paths.
 */
export function ownCode(service: URL | undefined): Payload {
  const entries = entriesFor(service);
  const hash = createHash("sha256");
  for (const { name, bytes, linkname } of entries)
    hash.update(`${name}\0${linkname}\0${bytes?.length}\0`).update(bytes ?? "");
  return {
    name: `heddle-${hash.digest("hex")}.tgz`,
    async *read() {
      const { packTar } = await import("modern-tar");
      const members = entries.map(({ bytes, ...header }) => ({
        header: { ...header, size: bytes?.length ?? 0, type: bytes ? ("file" as const) : ("symlink" as const) },
        body: bytes,
      }));
      yield await promisify(gzip)(await packTar(members), { level: 1 });
    },
  };
}
