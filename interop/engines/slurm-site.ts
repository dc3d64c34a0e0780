import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tool } from "../tools.js";
import type { Daemons } from "./daemons.js";
import { run } from "./slurm-cluster.js";

/** One test's part of the cluster: its jobs are known by their folder. */
export async function slurmSite(daemons: Daemons, slurm = {}) {
  const shared = mkdtempSync(join(daemons.folder, "site-"));
  // Nothing in a path may be taken for a word of the shell's.
  const folder = join(shared, "it's $HOME `id`");
  const jobs = async (format = "%i") => {
    const lines = (await run("squeue", "--noheader", "--array", `--format=${format}|%Z`)).split("\n");
    return lines.filter((line) => line.includes(shared)).map((line) => line.split("|")[0]);
  };
  return {
    shared,
    folder,
    jobs,
    options: { cluster: "slurm", slurm: { folder, ...slurm } },
    flags: ["--cluster=slurm", `--slurm-folder=${folder}`],
    leftovers: async () => [...(await jobs()), ...(existsSync(folder) ? readdirSync(folder) : [])],
    deleteExecutor: async () => void (await run("scancel", (await jobs())[0])),
  };
}

/** An environment in which `sbatch` is a script that can call the real one as $real. */
export function wrappedSbatch(folder: string, script: string) {
  mkdirSync(join(folder, "bin"));
  const text = `#!/bin/sh\nreal='${tool("slurm", "usr/bin/sbatch")}'\n${script}\n`;
  writeFileSync(join(folder, "bin/sbatch"), text, { mode: 0o755 });
  return { PATH: `${folder}/bin:${process.env.PATH}` };
}
