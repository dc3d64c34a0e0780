import { javaTrim } from "@heddle/hadoop/properties";

/** A decimal as Java's `parseFloat` takes it, not yet rounded to 32 bits. */
export function javaFloat(text: string): number | undefined {
  const [, digits] = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[fd]?$/i.exec(javaTrim(text)) ?? [];
  return digits !== undefined && Number.isFinite(Math.fround(Number(digits))) ? Number(digits) : undefined;
}

/** The shortest decimal that stands for the same 32-bit float: 33.333 rather than 33.33300018310547. */
export function shortestFloat(value: number): number {
  const float = Math.fround(value);
  if (Number.isInteger(float)) return float;
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

const BYTES_PER_UNIT = new Map<string, bigint>([
  ...["k", "M", "G", "T", "P"].map((unit, index) => [unit, 1000n ** BigInt(index + 1)] as const),
  ...["Ki", "Mi", "Gi", "Ti", "Pi"].map((unit, index) => [unit, 1024n ** BigInt(index + 1)] as const),
]);
const PARTS_PER_BYTE = new Map(["m", "u", "n", "p"].map((unit, index) => [unit, 1000n ** BigInt(index + 1)]));

export const isUnit = (suffix: string): boolean => BYTES_PER_UNIT.has(suffix) || PARTS_PER_BYTE.has(suffix);

/** Converts as Hadoop does: the fraction is dropped before the unit is applied, and again after. */
export const toMebibytes = (amount: number, unit: string): number =>
  Number(
    (BigInt(Math.trunc(amount)) * (BYTES_PER_UNIT.get(unit) ?? 1n)) / ((PARTS_PER_BYTE.get(unit) ?? 1n) * 2n ** 20n),
  );
