import { parseArgs } from "node:util";
import { BenchError } from "./error.js";
import type { Suite } from "./suite.js";

export interface Arguments {
  readonly suites: readonly (readonly [name: string, suite: Suite])[];
  readonly engines: readonly string[];
  readonly sizeMib: number;
  readonly scale: number;
  readonly queries: readonly number[];
  readonly runs: number;
}

const USAGE = "Usage: pnpm bench [SUITE...] [--size MIB] [--scale N] [--queries 1,6] [--runs N] [--engines a,b]";

const QUERIES = Array.from({ length: 22 }, (_, i) => String(i + 1));

const wrongCall = (message: string) => new BenchError("USAGE", `${message}\n${USAGE}`);

function split(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        size: { type: "string", default: "256" },
        scale: { type: "string", default: "1" },
        queries: { type: "string" },
        runs: { type: "string", default: "3" },
        engines: { type: "string" },
      },
    });
  } catch (error) {
    throw error instanceof Error ? wrongCall(error.message) : error;
  }
}

function count(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw wrongCall(`--${flag} takes a whole number above 0, not "${text}".`);
  return Number(text);
}

/** Naming none chooses all. */
function choose(kind: string, named: readonly string[], known: readonly string[]): readonly string[] {
  const unknown = named.find((name) => !known.includes(name));
  if (unknown !== undefined) throw wrongCall(`There is no ${kind} "${unknown}". Choose from ${known.join(", ")}.`);
  return named.length > 0 ? named : known;
}

export function parseArguments(args: string[], known: ReadonlyMap<string, Suite>): Arguments {
  const { values, positionals } = split(args);
  const names = choose("suite", positionals, [...known.keys()]);
  const allEngines = new Set([...known.values()].flatMap((suite) => suite.engines));
  const engines = choose("engine", values.engines?.split(",") ?? [], [...allEngines]);
  const suites = [...known].filter(
    ([name, suite]) => names.includes(name) && suite.engines.some((engine) => engines.includes(engine)),
  );
  if (suites.length === 0) throw wrongCall(`${names.join(", ")} cannot run on ${engines.join(", ")}.`);
  const scale = Number(values.scale);
  if (!(scale > 0 && Number.isFinite(scale))) throw wrongCall(`--scale takes a number above 0, not "${values.scale}".`);
  const queries = choose("query", values.queries?.split(",") ?? [], QUERIES).map(Number);
  return { suites, engines, sizeMib: count("size", values.size), scale, queries, runs: count("runs", values.runs) };
}
