// The `memo`s of a rewritten lineage: which are there, and which have all their entries.
import type { Shelf } from "@heddle/storage/internal";
import { firstNamesOf } from "../../executor/memo/entry.js";
import type { Share } from "../../executor/messages.js";
import type { Split } from "../../plan/facts.js";
import { lineageOf } from "../../plan/graph.js";
import { isShuffle, type Memo } from "../../plan/operators.js";
import { extend, type Plan } from "../../plan/plan.js";
import type { Planner } from "../planner.js";
import { standIn } from "./stand-in.js";

export interface Found {
  readonly total: number;
  readonly reused: number;
  readonly begun: number;
}

const startsStage = ({ operator }: Plan) =>
  operator.kind === "broadcastJoin" ||
  operator.kind === "zipWithIndex" ||
  (isShuffle(operator) && operator.kind !== "combineInPlace");

export class Points {
  readonly #found = new Map<Plan, Found>();
  readonly #listings = new Map<string, ReturnType<Shelf["list"]>>();

  constructor(
    private readonly planner: Planner,
    private readonly shelf: Shelf,
    /** Those of a dataset that is memoized itself have been settled. */
    private readonly isOwn: (point: Plan) => boolean,
    private readonly collect: (plan: Plan) => Promise<unknown[]>,
  ) {}

  /** Readies the points of a lineage for an action, and returns what those that it will read have. */
  async settle(root: Plan): Promise<Map<Plan, Found>> {
    const fresh = lineageOf(root).filter((plan) => this.isOwn(plan) && !this.#found.has(plan));
    for (const point of fresh) this.#found.set(point, await this.#count(point));
    // Bad records count even where a later point spares the reading of their own.
    for (const point of fresh) {
      if ((point.operator as Memo).ledgers.handles.length === 0 || root.inputs.includes(point)) continue;
      if (this.#found.get(point)?.reused && (await this.#check(point))) continue;
      const spares = (later: Plan) =>
        later !== point && this.#found.get(later)?.reused && lineageOf(later).includes(point);
      if (!fresh.some(spares)) continue;
      await this.#cutOffStages(point);
      await this.collect(extend(point, "memoize", { kind: "count" }));
    }
    const needed = await this.#cutOffStages(root);
    return new Map([...this.#found].filter(([point]) => needed.has(point)));
  }

  /**
   * Those before each point that has all its entries. A stage cannot be brought back once an action has begun, so the
   * entries are read through first. Returns what remains of the lineage.
   */
  async #cutOffStages(root: Plan): Promise<Set<Plan>> {
    const needed = new Set([root]);
    for (const plan of lineageOf(root).reverse()) {
      if (!needed.has(plan)) continue;
      const state = this.planner.stateOf(plan);
      const found = this.#found.get(plan);
      if (found && found.reused === found.total)
        state.isWhole ??= lineageOf(plan).some(startsStage) && (await this.#check(plan));
      if (!state.isWhole) for (const input of plan.inputs) needed.add(input);
    }
    return needed;
  }

  async #count(point: Plan): Promise<Found> {
    const { folder } = point.operator as Memo;
    const listing = this.#listings.get(folder) ?? this.shelf.list(folder);
    this.#listings.set(folder, listing);
    const files = await listing;
    const state = this.planner.stateOf(point);
    const keysOf = ({ data }: Split) => (data as Share[]).map(({ key }) => key);
    state.splits = state.splits?.map((split) => ({ ...split, isKept: keysOf(split).every((key) => files.has(key)) }));
    const keys = state.splits?.flatMap(keysOf) ?? [];
    const missing = keys.filter((key) => !files.has(key));
    const begun = missing.filter((key) => firstNamesOf(key).some((name) => files.has(name))).length;
    return { total: keys.length, reused: keys.length - missing.length, begun };
  }

  async #check(point: Plan): Promise<boolean> {
    const checking = { ...point, operator: { ...(point.operator as Memo), checks: true } };
    const facts = { splits: this.planner.stateOf(point).splits, isWhole: true };
    return (await this.collect(standIn(this.planner, checking, point.inputs, facts))).every(Boolean);
  }
}
