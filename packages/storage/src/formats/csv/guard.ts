// Text that a spreadsheet would run is saved in quotes, after two apostrophes. Other programs guard with one, and people
// type one, so those are left alone when a file is read. Saved files depend on these rules, which must not be narrowed.

export const GUARD = "''";

const FORMULA = /^(?:[\t\r]|\s*[-=+@＝＋－＠].)/s;
const NUMBER = /^(?:[-+]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][-+]?\d+)?%?|-Infinity)$/;

export const isFormula = (text: string): boolean => FORMULA.test(text) && !NUMBER.test(text);

/** At the top of a file, such a cell would set the separator. */
export const isDirective = (text: string): boolean => /^sep=.?$/is.test(text);

/** Text that merely looks guarded is guarded once more, so any number of guards may come first. */
export function isGuarded(text: string): boolean {
  let at = 0;
  while (text.startsWith(GUARD, at)) at += GUARD.length;
  return at > 0 && (isFormula(text.slice(at)) || isDirective(text.slice(at)));
}

/** The value of a cell that was in quotes. */
export const unguarded = (text: string): string => (isGuarded(text) ? text.slice(GUARD.length) : text);
