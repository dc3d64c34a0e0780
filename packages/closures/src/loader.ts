import { readFileSync } from "node:fs";
import Module, { createRequire, register } from "node:module";
import { fileURLToPath } from "node:url";
import { isUserFile, sourceCandidates, TYPESCRIPT } from "./loader/files.js";
import { compileSync } from "./loader/transform.js";
import { mappedFile } from "./loader/tsconfig.js";
import { indexBuiltins } from "./modules/references.js";
import { classHooks, HOOKS_KEY } from "./reflection/class-hooks.js";
import { journal } from "./settings/journal.js";
import { recorder } from "./settings/recorder.js";
import { analyse } from "./syntax/analysis.js";
import { RECORDER } from "./syntax/names.js";

export { optionsFor as compilerOptionsFor } from "./loader/transform.js";
export { mappedFile, tsconfigsFor } from "./loader/tsconfig.js";

export interface LoaderOptions {
  /** Bare specifiers, and the file: URL that each resolves to wherever it is imported. */
  readonly aliases: Readonly<Record<string, string>>;
  /** The path of the file that will be imported first. */
  readonly entry?: string;
}

interface CommonJsModule {
  _compile(code: string, path: string, format?: string): unknown;
}

/** Lets this process import TypeScript, and prepares the user's modules so that more of their functions can travel. */
export function registerLoader(options: LoaderOptions): void {
  Object.defineProperty(globalThis, Symbol.for(HOOKS_KEY), { value: classHooks });
  Object.defineProperty(globalThis, RECORDER, { value: recorder });
  journal.isKept = true;
  process.setSourceMapsEnabled(true);
  register(new URL("./loader-hooks.entry.js", import.meta.url), { data: options });
  hookRequire(options);
  if (options.entry === undefined) return;
  // This thread would only wait while the other compiles the entry, so it does now what the first capture needs.
  indexBuiltins();
  analyse("() => {}");
}

// Module hooks do not see require().
function hookRequire({ aliases }: LoaderOptions): void {
  const { extensions } = createRequire(import.meta.url);
  for (const extension of [".ts", ".cts", ".mts", ".tsx"]) {
    extensions[extension] = (module, path) => {
      (module as unknown as CommonJsModule)._compile(
        compileSync(readFileSync(path, "utf8"), path, "commonjs"),
        path,
        "commonjs",
      );
    };
  }
  const prototype = Module.prototype as unknown as CommonJsModule;
  const compileModule = prototype._compile;
  prototype._compile = function (code, path, format) {
    const rewrite = format !== "module" && !TYPESCRIPT.test(path) && isUserFile(path);
    return compileModule.call(this, rewrite ? compileSync(code, path, "commonjs") : code, path, format);
  };
  const resolveFilename = Reflect.get(Module, "_resolveFilename");
  Reflect.set(Module, "_resolveFilename", (specifier: string, parent: Module | undefined, ...rest: unknown[]) => {
    const alias = Object.hasOwn(aliases, specifier) ? aliases[specifier] : undefined;
    if (alias) return fileURLToPath(alias);
    const mapped = parent?.filename && mappedFile(specifier, parent.filename);
    let failure: unknown;
    for (const candidate of mapped ? [mapped] : [specifier, ...sourceCandidates(specifier)]) {
      try {
        return resolveFilename.call(Module, candidate, parent, ...rest);
      } catch (error) {
        failure ??= error;
      }
    }
    throw failure;
  });
}
