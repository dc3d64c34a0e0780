import type { BadRecordOptions } from "@heddle/storage";
import type { Findings, Tolerance } from "@heddle/storage/internal";
import { BadRecordLedger } from "@heddle/storage/internal";
import { contributorsTo, type PlanNode } from "../plan/node.js";
import { DriverAccumulator } from "../sharing/accumulator.js";

export const joinFindings = (a: readonly Findings[], b: readonly Findings[]) => [...new Set([...a, ...b])];

/** Brings an input's findings to its ledger, from the tasks that have succeeded. */
export class BadRecordAccumulator extends DriverAccumulator<readonly Findings[]> {
  readonly ledger: BadRecordLedger;
  readonly #counted: (count: number) => void;

  constructor(options: BadRecordOptions, counted: (count: number) => void) {
    super({ zero: [], merge: joinFindings, repeatable: true });
    this.ledger = new BadRecordLedger(options);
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

/** The ledgers of the inputs that `node` is made from. */
export function ledgersOf(node: PlanNode): BadRecordLedger[] {
  const handles = contributorsTo(node).flatMap(({ code }) => code.flatMap(({ handles }) => handles));
  return handles.flatMap((handle) => (handle instanceof BadRecordAccumulator ? handle.ledger : []));
}

/** Runs a job that fails as soon as an input has too many bad records, and ends only when they have been saved. */
export async function mindingBadRecords(
  node: PlanNode,
  signal: AbortSignal | undefined,
  job: (signal: AbortSignal | undefined) => Promise<void>,
): Promise<void> {
  const ledgers = ledgersOf(node);
  if (ledgers.length === 0) return job(signal);
  try {
    await job(AbortSignal.any([...(signal ? [signal] : []), ...ledgers.map((ledger) => ledger.signal)]));
  } finally {
    await Promise.all(ledgers.map((ledger) => ledger.save()));
  }
  for (const ledger of ledgers) ledger.signal.throwIfAborted();
}
