import type { Need } from "@heddle/storage/internal";
import {
  covers,
  elementOf,
  everyElementOf,
  listNeed,
  needsOf,
  PRESENCE,
  pairNeed,
  unite,
  type Wanted,
} from "../../compiler/needs.js";
import type { Facts } from "../facts.js";
import { lineageOf, rebuild } from "../graph.js";
import type { Node } from "../node.js";
import { type Exchange, type Gather, isCode, keepsOneSide, type Probe, type Reducer, type Step } from "../operators.js";
import { boundOf, isPure } from "../programs.js";
import type { Stage } from "../stages.js";

/** A total that keeps needing more of itself is needed whole. */
const MAX_ROUNDS = 8;

/** What a function looks at in its two arguments. */
function argumentsOf(fn: Reducer, result: Wanted): [Wanted, Wanted] {
  const bound = boundOf(fn);
  if (bound) return needsOf(bound.program, result);
  if (isCode(fn)) return ["all", "all"];
  if (fn.builtin === "call") return [result, undefined];
  const each = everyElementOf(result);
  const [left, right] = keepsOneSide(fn.builtin)
    ? [each]
    : fn.builtin === "both"
      ? []
      : [elementOf(each, 0), elementOf(each, 1)];
  return [pairNeed(listNeed(left), listNeed(right)), undefined];
}

function beforeStep(step: Step, need: Need): Wanted {
  const [key, value] = [elementOf(need, 0), elementOf(need, 1)];
  // Whatever a function returns is looked at, to see whether it must be awaited.
  const taken = (result: Wanted) => ("fn" in step ? argumentsOf(step.fn, unite(PRESENCE, result))[0] : undefined);
  switch (step.kind) {
    case "map":
      return taken(need);
    case "filter":
      return unite(need, taken(undefined));
    case "foreach":
      return taken(undefined);
    case "flatMap":
      return taken(listNeed(need));
    case "keyBy":
      return unite(taken(key), value);
    case "thenBy":
      return pairNeed(elementOf(key, 0), unite(taken(elementOf(key, 1)), value));
    case "mapValues":
      return pairNeed(key, taken(value));
    case "flatMapValues":
      return pairNeed(key, taken(listNeed(value)));
    case "keys":
      return pairNeed(need, undefined);
    case "values":
      return pairNeed(undefined, need);
  }
}

/** What is needed of a total that `add` is given again and again: as its first argument, and with `twice` as its second too. */
function totalNeed(add: Reducer, result: Wanted, twice: boolean): Need {
  let need = unite(PRESENCE, result);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const [total, other] = argumentsOf(add, need);
    const more = twice ? unite(total, other) : total;
    if (covers(need, more)) return need;
    need = unite(need, more);
  }
  return "all";
}

function beforeExchange({ routing, add, create, zero }: Exchange, need: Need): Need {
  if (routing.by === "spread") return need;
  const value = elementOf(need, 1);
  const first = zero ? undefined : create ? argumentsOf(create, value)[0] : value;
  return pairNeed("all", add ? unite(argumentsOf(add, value)[1], first) : value);
}

function beforeGather({ as, merge }: Gather, need: Need, side: number): Need {
  const [key, value] = [elementOf(need, 0), elementOf(need, 1)];
  if (as === "dealt" || as === "pairs") return need;
  if (as === "sorted") return pairNeed(undefined, need);
  if (merge) return pairNeed(key, totalNeed(merge, value, true));
  // The error for too many values names their key.
  return pairNeed(as === "joined" ? key : "all", everyElementOf(as === "grouped" ? value : elementOf(value, side)));
}

function beforeProbe({ type, side }: Probe, need: Need, isSmall: boolean): Need {
  const [key, value] = [elementOf(need, 0), elementOf(need, 1)];
  const own = keepsOneSide(type) ? (isSmall ? undefined : value) : elementOf(value, isSmall ? side : 1 - side);
  return pairNeed(isSmall ? (side === 0 ? key : undefined) : "all", own);
}

