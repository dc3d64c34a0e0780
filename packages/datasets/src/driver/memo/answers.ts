// The driver's half of `mapAsync`'s `memoize`: where its answers are, and how many were reused.
import { capture } from "@heddle/closures";
import { regionalEnv } from "@heddle/runtime";
import type { Shelf } from "@heddle/storage/internal";
import type { Answering, Callable, Code } from "../../plan/operators.js";
import { builtin, type Plan } from "../../plan/plan.js";
import { sumFrom } from "../../sharing/accumulator.js";
import type { Session } from "../session.js";
import { History, type Likeness, shown } from "./history.js";
import { circumstances, digest, fact, joined, printOf, upstreamOf } from "./recipe.js";

const NO_INPUTS = new Map();

/** By the operator's `tally`, which the stand-ins of a dataset share. */
const accounts = new WeakMap<object, Account>();

class Account {
  readonly tally = { total: sumFrom(0), reused: sumFrom(0) };
  readonly #told = { total: 0, reused: 0 };
  #changes: readonly string[] | undefined;

  constructor(
    private readonly session: Session,
    private readonly shelf: Shelf,
    private readonly likeness: Likeness,
  ) {
    for (const count of Object.values(this.tally)) session.scheduler.holdings.track(count);
  }

  async open(): Promise<void> {
    if (this.#changes) return;
    const history = await History.open(this.session, this.shelf, this.likeness);
    await history.save(this.session.pool.parallelism, NO_INPUTS);
    this.#changes ??= history.changes(NO_INPUTS);
  }

  /** Tells of the answers since it last did. */
  report(): void {
    const [total, reused] = [this.tally.total.value - this.#told.total, this.tally.reused.value - this.#told.reused];
    if (total === 0) return;
    const changes =
      this.#told.total === 0 && this.#changes?.length ? this.#changes : ["the other keys had no answer yet"];
    Object.assign(this.#told, { total: this.tally.total.value, reused: this.tally.reused.value });
    const name = `mapAsync's memoize(${shown(this.shelf.directory)})`;
    const reuse = { name, parts: [{ reused, total }], reasons: reused < total ? changes : [] };
    this.session.progress.emit({ kind: "reused", reuse });
  }
}

/** An answer depends on the two functions, and on nothing that comes before them. */
export function answering(
  session: Session,
  input: Plan,
  { fn, key, isBatched }: { fn: Code<Callable>; key: Code<Callable> | undefined; isBatched: boolean },
  shelf: Shelf,
  version: string | undefined,
): Answering {
  const upstream = upstreamOf(input);
  const parts = [
    joined([circumstances(version), fact("the option batch of mapAsync()", isBatched)]),
    printOf(fn, "the function given to mapAsync()", upstream),
    ...(key ? [printOf(key, "the key of mapAsync()", upstream)] : []),
  ];
  const { identities, digest: folder } = joined(parts);
  const ingredients = parts.map((part) => part.ingredients);
  const sources = digest(parts[2]?.digest);
  const account = new Account(session, shelf, { recipe: folder, steps: digest("answers"), sources, ingredients });
  const tally = capture(account.tally);
  accounts.set(tally, account);
  return { shelf: capture(shelf), folder, identities, zone: regionalEnv().TZ, key: key ?? builtin("itself"), tally };
}

export const accountsOf = (lineage: readonly Plan[]): Account[] => [
  ...new Set(
    lineage.flatMap(
      ({ operator }) => (operator.kind === "mapAsync" && operator.tally && accounts.get(operator.tally)) || [],
    ),
  ),
];
