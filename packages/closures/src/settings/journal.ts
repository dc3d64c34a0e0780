// What the program has done to packages, in order. The driver keeps it, and each capture takes the part that it needs.

import type { Layer } from "../worlds/layers.js";
import type { Route } from "./routes.js";

interface Dated {
  /** How many captures had been made before it. */
  readonly sequence: number;
}

/** A package's module that one of the program's own has imported. */
export interface Imported extends Dated {
  readonly module: string;
  readonly exports: unknown;
  readonly isBare: boolean;
}

/** A statement that changed packages, and nothing outside the process. */
export interface Performed extends Dated {
  readonly route: Route;
  readonly name: string;
  readonly packages: ReadonlySet<string>;
  /** What it left in them. */
  readonly facts: readonly string[];
  /** It was given things that can still change, such as a function with variables. */
  readonly isLive: boolean;
  /** While this is swapped, those things are without the marks that the statement put on them. */
  readonly unmarked: Layer;
  /** The driver's own settings after it. */
  readonly layer: Layer;
}

/** A statement that may have changed a package, and cannot be repeated. */
export interface Doubt {
  readonly module: string;
  /** The function that it calls, or the member that it assigns. */
  readonly path: readonly string[];
  readonly isSetter: boolean;
  /** Why it is not repeated, as the end of a sentence. */
  readonly reason: string;
  /** The package's state is in an addon, where it cannot be compared. */
  readonly isHidden?: boolean;
}

export const journal = {
  entries: [] as (Imported | Performed)[],
  doubts: new Map<string, Doubt>(),
  captures: 0,
  /** The loader sees the program's statements as they run. */
  isKept: false,
};

export function doubt(entry: Doubt): void {
  const key = [entry.module, ...entry.path].join(" ");
  if (!journal.doubts.has(key)) journal.doubts.set(key, entry);
}

export function doubtAbout({ module, steps }: Route, about: Omit<Doubt, "module" | "path">): void {
  const call = steps.findIndex(([kind]) => kind === "call");
  doubt({ module, path: steps.slice(0, call < 0 ? undefined : call).map(([, key]) => String(key)), ...about });
}

export function noteImport(module: string, exports: unknown, isBare: boolean): void {
  const isNoted = journal.entries.some(
    (entry) => "module" in entry && entry.module === module && entry.isBare >= isBare,
  );
  if (!isNoted) journal.entries.push({ module, exports, isBare, sequence: journal.captures });
}

export function importsSoFar(): Imported[] {
  return journal.entries.filter((entry) => "module" in entry);
}
