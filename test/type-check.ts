import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./repository.js";

/** What tsc says of some files in a folder, where `heddle` is the built root package. Empty if it accepts them. */
export function typeErrors(folder: string, files: readonly string[]): string {
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/heddle"));
  const types = { types: ["node"], typeRoots: [join(ROOT, "node_modules/@types")], skipLibCheck: true };
  const compilerOptions = { strict: true, noEmit: true, module: "NodeNext", target: "ES2023", ...types };
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, stderr, status } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  return status === 0 ? "" : `${stdout}${stderr}tsc ended with ${status}`;
}
