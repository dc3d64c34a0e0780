import { HeddleError } from "@heddle/base";

const MOST_ALTERNATIVES = 10_000;

/** Cuts a comma list into its entries. Commas that are escaped or inside braces do not separate. */
export function splitList(list: string): string[] {
  const entries: string[] = [];
  let from = 0;
  for (let at = 0, depth = 0; at < list.length; at++) {
    if (list[at] === "\\") at++;
    else if (list[at] === "{") depth++;
    else if (list[at] === "}" && depth > 0) depth--;
    else if (list[at] === "," && depth === 0) {
      entries.push(list.slice(from, at));
      from = at + 1;
    }
  }
  return [...entries, list.slice(from)];
}

/** Turns `a/{b,c/d}` into `a/b` and `a/c/d`. A brace without a partner is an ordinary character. */
export function expandBraces(glob: string, where: "anywhere" | "first name" = "anywhere"): string[] {
  const expanded: string[] = [];
  const pending = [glob];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = firstGroup(next);
    if (!group || (where === "first name" && group.before.includes("/"))) expanded.push(next);
    else for (const choice of splitList(group.inside)) pending.push(group.before + choice + group.after);
    if (expanded.length + pending.length > MOST_ALTERNATIVES) {
      throw new HeddleError("INVALID_PATH", `${glob} has over ${MOST_ALTERNATIVES} alternatives. Use * or [...].`);
    }
  }
  return expanded;
}

function firstGroup(glob: string): { before: string; inside: string; after: string } | undefined {
  for (let at = 0, depth = 0, open = 0; at < glob.length; at++) {
    if (glob[at] === "\\") at++;
    else if (glob[at] === "{" && depth++ === 0) open = at;
    else if (glob[at] === "}" && depth > 0 && --depth === 0) {
      return { before: glob.slice(0, open), inside: glob.slice(open + 1, at), after: glob.slice(at + 1) };
    }
  }
  return undefined;
}

/** An escaped character, a bracketed set, or any one character. */
const TOKEN = /\\.|\[[!^]?(?:\\.|[^\]\\])+\]|./gsu;
const SET_MEMBER = /\\?(.)(?:-\\?(.))?/gsu;

const isWildcard = (token: string) => token === "*" || token === "?" || (token[0] === "[" && token.length > 1);

export function hasWildcard(component: string): boolean {
  return (component.match(TOKEN) ?? []).some(isWildcard);
}

/** What comes before and after the first `**` in a path component, if it has one. */
export function aroundDoubleStar(component: string): [before: string, after: string] | undefined {
  const tokens = component.match(TOKEN) ?? [];
  const at = tokens.findIndex((token, index) => token === "*" && tokens[index + 1] === "*");
  return at < 0 ? undefined : [tokens.slice(0, at).join(""), tokens.slice(at).join("").replace(/^\*+/, "")];
}

/** What every name that matches a path component starts with. */
export const plainStart = (component: string): string => component.replace(/[*?[\\].*/s, "");

export function removeEscapes(glob: string): string {
  return glob.replace(/\\(.)/gsu, "$1");
}

/** Compiles one path component, without braces. Not to a RegExp, on which many stars take exponential time. */
export function nameMatcher(component: string): (name: string) => boolean {
  const steps = (component.match(TOKEN) ?? []).map((token) => (token === "*" ? token : characterMatcher(token)));
  return (name) => {
    const characters = [...name];
    let step = 0;
    let retry: { step: number; at: number } | undefined;
    for (let at = 0; at < characters.length; ) {
      const matches = steps[step];
      if (matches === "*") retry = { step: ++step, at };
      else if (matches?.(characters[at] ?? "")) [step, at] = [step + 1, at + 1];
      else if (retry) [step, at] = [retry.step, ++retry.at];
      else return false;
    }
    return steps.slice(step).every((rest) => rest === "*");
  };
}

function characterMatcher(token: string): (character: string) => boolean {
  if (token === "?") return () => true;
  if (!isWildcard(token)) {
    const wanted = removeEscapes(token);
    return (character) => character === wanted;
  }
  const negated = token.length > 3 && (token[1] === "!" || token[1] === "^");
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(SET_MEMBER)];
  return (character) => negated !== ranges.some(([, low = "", high = low]) => low <= character && character <= high);
}
