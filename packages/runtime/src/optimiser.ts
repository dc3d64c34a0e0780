import { setFlagsFromString } from "node:v8";

const SPARING = ["--interrupt-budget=700000", "--max-inlined-bytecode-size-cumulative=250"];
/** Node 20's defaults. */
const KEEN = ["--interrupt-budget=67584", "--max-inlined-bytecode-size-cumulative=920"];

let isSpared = false;
let keenWorks = 0;

function tune(): void {
  if (isSpared) for (const flag of keenWorks > 0 ? KEEN : SPARING) setFlagsFromString(flag);
}

/**
 * An executor has one core, from which V8's optimiser takes its time. Node 20 optimises whatever has been called a few
 * hundred times, which for the code around a batch costs more than it ever saves. Later ones wait by themselves.
 */
export function spareTheOptimiser(): void {
  isSpared = process.versions.node.startsWith("20.");
  tune();
}

/** For work that repeats the same short steps very often, and so gains from their being optimised early. */
export async function withKeenOptimiser<T>(work: () => Promise<T>): Promise<T> {
  keenWorks++;
  tune();
  try {
    return await work();
  } finally {
    keenWorks--;
    tune();
  }
}
