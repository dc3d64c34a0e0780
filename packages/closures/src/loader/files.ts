import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isHeddle, packageOf } from "../paths.js";

export const TYPESCRIPT = /\.([cm]?ts|tsx)$/;

const heddleFolders = new Map<string, boolean>();

/** Neither an installed package nor a checkout of Heddle itself. */
export function isUserFile(path: string): boolean {
  if (packageOf(path)) return false;
  const folder = /^(.*)[/\\](?:dist|gen)[/\\]/.exec(path)?.[1];
  if (folder === undefined) return true;
  if (!heddleFolders.has(folder)) {
    const manifest = join(folder, "package.json");
    heddleFolders.set(
      folder,
      existsSync(manifest) && isHeddle(String(JSON.parse(readFileSync(manifest, "utf8")).name)),
    );
  }
  return !heddleFolders.get(folder);
}

export function isFile(path: string | URL): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function isRelative(specifier: string): boolean {
  return /^(\.|\/|file:)/.test(specifier);
}

/** What TypeScript would take a relative specifier to mean, when no file has that very name. */
export function sourceCandidates(specifier: string): string[] {
  if (!isRelative(specifier)) return [];
  if (/\.[cm]?jsx?$/.test(specifier)) return [specifier.replace(/js(x?)$/, "ts$1"), specifier.replace(/js$/, "tsx")];
  const extensions = [".ts", ".tsx", ".mts", ".js", ".mjs", ".json"];
  return [specifier, `${specifier}/index`].flatMap((stem) => extensions.map((extension) => stem + extension));
}

/** Starts the specifier of a module that only tells the recorder of an import: 1 or 0 for a bare one, then its own. */
export const IMPORT_NOTE = "heddle-note:";
