import { createRequire } from "node:module";
import type { TransformFailure, TransformOptions, TransformResult } from "esbuild";
import { ClosureError } from "../errors.js";
import { INTRODUCTION } from "../reflection/introductions.js";
import { applyEdits, type Shift } from "../syntax/edits.js";
import { TYPESCRIPT } from "./files.js";
import { mayNeedEdits, REWRITES } from "./rewrites.js";
import { projectOf } from "./tsconfig.js";
import { watchPackages } from "./watch-packages.js";

type Format = "module" | "commonjs";

const require = createRequire(import.meta.url);
const esbuild = (): typeof import("esbuild") => require("esbuild");

export function optionsFor(path: string, format: Format): TransformOptions {
  const typed = TYPESCRIPT.test(path);
  return {
    loader: path.endsWith(".tsx") ? "tsx" : typed ? "ts" : "js",
    format: typed && format === "commonjs" ? "cjs" : undefined,
    platform: "node",
    target: `node${process.versions.node}`,
    tsconfigRaw: {
      compilerOptions: { ...(typed && projectOf(path)?.compilerOptions), alwaysStrict: typed && format === "commonjs" },
    },
    sourcefile: path,
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
  };
}

export async function compile(source: string, path: string, format: Format): Promise<string> {
  if (!TYPESCRIPT.test(path) && !mayNeedEdits(source)) return watchedOnly(source, path, format);
  try {
    const options = { ...optionsFor(path, format), banner: INTRODUCTION };
    return finish(await esbuild().transform(withoutBom(source), options), path, format);
  } catch (error) {
    throw explain(error, path);
  }
}

export function compileSync(source: string, path: string, format: Format): string {
  if (!TYPESCRIPT.test(path) && !mayNeedEdits(source)) return watchedOnly(source, path, format);
  try {
    return finish(esbuild().transformSync(withoutBom(source), optionsFor(path, format)), path, format);
  } catch (error) {
    throw explain(error, path);
  }
}

/** As in a bundler, the file's top-level keys are exports too. */
export async function jsonModule(source: string, path: string): Promise<string> {
  const json = withoutBom(source);
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    // Unlike JSON.parse, esbuild says on which line.
    throw explain(
      await esbuild()
        .transform(json, { loader: "json", logLevel: "silent" })
        .then(
          () => error,
          (failure) => failure,
        ),
      path,
    );
  }
  const keys =
    Array.isArray(data) || typeof data !== "object"
      ? []
      : Object.keys(data ?? {}).filter((key) => key !== "default" && /^[\w$]+$/.test(key));
  const named = keys.map((key, i) => `const v${i} = data["${key}"]; export { v${i} as "${key}" };`);
  return `const data = JSON.parse(${JSON.stringify(json)}); export default data; ${named.join(" ")}`;
}

function withoutBom(source: string): string {
  return source.replace(/^\uFEFF/, "");
}

function explain(error: unknown, path: string): unknown {
  const [first] = (error as Partial<TransformFailure>).errors ?? [];
  if (!first?.location) return error;
  const { line, column, lineText } = first.location;
  return new ClosureError(
    "SYNTAX_ERROR",
    `${path}:${line}:${column + 1}: ${first.text}`,
    `The line reads: ${lineText.trim().slice(0, 200)}`,
  );
}

/** JavaScript needs no compiling, and its lines stay where they are. */
function watchedOnly(source: string, path: string, format: Format): string {
  if (!watchPackages.applies(source)) return source;
  try {
    return applyEdits(source, watchPackages.edits(source, format === "module" ? "module" : "script", path)).text;
  } catch {
    // Node says what is wrong with it.
    return source;
  }
}

function finish(result: TransformResult, path: string, format: Format): string {
  let { code, map } = result;
  for (const { applies, edits } of [...REWRITES, watchPackages]) {
    if (!applies(code)) continue;
    const { text, shifts } = applyEdits(code, edits(code, format === "module" ? "module" : "script", path));
    code = text;
    if (shifts.length > 0) map = shiftMap(map, shifts);
  }
  return `${code}//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}\n`;
}

function shiftMap(json: string, shifts: readonly Shift[]): string {
  const { decode, encode }: typeof import("@jridgewell/sourcemap-codec") = require("@jridgewell/sourcemap-codec");
  const map = JSON.parse(json);
  const lines = decode(map.mappings);
  for (const [line, column, length] of shifts.toReversed()) {
    for (const segment of lines[line] ?? []) if (segment[0] >= column) segment[0] += length;
  }
  return JSON.stringify({ ...map, mappings: encode(lines) });
}
