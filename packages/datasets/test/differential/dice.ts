import fc from "fast-check";

/** Choices that follow from a seed. */
export function diceOf(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed, numRuns: 1 });
  let state = numbers[0] + 1;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const pick = (...items) => items[below(items.length)];
  return {
    below,
    pick,
    chance: (percent) => below(100) < percent,
    /** Calls one of some functions. */
    oneOf: (...makers) => pick(...makers)(),
    times: (count, make) => Array.from({ length: count }, (_, at) => make(at)),
  };
}
