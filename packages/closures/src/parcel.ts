import { type Captured, detailsOf, packSteps } from "./capture.js";
import { comparesCopies } from "./functions/comparisons.js";
import { identify } from "./graph/identity.js";
import { isPackageModule } from "./modules/references.js";
import { type Setup, setupsFor } from "./settings/setups.js";

export interface Packed {
  readonly bytes: Uint8Array;
  /** In threes: an object's number here, an earlier payload that has the same object, and its number there. */
  readonly twins: Uint32Array;
  /** Objects that another payload has made known to the whole process. */
  readonly identities: readonly (readonly [id: number, key: string])[];
  /** Twins that it cannot do without, as it compares records with them. */
  readonly compared: readonly (readonly [id: number, subject: string, path: string])[];
  /** Indexes into the parcel's setups. Absent while no package has been used. */
  readonly setups: readonly number[] | undefined;
}

/** Captures that run together, oldest first. It is cloneable data. */
export interface Parcel {
  readonly payloads: readonly Packed[];
  readonly setups: readonly Setup[];
  /** For each capture that was asked for, its place in `payloads`. */
  readonly places: readonly number[];
}

const bySequence = (a: Captured, b: Captured) => detailsOf(a).sequence - detailsOf(b).sequence;

/** For each capture, the settings of all that it and the older ones use, as they were when it was made. */
function setupsAlong(ordered: readonly Captured[]): (Setup[] | undefined)[] {
  const modules = new Set<string>();
  const ready = new Map<number, Setup>();
  const upTo = (sequence: number) => {
    const setups = setupsFor([...modules], sequence, packSteps, ready);
    for (const [index, setup] of setups) ready.set(index, setup);
    return setups;
  };
  const steps = ordered.map(detailsOf).map((details) => {
    for (const module of details.modules) modules.add(module);
    for (const [index, setup] of details.setups) ready.set(index, setup);
    return modules.size > 0 ? { past: upTo(details.sequence), ever: upTo(Number.POSITIVE_INFINITY) } : undefined;
  });
  // Settings of packages that a function has nothing to do with are left as the newest wants them, to save changing them.
  const newest = [...(steps.at(-1)?.past ?? [])];
  return steps.map(
    (step) => step && newest.flatMap(([index, setup]) => step.past.get(index) ?? (step.ever.has(index) ? [] : setup)),
  );
}

/**
 * Packs captures that are to run together. `others` are those whose values may turn up among their records. Also
 * returns every capture that went in, and the modules of packages that the parcel needs.
 */
export function packTogether(
  captures: readonly Captured[],
  others: readonly Captured[],
): { parcel: Parcel; contents: Captured[]; packages: string[] } {
  const identified = new Set([...captures, ...others].flatMap((each) => [...detailsOf(each).identified]));
  const forRecords = captures.flatMap((each) =>
    [...detailsOf(each).recordClasses].flatMap(([owner, captured]) => (identified.has(owner) ? [captured] : [])),
  );
  const contents = [...new Set([...captures, ...forRecords])].sort(bySequence);
  const users = [...new Set([...contents, ...others.filter((each) => detailsOf(each).modules.length > 0)])].sort(
    bySequence,
  );
  const lists = setupsAlong(users);
  const setups = [...new Set(lists.flatMap((list) => list ?? []))];
  const holders = new Map<unknown, number>();
  const payloads = contents.map((captured, place): Packed => {
    const { ids, compared, subject, identified: own } = detailsOf(captured);
    const twins: number[] = [];
    for (const [value, id] of ids) {
      const earlier = holders.get(value);
      if (earlier !== undefined) twins.push(id, earlier, detailsOf(contents[earlier] as Captured).ids.get(value) ?? 0);
      if (place < contents.length - 1) holders.set(value, place);
    }
    const known = [...identified].filter((value) => ids.has(value) && !own.has(value));
    return {
      bytes: captured.bytes,
      twins: Uint32Array.from(twins),
      identities: known.map((value) => [ids.get(value) ?? 0, identify(value)]),
      compared: compared.flatMap(({ value, path }) =>
        identified.has(value) ? [] : [[ids.get(value) ?? 0, subject, path] as const],
      ),
      setups: lists[users.indexOf(captured)]?.map((setup) => setups.indexOf(setup)),
    };
  });
  const packages = [...contents, ...setups].flatMap((each) => each.packages).filter(isPackageModule);
  return { parcel: { payloads, setups, places: captures.map((each) => contents.indexOf(each)) }, contents, packages };
}

/**
 * Refuses a function that compares records with an object by identity, unless the records can hold that very object:
 * a function among `near` hands them over directly, and none among `far`, whose records are copied on the way, has it.
 */
export function checkComparisons(captured: Captured, sources: () => { near: Captured[]; far: Captured[] }): void {
  const { compared, subject } = detailsOf(captured);
  for (const { value, path } of compared) {
    const { near, far } = sources();
    const has = (each: Captured) => detailsOf(each).ids.has(value);
    if (!near.some(has) || far.some(has))
      throw comparesCopies(subject, path, "records that were sent, shuffled or cached are copies");
  }
}
