import type { Place } from "@heddle/closures";
import type { WorkStep } from "@heddle/runtime";
import type { Flow } from "../../executor/messages.js";
import { labelsOf, type Stage } from "../../plan/stages.js";

export type Places = ReadonlyMap<number, Place | undefined>;

/** One of the user's calls. It may have made several datasets. */
interface Row {
  readonly name: string;
  readonly place: Place | undefined;
  taken: number;
  given: number;
  /** The stages whose shuffled records it takes. */
  readonly parents: Set<StepFigures>;
  /** A source takes nothing, and a save gives nothing, so each has one count for both. */
  isSource?: boolean;
  saved?: number;
}

/** How many records each step of a stage has taken and given. Each partition counts once, however often it is run. */
export class StepFigures {
  readonly #rows = new Map<string, Row>();
  readonly #ofDataset = new Map<number, Row>();
  readonly #writers = new Set<number>();
  readonly #counted = new Set<number>();
  /** How many have left the stage. */
  #written = 0;

  constructor(stage: Stage, places: Places, parents: readonly StepFigures[]) {
    const labels = labelsOf(stage);
    for (const { id, name } of labels) {
      // What `memoize` puts into a plan belongs to its call, which comes later.
      const place =
        places.get(id) ?? places.get(labels.find((each) => each.name === name && places.get(each.id))?.id ?? id);
      const key = `${name} ${place?.key}`;
      const row = this.#rows.get(key) ?? { name, place, taken: 0, given: 0, parents: new Set() };
      this.#rows.set(key, row);
      this.#ofDataset.set(id, row);
    }
    for (const { id, operator, inputs } of stage.nodes) {
      const row = this.#ofDataset.get(id) as Row;
      if (["read", "range", "parallelize"].includes(operator.kind)) row.isSource = true;
      else if (operator.kind === "write") this.#writers.add(id);
      // An exchange only looks at the keys of another.
      for (const { operator: input } of operator.kind === "exchange" ? [] : inputs)
        if (input.kind === "shuffled") row.parents.add(parents[input.parent] as StepFigures);
    }
  }

  get all(): WorkStep[] {
    return [...this.#rows.values()].map(({ name, place, taken, given, parents, isSource, saved }) => {
      const all = [...parents].reduce((sum, parent) => sum + parent.#written, taken);
      const [recordsIn, recordsOut] = [saved ?? (isSource ? given : all), saved ?? given];
      return { name, position: place?.position ?? "", recordsIn, recordsOut };
    });
  }

  add(partition: number, flows: readonly Flow[]): void {
    if (this.#counted.has(partition)) return;
    this.#counted.add(partition);
    for (const [from, to, records] of flows) {
      const [giver, taker] = [this.#ofDataset.get(from), to === undefined ? undefined : this.#ofDataset.get(to)];
      if (to === undefined) this.#written += records;
      if (taker && to !== undefined && this.#writers.has(to)) taker.saved = (taker.saved ?? 0) + records;
      if (giver === taker) continue;
      if (giver) giver.given += records;
      if (taker) taker.taken += records;
    }
  }
}
