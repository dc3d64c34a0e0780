import { setFlagsFromString } from "node:v8";

/** How many bytes of its code a function runs between V8's looks at it. Node 20's own figure is 67,584. */
const BUDGET = { sparing: 700_000, keen: 200_000 };

let isSpared = false;
let keenWorks = 0;

function tune(): void {
  if (isSpared) setFlagsFromString(`--interrupt-budget=${keenWorks > 0 ? BUDGET.keen : BUDGET.sparing}`);
}

/**
 * An executor has one core, from which V8's optimiser takes its time. Node 20 optimises whatever has been called a few
 * hundred times, which for the code around a batch costs more than it ever saves. Later ones wait by themselves.
 */
export function spareTheOptimiser(): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=250");
  isSpared = true;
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
