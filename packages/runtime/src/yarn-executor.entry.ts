// What a YARN container runs, through the main module of its archive.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { decodeSecrets } from "@heddle/hadoop/credentials";
import { reserveSparingly } from "./executor/address-space.js";
import type { ServiceLoaders } from "./executor/serve-driver.js";
import { runExecutor } from "./executor-process.js";

export async function runContainer(services: ServiceLoaders): Promise<void> {
  const { HADOOP_TOKEN_FILE_LOCATION: credentials = "" } = process.env;
  // The node deletes the container's folder, however the container ends.
  const folders = { HEDDLE_EXECUTOR_SCRATCH: resolve("scratch"), TMPDIR: resolve("tmp") };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  Object.assign(process.env, decodeSecrets(readFileSync(credentials)), folders);
  // Programs that tasks start have no need of the secret.
  rmSync(credentials);
  delete process.env.HADOOP_TOKEN_FILE_LOCATION;
  if (process.execArgv.includes("--disable-wasm-trap-handler")) reserveSparingly();
  await runExecutor({ services });
}
