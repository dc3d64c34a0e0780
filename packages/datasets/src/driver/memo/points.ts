// The `memo`s of a rewritten lineage: which are there, and which have all their entries.
import type { Shelf } from "@heddle/storage/internal";
import type { Share } from "../../executor/messages.js";
import { lineageOf } from "../../plan/graph.js";
import { isShuffle, type Memo } from "../../plan/operators.js";
import type { Plan } from "../../plan/plan.js";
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

  /**
   * Cuts off the stages before each point that has all its entries, and returns what the remaining points have. A stage
   * cannot be brought back once an action has begun, so those entries are read through first.
   */
  async settle(root: Plan): Promise<Map<Plan, Found>> {
    const needed = new Set([root]);
    const found: [Plan, Found][] = [];
    for (const plan of lineageOf(root).reverse()) {
      const { operator } = plan;
      if (operator.kind === "memo" && this.isOwn(plan)) {
        if (!this.#found.has(plan)) await this.#look(plan, operator, needed.has(plan), root.inputs.includes(plan));
        if (needed.has(plan)) found.unshift([plan, this.#found.get(plan) as Found]);
      }
      if (needed.has(plan) && !this.planner.stateOf(plan).isWhole) for (const input of plan.inputs) needed.add(input);
    }
    return new Map(found);
  }

  async #look(point: Plan, operator: Memo, isNeeded: boolean, isLast: boolean): Promise<void> {
    const state = this.planner.stateOf(point);
    const listing = this.#listings.get(operator.folder) ?? this.shelf.list(operator.folder);
    this.#listings.set(operator.folder, listing);
    const files = await listing;
    const keys = (state.splits ?? []).flatMap(({ data }) => (data as Share[]).map(({ key }) => key));
    const missing = keys.filter((key) => !files.has(key));
    const suffixes = [".0", ".0~", "-input.0", "-input.0~"];
    const begun = missing.filter((key) => suffixes.some((suffix) => files.has(key + suffix))).length;
    const found = { total: keys.length, reused: keys.length - missing.length, begun };
    const mayBeWhole = isNeeded && missing.length === 0 && lineageOf(point).some(startsStage);
    // Bad records count even where a later point spares the reading of their own.
    const hasNotes = !isLast && found.reused > 0 && operator.ledgers.handles.length > 0;
    if (mayBeWhole || hasNotes) {
      const check = { ...point, operator: { ...operator, checks: true } };
      const verdicts = await this.collect(standIn(this.planner, check, point.inputs, { ...state, isWhole: true }));
      state.isWhole = mayBeWhole && verdicts.every(Boolean);
    }
    this.#found.set(point, found);
  }
}
