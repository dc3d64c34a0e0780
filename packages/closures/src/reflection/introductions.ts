// To say which file a function is from, V8 lists every script and hashes each, Node's own too. That takes a tenth of a
// small job's time. So the modules that Heddle compiles or bundles introduce themselves, with a function of their own
// from which their script's id can be read, and most jobs never need the list.
import { findSourceMap } from "node:module";
import type { AnyFunction } from "./source.js";

export type Introduction = readonly [url: string, witness: AnyFunction];

const KEY = "heddle.introductions";

/** The first line of such an ES module. scripts/bundle.mjs has it too. */
export const INTRODUCTION = `(globalThis[Symbol.for("${KEY}")] ??= []).push([import.meta.url, function () {}]);`;

/** Those that have been made since the last call. */
export function takeIntroductions(): Introduction[] {
  return Reflect.get(globalThis, Symbol.for(KEY))?.splice(0) ?? [];
}

/** What the list of scripts would give. Node has kept the map, since the loader turns source maps on. */
export function sourceMapUrlOf(url: string): string {
  const map = findSourceMap(url)?.payload;
  return map ? `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}` : "";
}
