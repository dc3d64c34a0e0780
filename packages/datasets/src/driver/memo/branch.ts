// A branch is records that come in shares, and the steps that take them one by one. Closing it gives a plan again.
import { type Captured, capture, type Fingerprint, sharingAmong } from "@heddle/closures";
import { regionalEnv } from "@heddle/runtime";
import type { Shelf } from "@heddle/storage/internal";
import type { Share } from "../../executor/messages.js";
import { type Code, type Combiner, codeOf, isStep, type Logical, type Memo, type Place } from "../../plan/operators.js";
import type { Plan } from "../../plan/plan.js";
import { isPure } from "../../plan/programs.js";
import { badRecordsOf } from "../bad-records.js";
import type { DatasetState, Planner } from "../planner.js";
import { digest } from "./recipe.js";
import { standIn } from "./stand-in.js";

export type Recipe = Pick<Fingerprint, "digest" | "identities">;
type Step = Pick<Plan, "id" | "name" | "operator" | "inputs">;

export interface Branch {
  /** It has a partition for each share, or else is a `memo` of these very shares. */
  readonly base: Plan;
  /** The datasets in `base` that are this branch's own, from the oldest. */
  readonly made: readonly Plan[];
  /** Those above the inlet, each with its inputs but the first. */
  readonly steps: readonly Step[];
  /** What each share is made from. */
  readonly shares: readonly string[];
  /** The shares of each partition. */
  readonly groups: readonly (readonly number[])[];
  readonly recipe: Recipe;
  /** Where reading a copy would save nothing, it is kept only if asked to be. Text is costly once a step has thinned it. */
  readonly cost: "none" | "text" | "work";
}

const isKept = ({ base, steps }: Branch): boolean => base.operator.kind === "memo" && steps.length === 0;

export function followed(recipe: Recipe, next: Recipe): Recipe {
  const positions = new Map<string, number>();
  // Two classes may look alike, or be one, so it counts which are the same.
  const pattern = [...recipe.identities, ...next.identities].map((identity) => {
    if (!positions.has(identity)) positions.set(identity, positions.size);
    return positions.get(identity);
  });
  return { digest: digest(recipe.digest, next.digest, pattern), identities: [...positions.keys()] };
}

/** What each partition is made from, and by what. */
export const partitionsOf = (branches: readonly Branch[]): string[] =>
  branches.flatMap(({ recipe, shares, groups }) =>
    groups.map((group) =>
      digest(
        recipe.digest,
        group.map((share) => shares[share]),
      ),
    ),
  );

/** Compiled steps have no effects and are quick, so they are run again rather than tracked. */
const isQuick = ({ operator }: Step) => isStep(operator) && isPure({ operator });

/** Its function is given many records at once, and may give other results another time. */
export const takesMany = ({ operator }: Plan): boolean => ["mapPartitions", "eachGroup"].includes(operator.kind);

function paceOf({ steps, made }: Branch): Memo["pace"] {
  if (steps.some(({ operator }) => operator.kind === "mapAsync")) return "record";
  if (!steps.every(isQuick)) return "time";
  return made.some(takesMany) ? "share" : "batch";
}

/** Makes plans of branches, which keep their records in one directory. */
export class Branches {
  readonly #uses = new Map<string, number>();

  constructor(
    private readonly planner: Planner,
    private readonly shelf: Code<Shelf>,
  ) {}

  /** `step` has only the inputs that come after the first. */
  extend(branch: Branch, step: Step, fingerprint: Recipe): Branch {
    const recipe = followed(branch.recipe, fingerprint);
    if (branch.steps.length === 0 && !isKept(branch) && isQuick(step)) {
      const base = standIn(this.planner, step, [branch.base]);
      return { ...branch, base, made: [...branch.made, base], recipe, cost: branch.cost === "none" ? "none" : "work" };
    }
    const holds = step.operator.kind === "mapAsync" && !step.operator.shelf;
    const operator = holds ? { ...step.operator, ...this.#placeOf(recipe, "held") } : step.operator;
    return { ...branch, steps: [...branch.steps, { ...step, operator }], recipe, cost: "work" };
  }

  /** A branch of the same records, or of each share's totals, which are kept. */
  keep(branch: Branch, combining?: { readonly combiner: Combiner; readonly fingerprint: Recipe }): Branch {
    if (isKept(branch) && !combining) return branch;
    const { base, made, steps, groups } = branch;
    const { id } = steps.at(-1) ?? base;
    const after = (input: Plan, operator: Logical, facts?: DatasetState) =>
      standIn(
        this.planner,
        {
          id,
          name: operator.kind === "memo" ? "memoize" : input.name,
          operator,
          place: operator.kind === "memo" ? undefined : input.place,
        },
        [input],
        facts,
      );
    let top = after(base, { kind: "inlet", shares: base.operator.kind === "memo" ? undefined : groups });
    for (const step of steps) top = standIn(this.planner, step, [top, ...step.inputs]);
    if (combining) top = after(after(top, { kind: "inlet" }), { ...combining.combiner, kind: "combineInPlace" });
    const own = [...made, ...(steps as Plan[])];
    const functions = own.flatMap(({ operator }): Captured[] => codeOf(operator).filter(({ source }) => source));
    const whole = combining ? followed(branch.recipe, combining.fingerprint) : branch.recipe;
    const recipe = followed(whole, { digest: sharingAmong(functions), identities: [] });
    const place = this.#placeOf(recipe, "entries");
    const shares = this.#apart(place.folder, branch.shares);
    const ledgers = capture(badRecordsOf(own.filter(({ operator }) => operator.kind !== "mapAsync")));
    const splits = groups.map((group) => ({
      data: group.map((index): Share => ({ key: digest(shares[index]), index })),
    }));
    const operator: Memo = { kind: "memo", ...place, pace: paceOf(branch), combines: combining !== undefined, ledgers };
    return { base: after(top, operator, { splits }), made: [], steps: [], shares, groups, recipe, cost: "none" };
  }

  /** The branches' partitions, one after another. Those that are worth keeping must have been. */
  close(branches: readonly Branch[], id: number, facts: DatasetState): Plan {
    const plans = branches.map(({ base, groups }) =>
      base.operator.kind === "memo"
        ? base
        : standIn(this.planner, { ...base, operator: { kind: "shareOut", shares: groups } }, [base]),
    );
    const name = plans.length === 1 ? (plans[0] as Plan).name : "union";
    return standIn(this.planner, { id, name, operator: { kind: "union" } }, plans, facts);
  }

  /** Shares that are alike keep their own entries, or a function that draws at random would repeat itself. */
  #apart(folder: string, shares: readonly string[]): string[] {
    return shares.map((share) => {
      const uses = this.#uses.get(folder + share) ?? 0;
      this.#uses.set(folder + share, uses + 1);
      return uses === 0 ? share : digest(share, uses);
    });
  }

  #placeOf({ digest: made, identities }: Recipe, purpose: string): Place {
    return { shelf: this.shelf, folder: digest(made, purpose), identities, zone: regionalEnv().TZ };
  }
}
