// Bad records are kept with an entry, so that they count in every run that uses it.
import type { Findings, Tolerance } from "@heddle/storage/internal";
import { addedTo } from "../../sharing/accumulator.js";
import type { Noted } from "./segment.js";

type Ledger = Tolerance["ledger"];

const taken = new WeakSet<Findings>();

/** What readers have set aside in this task since it last asked. A function's findings have `ids`. */
export function takeReadersFindings(ledgers: readonly Ledger[]): (readonly [Ledger, Findings])[] {
  return ledgers.flatMap((ledger) => {
    const fresh = ((addedTo(ledger) ?? []) as Findings[]).filter((findings) => !findings.ids && !taken.has(findings));
    for (const findings of fresh) taken.add(findings);
    return fresh.map((findings) => [ledger, findings] as const);
  });
}

/** One share's bad records. */
export class Notes {
  readonly all: Noted[] = [];
  /** A function's are gathered under the share's key, by which the driver knows them if it meets them again. */
  readonly #gathered = new Map<number, Required<Findings>>();

  constructor(
    private readonly key: string,
    private readonly ledgers: readonly Ledger[],
  ) {}

  note(ledger: Ledger, findings: Findings): void {
    this.add([this.ledgers.indexOf(ledger), findings]);
  }

  add(noted: Noted): void {
    const [ledger, findings] = noted;
    this.all.push(noted);
    const counted = findings.ids ? this.#gather(ledger, findings) : findings;
    taken.add(counted);
    this.ledgers[ledger]?.add([counted]);
  }

  #gather(ledger: number, { count, first, lines, ids = [] }: Findings): Findings {
    const gathered = this.#gathered.get(ledger) ?? { split: this.key, count: 0, first, lines: [], ids: [] };
    this.#gathered.set(ledger, gathered);
    gathered.count += count;
    for (const line of lines) gathered.lines.push(line);
    for (const id of ids) gathered.ids.push(id);
    return gathered;
  }
}
