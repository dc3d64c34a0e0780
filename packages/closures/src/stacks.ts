import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { toPath } from "./paths.js";
import type { Script } from "./reflection/inspector.js";
import { type Shift, unshift } from "./syntax/edits.js";

// A shipped function's frames read `URL?shipped=N:LINE:COLUMN`, with the position in the driver's script.
// N names the script and the insertions made in that function, which only the driver knows.
const POSITION = /\?shipped=(\d+):(\d+)(?::(\d+))?/;

const sites: { readonly script: Script; readonly shifts: readonly Shift[] }[] = [];
const siteNumbers = new Map<string, number>();
const sourceMaps = new WeakMap<Script, { map: SourceMap; base: URL } | undefined>();

export function shippedFilename(script: Script, shifts: readonly Shift[]): string {
  const key = `${script.id} ${shifts.join()}`;
  const number = siteNumbers.get(key) ?? sites.push({ script, shifts }) - 1;
  siteNumbers.set(key, number);
  return `${script.url}?shipped=${number}`;
}

/** Points the frames of functions that this process captured at the user's source. */
export function mapStack(stack: string): string {
  return stack.split("\n").map(mapFrame).join("\n");
}

/** The same for what a task has printed, which need not be text. */
export function mapOutput(output: Uint8Array): Uint8Array {
  const bytes = Buffer.from(output.buffer, output.byteOffset, output.length);
  return bytes.includes("?shipped=") && isUtf8(bytes) ? Buffer.from(mapStack(bytes.toString())) : output;
}

function placeOf(frame: string) {
  const [position, number, lineText, columnText] = POSITION.exec(frame) ?? [];
  const site = sites[Number(number)];
  const line = Number(lineText) - 1;
  return site && { script: site.script, position, line, column: unshift(site.shifts, line, Number(columnText) - 1) };
}

function mapFrame(frame: string): string {
  const at = placeOf(frame);
  if (!at) return frame;
  // Node's heading for an uncaught error has no column, without which a source map cannot tell the line.
  const place = Number.isNaN(at.column) ? toPath(at.script.url) : sourcePosition(at.script, at.line, at.column);
  return frame.replace(at.script.url + at.position, () => place);
}

/** What the user's source calls the identifier that a frame points at, if its source map says. */
export function nameInSource(frame: string): string | undefined {
  const at = placeOf(frame);
  return at && Reflect.get(sourceMapOf(at.script)?.map.findEntry(at.line, at.column) ?? {}, "name");
}

function sourceMapOf(script: Script) {
  if (!sourceMaps.has(script)) sourceMaps.set(script, loadSourceMap(script));
  return sourceMaps.get(script);
}

function sourcePosition(script: Script, line: number, column: number): string {
  const { map, base } = sourceMapOf(script) ?? {};
  const entry = map?.findEntry(line, column);
  if (!entry || !("originalSource" in entry) || !entry.originalSource)
    return `${toPath(script.url)}:${line + 1}:${column + 1}`;
  return `${toPath(toUrl(entry.originalSource, base).href)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}

function toUrl(pathOrUrl: string, base?: URL): URL {
  return isAbsolute(pathOrUrl) ? pathToFileURL(pathOrUrl) : new URL(pathOrUrl, base);
}

function loadSourceMap({ url, sourceMapUrl }: Script): { map: SourceMap; base: URL } | undefined {
  if (!sourceMapUrl) return undefined;
  try {
    const inline = sourceMapUrl.startsWith("data:");
    const base = inline ? toUrl(url) : new URL(sourceMapUrl, toUrl(url));
    const json = inline ? Buffer.from(sourceMapUrl.slice(sourceMapUrl.indexOf(",") + 1), "base64") : readFileSync(base);
    return { map: new SourceMap(JSON.parse(json.toString())), base };
  } catch {
    // Packages often name a map that they do not ship. The script's own position is the next best thing.
    return undefined;
  }
}