/** What a node needs of one of its inputs. Whatever is not known to need less needs all. */
function before({ operator }: Node, need: Need, side: number): Wanted {
  switch (operator.kind) {
    case "exchange":
      return side === 0 ? beforeExchange(operator, need) : undefined;
    case "gather":
      return beforeGather(operator, need, side);
    case "union":
    case "coalesce":
    case "shareOut":
    case "inlet":
    case "sample":
      return need;
    case "count":
      return PRESENCE;
    case "aggregate":
      return argumentsOf(operator.add, "all")[1];
    case "rank":
    case "lookup":
      return pairNeed("all", "all");
    case "cartesian":
      return elementOf(need, side);
    case "zipWithIndex":
      return elementOf(need, 0);
    case "probe":
      return beforeProbe(operator, need, side === 1);
    case "glom":
      return everyElementOf(need);
    case "eachGroup":
      return pairNeed("all", everyElementOf(argumentsOf(operator.fn, need)[1]));
    case "mapPartitions":
      return operator.form === "stream"
        ? "all"
        : everyElementOf(argumentsOf(operator.fn, need)[Number(operator.form === "index first")]);
    default:
      return "all";
  }
}

/** What an exchange must keep. The keys of totals are few, and a later action is likely to want them. */
function kept(exchange: Exchange, need: Need): Need {
  return exchange.add
    ? pairNeed("all", totalNeed(exchange.add, elementOf(need, 1), !exchange.zero && !exchange.create))
    : need;
}

/**
 * Notes on each node what can be observed of its records, from the action back to the sources. A cache holds whole
 * records. So does a shuffle whose stage is not pure, since a later action that needs more could not run it again.
 */
export function prune(stages: readonly Stage[], { known }: Facts): Stage[] {
  const written = new Map<Stage, Wanted>([[stages.at(-1) as Stage, "all"]]);
  const needs = new Map<Node, readonly Need[]>();
  const pruned = new Map<Stage, Omit<Stage, "parents">>();
  for (const stage of stages.toReversed()) {
    const { last, nodes, parents } = stage;
    const earlier = last.operator.kind === "exchange" ? known.get(last.id)?.written?.[last.operator.side] : undefined;
    const isRepeatable = lineageOf(last, ({ cached }) => cached === true).every((node) => node.cached || isPure(node));
    const wanted = new Map<Node, Wanted>([[last, isRepeatable ? unite(written.get(stage), earlier) : "all"]]);
    for (const node of nodes.toReversed()) {
      const { operator } = node;
      const asked = node.cached ? "all" : (wanted.get(node) ?? PRESENCE);
      const list = [operator.kind === "exchange" ? kept(operator, asked) : asked];
      if (operator.kind === "loop")
        for (const step of operator.steps.toReversed()) list.unshift(beforeStep(step, list[0] as Need) ?? PRESENCE);
      if (operator.kind === "shuffled") {
        const parent = parents[operator.parent] as Stage;
        written.set(parent, unite(written.get(parent), wanted.get(node)));
      }
      needs.set(node, list);
      for (const [side, input] of node.inputs.entries())
        wanted.set(
          input,
          unite(wanted.get(input), operator.kind === "loop" ? list[0] : before(node, list[0] as Need, side)),
        );
    }
    const noted = rebuild(nodes, (node, inputs: Node[]): Node => ({ ...node, inputs, needs: needs.get(node) }));
    pruned.set(stage, { nodes: noted, last: noted.at(-1) as Node });
  }
  const rebuilt = new Map<Stage, Stage>();
  for (const stage of stages)
    rebuilt.set(stage, {
      ...(pruned.get(stage) as Stage),
      parents: stage.parents.map((parent) => rebuilt.get(parent) as Stage),
    });
  return [...rebuilt.values()];
}
