import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire, SourceMap } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { toPath } from "./paths.js";
import type { Script } from "./reflection/inspector.js";
import { type Shift, unshift } from "./syntax/edits.js";

// A shipped function's frames read `URL?shipped=N:LINE:COLUMN`, with the position in the driver's script.
// N names the script and the insertions made in that function, which only the driver knows.
const POSITION = /\?shipped=(\d+):(\d+)(?::(\d+))?/;

const require = createRequire(import.meta.url);
const sites: { readonly script: Script; readonly shifts: readonly Shift[] }[] = [];
const siteNumbers = new Map<string, number>();
/** By URL: the scripts that copies of their functions pass for, while a debugger is attached. */
const disguised = new Map<string, Script>();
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

export function placeOf(frame: string) {
  const [position, number, lineText, columnText] = POSITION.exec(frame) ?? [];
  const site = sites[Number(number)];
  const line = Number(lineText) - 1;
  return site && { script: site.script, position, line, column: unshift(site.shifts, line, Number(columnText) - 1) };
}

/** A frame that Node has mapped already has a path, and not a URL. */
function mapDisguised(whole: string, url: string, line: string, column: string): string {
  const script = disguised.get(url);
  return script ? sourcePosition(script, Number(line) - 1, Number(column) - 1) : whole;
}

function mapFrame(frame: string): string {
  const at = placeOf(frame);
  if (!at) return disguised.size > 0 ? frame.replace(/(file:\S+):(\d+):(\d+)/, mapDisguised) : frame;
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

/** The rest of the line in the user's source, from what a place in a script was compiled from. */
export function sourceTextAt(script: Script, line: number, column: number): string | undefined {
  const [, file = "", row, offset] = /^(.*):(\d+):(\d+)$/s.exec(sourcePosition(script, line, column)) ?? [];
  try {
    return readFileSync(file, "utf8")
      .split("\n")
      [Number(row) - 1]?.slice(Number(offset) - 1);
  } catch {
    return undefined;
  }
}

/** What a debugger needs to take a copy of a shipped function, which starts at `line` and `column`, for the original. */
export function disguiseOf(filename: string, start: { line: number; column: number }, lines: number) {
  const site = sites[Number(/\?shipped=(\d+)$/.exec(filename)?.[1])];
  if (site) disguised.set(site.script.url, site.script);
  const found = site && sourceMapOf(site.script);
  if (!site || !found) return site && { url: site.script.url, comment: "" };
  const { decode, encode }: typeof import("@jridgewell/sourcemap-codec") = require("@jridgewell/sourcemap-codec");
  const { payload } = found.map;
  const segments = decode(payload.mappings);
  for (const [line, column, length] of site.shifts.toReversed())
    for (const segment of segments[line] ?? []) if (segment[0] >= column) segment[0] += length;
  // Debuggers count the positions of a script that starts part way through its file from that start.
  const [first = [], ...rest] = segments.slice(start.line, start.line + lines);
  for (const segment of first) segment[0] -= start.column;
  const sources = payload.sources.map((source) => toUrl(source, found.base).href);
  const map = { ...payload, sources, mappings: encode([first.filter(([column]) => column >= 0), ...rest]) };
  const data = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return { url: site.script.url, comment: `\n//# sourceMappingURL=${data}` };
}

export function sourcePosition(script: Script, line: number, column: number): string {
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
