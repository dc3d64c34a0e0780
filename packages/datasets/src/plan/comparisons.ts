import { checkComparisons } from "@heddle/closures";
import { lineageOf } from "./graph.js";
import { type Code, codeOf, isCode, isShuffle } from "./operators.js";
import type { Plan } from "./plan.js";

/** The one function of a shuffle that runs after its records have been copied. */
const mergeOf = ({ operator }: Plan): Code[] =>
  operator.kind === "combine" && isCode(operator.merge) ? [operator.merge] : [];

/** Refuses a function of `plan` that tells records from an object by identity, where they can hold only a copy of it. */
export function requireComparable(plan: Plan, isCached: (plan: Plan) => boolean): void {
  const isCopied = (above: Plan) =>
    above !== plan && (isShuffle(above.operator) || /^memo/.test(above.operator.kind) || isCached(above));
  const sources = () => {
    const [near, far]: [Code[], Code[]] = [[], []];
    for (const above of lineageOf(plan, isCopied).slice(0, -1)) {
      const code = (isCopied(above) ? lineageOf(above) : [above]).flatMap(({ operator }) => codeOf(operator));
      for (const merge of isCached(above) ? [] : mergeOf(above)) near.push(...code.splice(code.lastIndexOf(merge), 1));
      (isCopied(above) ? far : near).push(...code);
    }
    return { near, far };
  };
  for (const code of codeOf(plan.operator)) checkComparisons(code, sources);
  for (const code of mergeOf(plan)) checkComparisons(code, () => ({ near: [], far: [] }));
}
