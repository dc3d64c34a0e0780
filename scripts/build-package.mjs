// Compiles the package in the current folder. Outputs whose source is gone are removed afterwards rather than
// emptying dist/ first, so that a running cluster or test never finds a module missing.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generateProtobuf } from "./generate-protobuf.mjs";
import { generateWasm } from "./generate-wasm.mjs";

await generateProtobuf(".");
await generateWasm(".");
const tsc = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));
process.exitCode = spawnSync(process.execPath, [tsc, "-p", "."], { stdio: "inherit" }).status ?? 1;

for (const file of existsSync("dist") ? readdirSync("dist", { recursive: true }) : []) {
  const source = file.replace(/\.(js|d\.ts)$/, ".ts");
  if (!existsSync(join("src", source))) rmSync(join("dist", file), { recursive: true, force: true });
}
