// What the last run of a memoized dataset was made of. It explains misses and keeps layouts steady, but no entry is
// trusted because of it.
import { isAbsolute, relative } from "node:path";
import { HeddleError, hasCode } from "@heddle/base";
import { reasonOf, type Shelf } from "@heddle/storage/internal";
import type { Session } from "../session.js";
import { digest, type Ingredient } from "./recipe.js";

const RUNS = "runs";
const MOST_REASONS = 5;
/** Enough to notice a change, and too little to confirm a guess at a secret. */
const DIGITS = 4;

/** An input, by a file's path or a description. */
export interface Input {
  readonly stamp: string;
  /** The size of a file's splits. Absent for one that is whole. */
  readonly cut?: number;
}

interface Run {
  readonly parallelism: number;
  readonly ingredients: Readonly<Record<string, string>>;
  readonly inputs: readonly (readonly [string, Input])[];
}

/** How a dataset is recognised. Lines move and scripts are renamed, so it is by what it is made of. */
export interface Likeness {
  readonly recipe: string;
  /** Its operators, without their functions and options. */
  readonly steps: string;
  /** The paths that it was asked to read. */
  readonly sources: string;
  /** Of each step. */
  readonly ingredients: readonly (readonly Ingredient[])[];
}

/** Relative, if it is in the working directory. */
export function shown(path: string): string {
  const near = relative(process.cwd(), path);
  return isAbsolute(path) && near !== "" && !near.startsWith("..") ? near : path;
}

const sweeping = new WeakMap<Session, Set<string>>();

/** When the context closes, by which time it has used all that it will. */
function sweepLater(session: Session, shelf: Shelf): void {
  const directories = sweeping.get(session) ?? new Set<string>();
  if (!directories.has(shelf.directory)) session.leftovers.add({ remove: () => shelf.sweep(), removeNow() {} });
  sweeping.set(session, directories.add(shelf.directory));
}

export class History {
  readonly inputs: ReadonlyMap<string, Input>;

  private constructor(
    private readonly session: Session,
    private readonly shelf: Shelf,
    private readonly likeness: Likeness,
    private readonly last?: { readonly run: Run; readonly hasSameSteps: boolean },
  ) {
    this.inputs = new Map(last?.run.inputs);
  }

  /** Finds the run that is most like this one, and of those the latest. */
  static async open(session: Session, shelf: Shelf, likeness: Likeness): Promise<History> {
    const { recipe, steps, sources } = likeness;
    const ranked = [...(await shelf.list(RUNS))].flatMap(([name, { modifiedAt = 0 }]) => {
      const same = name.split("-").map((part, at) => part === [recipe, steps, sources][at]);
      const score = 4 * Number(same[0]) + Number(same[1]) + 2 * Number(same[2]);
      return score > 1 ? { name, modifiedAt, score, hasSameSteps: same[1] === true } : [];
    });
    const [best] = ranked.sort((a, b) => b.score - a.score || b.modifiedAt - a.modifiedAt);
    const bytes = best && (await shelf.get(`${RUNS}/${best.name}`));
    const last = best && bytes && { ...best, run: JSON.parse(Buffer.from(bytes).toString()) as Run };
    return new History(session, shelf, likeness, last);
  }

  get parallelism(): number | undefined {
    return this.last?.run.parallelism;
  }

  /** A directory that has never been written to is more likely a mistake than full, and is refused. */
  async save(parallelism: number, inputs: ReadonlyMap<string, Input>): Promise<void> {
    const { session, shelf, likeness } = this;
    const ingredients = Object.fromEntries(this.#named().map(([name, { digest }]) => [name, digest.slice(0, DIGITS)]));
    const run: Run = { parallelism, ingredients, inputs: [...inputs] };
    sweepLater(session, shelf);
    try {
      await shelf.put(
        `${RUNS}/${likeness.recipe}-${likeness.steps}-${likeness.sources}`,
        Buffer.from(JSON.stringify(run)),
      );
    } catch (cause) {
      const message = `Cannot write to ${shelf.directory}, where memoize keeps its work (${reasonOf(cause)}).`;
      if (!this.last && !hasCode(cause, "ENOSPC", "EDQUOT")) throw new HeddleError("WRITE_FAILED", message, { cause });
      session.progress.emit({ kind: "warning", message });
    }
  }

  /** What differs from the last run, which may be nothing. */
  changes(inputs: ReadonlyMap<string, Input>): string[] {
    if (!this.last) return ["no earlier run is known"];
    const { run, hasSameSteps } = this.last;
    const edits = this.#named().flatMap(([key, { name, position, digest }]) => {
      if (run.ingredients[key] === digest.slice(0, DIGITS)) return [];
      const place = position && `, ${name.startsWith("the value") ? "captured at" : "at"} ${shown(position)},`;
      return `${name}${place ?? ""} changed`;
    });
    const reasons = [
      ...new Set(hasSameSteps ? edits : ["a step was added, removed or replaced"]),
      ...[...inputs].flatMap(([name, { stamp }]) => {
        const before = this.inputs.get(name);
        return before?.stamp === stamp ? [] : `${shown(name)} ${before ? "changed" : "is new"}`;
      }),
      ...[...this.inputs.keys()].flatMap((name) => (inputs.has(name) ? [] : `${shown(name)} is gone`)),
    ];
    const more = reasons.length - MOST_REASONS;
    return more > 1 ? [...reasons.slice(0, MOST_REASONS), `and ${more} more changes`] : reasons;
  }

  #named(): [string, Ingredient][] {
    return this.likeness.ingredients.flatMap((step, at) =>
      step.map((each): [string, Ingredient] => [digest(at, each.name), each]),
    );
  }
}
