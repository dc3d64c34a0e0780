import { createHash } from "node:crypto";

export interface Random {
  /** A whole number; both ends are included. */
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item | undefined;
}

/** Each name has a sequence of its own, so that the timing of one part does not change the choices of another. */
export function randomFrom(seed: number, name: string): Random {
  let drawn = 0;
  const next = () => createHash("sha256").update(`${seed} ${name} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return { between, pick: (items) => items[between(0, items.length - 1)] };
}
