import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { compileFunction } from "node:vm";
import { ByteReader } from "../bytes.js";
import { isHeddle } from "../paths.js";
import { isObject } from "../reflection/objects.js";
import { IMPORT_META } from "../syntax/names.js";
import { registeredModule } from "./references.js";

export interface Bundle {
  readonly id: string;
  readonly bytes: Uint8Array;
}

/** One file of a package, as CommonJS. Files stay apart so that a later bundle can share them instead of copying. */
export interface BundledFile {
  /** Its path on the driver. */
  readonly path: string;
  readonly code: string;
  readonly wasModule: boolean;
  /** The path that each of its specifiers resolved to. */
  readonly imports: Readonly<Record<string, string>>;
}

export const BUNDLE_VERSION = 1;

const files = new Map<string, BundledFile>();
const modules = new Map<string, { exports: unknown }>();

export async function installBundle({ bytes }: Bundle): Promise<void> {
  const input = new ByteReader(bytes);
  input.version(BUNDLE_VERSION);

  const { gunzip } = await import("node:zlib");
  const contents: BundledFile[] = JSON.parse((await promisify(gunzip)(input.bytes())).toString());
  for (const file of contents) if (!files.has(file.path)) files.set(file.path, file);
}

export function isInstalled(path: string): boolean {
  return files.has(path);
}

export function installedText(path: string): string | undefined {
  return files.get(path)?.code;
}

export function wasModule(path: string): boolean {
  return files.get(path)?.wasModule === true;
}

/** By the names that references use. */
export function evaluatedModules(): [string, unknown][] {
  return [...modules].map(([path, { exports }]) => [wasModule(path) ? pathToFileURL(path).href : path, exports]);
}

export function requireInstalled(path: string): unknown {
  const file = files.get(path);
  if (!file || modules.has(path)) return modules.get(path)?.exports;
  const module = { exports: {}, id: path, filename: path, require: requireFor(file) };
  modules.set(path, module);
  try {
    const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
    const scope = { exports: module.exports, require: module.require, module, [IMPORT_META]: meta };
    // An ES module is free to declare these two names itself.
    const names = file.wasModule ? scope : { ...scope, __filename: path, __dirname: meta.dirname };
    compileFunction(file.code, Object.keys(names), { filename: path }).apply(module.exports, Object.values(names));
    return module.exports;
  } catch (error) {
    modules.delete(path);
    throw error;
  }
}

/** What was not bundled (Node's modules, addons, computed specifiers) is looked for on disk, where the driver has it. */
function requireFor(importer: BundledFile) {
  const fromDisk = createRequire(importer.path);
  return Object.assign((specifier: string) => {
    const own =
      isHeddle(specifier) &&
      (registeredModule(specifier) ?? registeredModule(specifier.replace(/^heddle\//, "@heddle/")));
    if (own) return own;
    const file = files.get(importer.imports[specifier] ?? "");
    const exports = file ? requireInstalled(file.path) : fromDisk(specifier);
    // For an ES module, Node's default import of CommonJS is the whole of its exports, whatever they claim.
    const claims = importer.wasModule && file && !file.wasModule && isObject(exports) && "__esModule" in exports;
    return claims ? { ...exports, __esModule: true, default: exports } : exports;
  }, fromDisk);
}
