import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { availableParallelism, constants, cpus, machine, release, totalmem, type } from "node:os";
import { basename, join, relative } from "node:path";
import { parseArguments } from "./harness/arguments.js";
import { BENCH, ROOT, WORK } from "./harness/command.js";
import { BenchError } from "./harness/error.js";
import type { Report, Suite } from "./harness/suite.js";

async function loadSuites(): Promise<Map<string, Suite>> {
  const suites = new Map<string, Suite>();
  for (const file of (await readdir(join(BENCH, "suites"))).filter((name) => name.endsWith(".ts")).sort()) {
    const { suite }: { suite: Suite } = await import(`./suites/${file}`);
    suites.set(basename(file, ".ts"), suite);
  }
  return suites;
}

function describeMachine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const system = `${type()} ${release()} ${machine()}`;
  return `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory}, ${system}, Node ${process.versions.node}`;
}

async function main(signal: AbortSignal): Promise<void> {
  const { suites, engines, sizeMib, scale, queries, runs } = parseArguments(process.argv.slice(2), await loadSuites());
  if (process.platform !== "linux") throw new BenchError("MISSING_TOOL", "The benchmark reads /proc: run it on Linux.");

  const setting = { version: 1, date: new Date().toISOString(), machine: describeMachine(), sizeMib, scale, runs };
  const resultsFile = join(WORK, "results", `${setting.date.replaceAll(":", "-")}.json`);
  await mkdir(join(WORK, "results"), { recursive: true });
  console.log(`Machine: ${setting.machine}.\n`);
  console.log(`Inputs: ${sizeMib} MiB, and TPC-H at scale ${scale}. Fresh runs for each median: ${runs}.`);
  console.log("Targets are for 256 MiB and scale 1, on two cores.\n");

  const reports: Record<string, Report> = {};
  const scratch = await mkdtemp(join(WORK, "scratch-"));
  try {
    for (const [name, suite] of suites) {
      const chosen = suite.engines.filter((engine) => engines.includes(engine));
      const report = await suite.run({ sizeMib, scale, queries, runs, engines: chosen, scratch, signal });
      const versions = `${[...new Set(report.versions)].join("; ")}.`;
      const blocks = [`## ${name}`, versions, ...report.markdown, ...report.disagreements];
      console.log(`${blocks.filter(Boolean).join("\n\n")}\n`);
      if (report.disagreements.length > 0) process.exitCode = 1;
      // Saved after each suite, so that a later failure loses nothing.
      reports[name] = report;
      await writeFile(resultsFile, JSON.stringify({ ...setting, suites: reports }, null, 2));
    }
    console.error(`Raw results: ${relative(ROOT, resultsFile)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(name, () => {
    process.exitCode = 128 + constants.signals[name];
    interruption.abort();
  });
}

try {
  await main(interruption.signal);
} catch (error) {
  if (interruption.signal.aborted) {
    console.error("bench: interrupted");
  } else if (error instanceof BenchError) {
    console.error(`bench: ${error.message}`);
    process.exitCode = error.code === "USAGE" ? 2 : 1;
  } else {
    throw error;
  }
}
