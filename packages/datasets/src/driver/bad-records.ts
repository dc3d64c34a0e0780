import type { BadRecordOptions } from "@heddle/storage";
import { BadRecordLedger, type Findings, type Tolerance } from "@heddle/storage/internal";
import type { Plan } from "../plan/plan.js";
import { DriverAccumulator } from "../sharing/accumulator.js";

export const joinFindings = (a: readonly Findings[], b: readonly Findings[]) => [...new Set([...a, ...b])];

/** Brings the findings of an input or a function to its ledger, from the tasks that have succeeded. */
export class BadRecordAccumulator extends DriverAccumulator<readonly Findings[]> {
  readonly ledger: BadRecordLedger;
  readonly #counted: (count: number) => void;

  constructor(options: BadRecordOptions, counted: (count: number) => void, subject?: () => string) {
    super({ zero: [], merge: joinFindings, repeatable: true });
    this.ledger = new BadRecordLedger(options, subject);
    this.#counted = counted;
  }

  get tolerance(): Tolerance {
    return { ...this.ledger.limits, ledger: this };
  }

  override add(findings: readonly Findings[]): void {
    const before = this.ledger.count;
    this.ledger.add(findings);
    if (this.ledger.count > before) this.#counted(this.ledger.count - before);
  }
}

/** Those of these datasets. */
export function badRecordsOf(lineage: readonly Plan[]): BadRecordAccumulator[] {
  const handles = lineage.flatMap(({ operator }) => {
    const code = operator.kind === "read" ? operator.reader : "tolerance" in operator ? operator.tolerance : undefined;
    return code?.handles ?? [];
  });
  return [...new Set(handles)].filter((handle) => handle instanceof BadRecordAccumulator);
}

export const ledgersOf = (lineage: readonly Plan[]): BadRecordLedger[] =>
  badRecordsOf(lineage).map(({ ledger }) => ledger);

/** Runs a job that fails as soon as an input has too many bad records, and ends only when they have been saved. */
export async function mindingBadRecords(
  ledgers: readonly BadRecordLedger[],
  signal: AbortSignal | undefined,
  job: (signal: AbortSignal | undefined) => Promise<void>,
): Promise<void> {
  if (ledgers.length === 0) return job(signal);
  try {
    await job(AbortSignal.any([...(signal ? [signal] : []), ...ledgers.map((ledger) => ledger.signal)]));
  } finally {
    await Promise.all(ledgers.map((ledger) => ledger.save()));
  }
  for (const ledger of ledgers) ledger.signal.throwIfAborted();
}
