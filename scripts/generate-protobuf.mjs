import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { prepareGenerated } from "./generated.mjs";

const require = createRequire(import.meta.url);
const run = (tool, ...args) => promisify(require(`protobufjs-cli/${tool}.js`).main)(args);
const unused = ["create", "verify", "convert", "typeurl", "service"].map((feature) => `--no-${feature}`);

/** Turns each proto/NAME.proto of a package into gen/NAME.js and gen/NAME.d.ts, unless they are up to date. */
export async function generateProtobuf(folder) {
  const [protos, gen] = ["proto", "gen"].map((name) => join(folder, name));
  if (!existsSync(protos)) return;
  prepareGenerated(folder);
  const files = readdirSync(protos).map((file) => join(protos, file));
  const hash = createHash("sha256").update(require("protobufjs-cli/package.json").version);
  for (const file of [new URL(import.meta.url), ...files]) hash.update(readFileSync(file));
  const [stamp, digest] = [join(gen, ".sources"), hash.digest("hex")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  for (const file of files) {
    const name = basename(file, ".proto");
    const output = join(gen, name);
    await run(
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
      file,
    );
    await run("pbts", "--no-comments", "-o", `${output}.d.ts`, `${output}.js`);
  }
  writeFileSync(stamp, digest);
}
