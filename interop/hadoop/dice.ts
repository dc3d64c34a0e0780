/** Choices that follow from the seed alone. */
export function dice(seed: number) {
  const stir = (bits: number) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  let counter = stir(stir(seed));
  const fraction = () => (stir(stir(stir(counter++))) >>> 0) / 2 ** 32;
  const between = (low: number, high: number) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    chance: (probability: number) => fraction() < probability,
    pick: <T>(...choices: T[]) => choices[between(0, choices.length - 1)] as T,
    several: <T>(low: number, high: number, make: (index: number) => T) =>
      Array.from({ length: between(low, high) }, (_, index) => make(index)),
  };
}

export type Dice = ReturnType<typeof dice>;

const { HADOOP_SEEDS } = process.env;
/** Fixtures are written from the usual seeds only. */
export const hasOwnSeeds = HADOOP_SEEDS !== undefined;

/** The seeds to try. `HADOOP_SEEDS=1000-9000` looks further than the usual 500. */
export function seeds(): number[] {
  const [first = 0, last = first] = (HADOOP_SEEDS ?? "1-500").split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
