import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { prepareGenerated } from "./generated.mjs";

const require = createRequire(import.meta.url);
// Named apart from its import, or the type checker would take its globals, such as `console`, for Node's.
const COMPILER = "assemblyscript/asc";
const FLAGS = ["-O3", "--runtime", "stub", "--noAssert", "--enable", "simd", "--use", "abort=", "--initialMemory", "1"];
const PARAMETER = /(\w+): (\w+)/g;
const FUNCTION = /^(?:export )?function (\w+)/gm;
const EXPORTED_NAME = /(?<=^export (?:function |\{[^}]*))\w+/gm;

/** The type of a module's functions. All that they take and give are numbers. */
function typesOf(source) {
  const functions = [...source.matchAll(/^export function (\w+)\(([^)]*)\): (\w+)/gm)].map(
    ([, name, parameters, result]) =>
      `  ${name}(${parameters.replace(PARAMETER, "$1: number")}): ${result === "void" ? "void" : "number"};\n`,
  );
  return `export interface Functions {\n${functions.join("")}}\nexport const wasm: { base64: string; functions?: Functions };\n`;
}

/**
 * A module's sources by path: its own file, and those in the folder of its name. Every function that its own file does
 * not export is marked to be inlined, since Node 20 inlines nothing in WebAssembly, and TypeScript's tools refuse a
 * decorator on a function.
 */
function sourcesOf(file) {
  const folder = file.slice(0, -".ts".length);
  const parts = existsSync(folder) ? readdirSync(folder).map((part) => join(folder, part)) : [];
  const offered = readFileSync(file, "utf8").match(EXPORTED_NAME);
  const marked = (head, name) => (offered.includes(name) ? head : `@inline ${head}`);
  return new Map([file, ...parts].map((path) => [path, readFileSync(path, "utf8").replace(FUNCTION, marked)]));
}

/** Turns each wasm/NAME.ts of a package, in AssemblyScript, into gen/NAME.js and gen/NAME.d.ts, unless they are up to date. */
export async function generateWasm(folder) {
  const [sources, gen] = ["wasm", "gen"].map((name) => resolve(folder, name));
  if (!existsSync(sources)) return;
  prepareGenerated(folder);
  const names = readdirSync(sources).flatMap((file) => (file.endsWith(".ts") ? basename(file, ".ts") : []));
  for (const name of names) {
    const [file, output] = [join(sources, `${name}.ts`), join(gen, name)];
    const texts = sourcesOf(file);
    const source = [...texts.values()].join("");
    const hash = createHash("sha256").update(require("assemblyscript/package.json").version);
    const stamp = `// ${hash
      .update(readFileSync(new URL(import.meta.url)))
      .update(source)
      .digest("hex")}\n`;
    if (existsSync(`${output}.js`) && readFileSync(`${output}.js`, "utf8").startsWith(stamp)) continue;

    const { default: asc } = await import(COMPILER);
    const written = [];
    const writeFile = (_, bytes) => void written.push(Buffer.from(bytes).toString("base64"));
    const readFile = (path, base) => texts.get(resolve(base, path)) ?? null;
    const { error, stderr } = await asc.main([file, "--outFile", `${name}.wasm`, ...FLAGS], { readFile, writeFile });
    if (error) throw new Error(`${file} does not compile:\n${stderr}`);
    writeFileSync(`${output}.d.ts`, typesOf(source));
    writeFileSync(`${output}.js`, `${stamp}export const wasm = { base64: "${written[0]}" };\n`);
  }
}
