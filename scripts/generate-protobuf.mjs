// Turns each proto/NAME.proto of the package in the current folder into gen/NAME.js and gen/NAME.d.ts.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";

const { resolve } = createRequire(import.meta.url);
const run = (tool, ...args) =>
  execFileSync(process.execPath, [resolve(`protobufjs-cli/bin/${tool}`), ...args], { stdio: "inherit" });
const unused = ["create", "verify", "convert", "typeurl", "service"].map((feature) => `--no-${feature}`);

mkdirSync("gen", { recursive: true });
for (const file of readdirSync("proto")) {
  const name = basename(file, ".proto");
  const output = `gen/${name}`;
  run(
    "pbjs",
    "-t",
    "static-module",
    "-w",
    "esm",
    "-r",
    `heddle-${name}`,
    ...unused,
    "-o",
    `${output}.js`,
    `proto/${file}`,
  );
  run("pbts", "--no-comments", "-o", `${output}.d.ts`, `${output}.js`);
}
