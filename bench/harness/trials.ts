import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { runCommand } from "./command.js";
import type { Engine } from "./engines.js";
import { BenchError } from "./error.js";
import { inputFile } from "./setup.js";
import type { Report, Session } from "./suite.js";
import type { Workload } from "./workloads.js";

export type Metric = "jobSeconds" | "firstResultSeconds" | "wallSeconds" | "cpuSeconds" | "peakMib";

/** One fresh process. */
export interface Trial extends Readonly<Record<Metric, number>> {
  readonly engine: string;
  readonly answers: readonly unknown[];
}

/** The trials of one workload on one input. */
export interface Comparison {
  readonly workload: Workload;
  readonly sizeMib: number;
  readonly trials: readonly Trial[];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** NaN for an engine that did not run, which carries through ratios and is printed as a dash. */
export function medianOf({ trials }: Comparison, engine: string, metric: Metric): number {
  return median(trials.filter((trial) => trial.engine === engine).map((trial) => trial[metric]));
}

async function runTrial(session: Session, workload: Workload, engine: Engine, input: string): Promise<Trial> {
  const { signal } = session;
  const scratch = await mkdtemp(join(session.scratch, "trial-"));
  const command = engine.command(workload.job, [input, workload.argument ?? join(scratch, "output")], scratch);
  const { lines, ...measured } = await runCommand(command, { scratch, signal, env: engine.env });
  const printed = lines.filter(({ text }) => text.startsWith("{"));
  if (!printed[0]) throw new BenchError("BAD_RESULT", `${command.join(" ")}\nprinted no result`);
  const repeats: { seconds: number; result: unknown }[] = printed.map(({ text }) => JSON.parse(text));
  const answers = await Promise.all(repeats.map(({ result }) => workload.answer?.(result, signal) ?? result));
  await rm(scratch, { recursive: true });
  const jobSeconds = median(repeats.slice(engine.warm ? 1 : 0).map(({ seconds }) => seconds));
  return { engine: engine.name, jobSeconds, firstResultSeconds: printed[0].seconds, ...measured, answers };
}

/** Engines take turns, so that a slow spell of the machine falls on all of them. */
export async function compare(session: Session, workload: Workload, engines: readonly Engine[]): Promise<Comparison> {
  const { sizeMib, runs } = session;
  const source = workload.input;
  const input =
    typeof source === "string" ? await inputFile(session, source, sizeMib) : ((await source?.(session)) ?? "");
  if (workload.beside) await inputFile(session, workload.beside, sizeMib);
  const trials: Trial[] = [];
  for (let run = 1; run <= runs; run++) {
    for (const engine of engines) {
      const trial = await runTrial(session, workload, engine, input);
      console.error(`${workload.title}, ${engine.name}, run ${run} of ${runs}: job ${trial.jobSeconds.toFixed(2)} s`);
      trials.push(trial);
    }
  }
  return { workload, sizeMib, trials };
}

/** Measures one engine. The referee is no contestant: it runs once, to say what the answer is. */
export async function refereed(
  session: Session,
  workload: Workload,
  engine: Engine,
  referee: Engine,
): Promise<Comparison> {
  const expected = await compare({ ...session, runs: 1 }, workload, [referee]);
  const measured = await compare(session, workload, [engine]);
  return { ...measured, trials: [...expected.trials, ...measured.trials] };
}

/** Holds every answer of every trial against the first. */
export function disagreements({ workload, trials }: Comparison): string[] {
  const { title, same = isDeepStrictEqual } = workload;
  const [first, ...others] = trials.flatMap(({ engine, answers }) => answers.map((answer) => ({ engine, answer })));
  if (!first) return [];
  const gave = ({ engine, answer }: typeof first) => `${engine} gave ${JSON.stringify(answer)?.slice(0, 2000)}`;
  const differing = others.filter(({ answer }) => !same(first.answer, answer));
  return [...new Set(differing.map((other) => `${title}: ${gave(first)}, but ${gave(other)}`))];
}

/** Completes a suite's tables with the check of its results. */
export function report(comparisons: readonly Comparison[], engines: readonly Engine[], markdown: string[]): Report {
  const found = comparisons.flatMap(disagreements);
  const names = engines.map(({ name }) => name);
  const agreed = names.length > 1 ? `Results agree: ${names.join(", ")}.` : "No second engine checked the results.";
  return {
    markdown: [...markdown, found.length > 0 ? "**Results disagree.**" : agreed],
    versions: engines.map(({ version }) => version),
    disagreements: found,
    raw: comparisons.map(({ workload, sizeMib, trials }) => ({
      job: workload.job,
      title: workload.title,
      sizeMib,
      trials,
    })),
  };
}
