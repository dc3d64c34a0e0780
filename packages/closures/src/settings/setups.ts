// The driver's half of carrying settings: picking the entries of the journal that bear on a capture, and packing them.

import { ClosureError } from "../errors.js";
import { addsTo, leadsTo } from "./family.js";
import { doubtAbout, type Imported, journal, type Performed } from "./journal.js";

/** An entry of the journal, as an executor needs it to do the same. */
export interface Setup {
  /** Its place in the journal, and which version of its arguments this is. */
  readonly id: string;
  readonly module: string;
  /** For a statement: a payload of its steps, in base64, and what it must leave in the package. */
  readonly statement?: { readonly name: string; readonly steps: string; readonly facts: readonly string[] };
  /** For an import: it came after a statement or a capture, and so may have to be taken back. */
  readonly isLate?: boolean;
  /** For an import: the program takes something from the module, so it may not be there for any effect. */
  readonly isOptional?: boolean;
  /** The modules that it needs. */
  readonly packages: readonly string[];
}

export type Pack = (steps: unknown) => { readonly bytes: Uint8Array; readonly packages: readonly string[] };

const latest = new WeakMap<Performed, Setup>();
let versions = 0;

function statementSetup(entry: Performed, index: number, pack: Pack): Setup | undefined {
  const { route, name, facts, isLive, unmarked } = entry;
  const known = latest.get(entry);
  if (known && !isLive) return known;
  try {
    unmarked.swap();
    const { bytes, packages } = pack(route.steps);
    const steps = Buffer.from(bytes).toString("base64");
    if (steps !== known?.statement?.steps) {
      const id = `${index}.${versions++}`;
      latest.set(entry, {
        id,
        module: route.module,
        statement: { name, steps, facts },
        packages: [route.module, ...packages],
      });
    }
    return latest.get(entry);
  } catch (error) {
    if (!(error instanceof ClosureError)) throw error;
    doubtAbout(route, { isSetter: true, reason: error.message.replace(/\. [A-Z].*/s, "") });
    return undefined;
  } finally {
    unmarked.swap();
  }
}

function importSetup({ module, isBare, sequence }: Imported, index: number): Setup {
  const isLate = sequence > 0 || journal.entries.slice(0, index).some((entry) => "route" in entry);
  return { id: String(index), module, isLate, isOptional: !isBare, packages: [module] };
}

/**
 * By their places in the journal, the setups from before capture number `sequence` that bear on these modules.
 * Those in `ready` are not packed again.
 */
export function setupsFor(
  modules: readonly string[],
  sequence: number,
  pack: Pack,
  ready: ReadonlyMap<number, Setup> = new Map(),
): Map<number, Setup> {
  const chosen = new Map<number, Setup | undefined>();
  const used = new Set(modules);
  // What a statement is given, such as a plugin, may have settings of its own.
  for (let size = 0; size < used.size; ) {
    size = used.size;
    const all = [...used];
    for (const [index, entry] of journal.entries.entries()) {
      if (chosen.has(index) || entry.sequence > sequence) continue;
      if ("route" in entry ? ![...entry.packages].some((name) => leadsTo(all, name)) : !addsTo(entry, all)) continue;
      const setup =
        ready.get(index) ?? ("route" in entry ? statementSetup(entry, index, pack) : importSetup(entry, index));
      chosen.set(index, setup);
      for (const module of setup?.statement ? setup.packages : []) used.add(module);
    }
  }
  const needed = [...chosen].flatMap(([index, setup]): [number, Setup][] => (setup ? [[index, setup]] : []));
  // A module that is named, and was there from the start, is loaded in any case.
  const isImplied = (setup: Setup) => !setup.statement && !setup.isLate && setup.isOptional && used.has(setup.module);
  return new Map(needed.filter(([, setup]) => !isImplied(setup)).sort(([a], [b]) => a - b));
}
