// A histogram in one pass, with exact counts. Its bins are a power of ten wide, and widen as the values spread.

/** Bin `n` counts the values from `n` up to `n + 1` times 10^exponent. */
export interface Bins {
  low: number;
  high: number;
  exponent: number;
  counts: Map<number, number>;
}

/** Counts the values from `from` up to, but without, `to`. */
export interface Bar<Edge = number> {
  readonly from: Edge;
  readonly to: Edge;
  readonly count: number;
}

export const MOST_BARS = 10;
const LEAST_EXPONENT = -300;

export const noBins = (): Bins => ({ low: Infinity, high: -Infinity, exponent: LEAST_EXPONENT, counts: new Map() });

const edgeOf = (bin: number, exponent: number) => Number(`${bin}e${exponent}`);

function addTo(counts: Map<number, number>, bin: number, count: number): void {
  counts.set(bin, (counts.get(bin) ?? 0) + count);
}

function widened(counts: ReadonlyMap<number, number>, factor: number, into = new Map<number, number>()) {
  for (const [bin, count] of counts) addTo(into, Math.floor(bin / factor), count);
  return into;
}

/** Leaves at most about a thousand bins, whose numbers are exact. */
function cover(bins: Bins, low: number, high: number): void {
  [bins.low, bins.high] = [Math.min(bins.low, low), Math.max(bins.high, high)];
  if (bins.low > bins.high) return;
  const digitsOf = (value: number) => Math.ceil(Math.log10(value));
  const largest = Math.max(-bins.low, bins.high);
  const exponent = Math.max(bins.exponent, digitsOf(bins.high / 10 - bins.low / 10) - 2, digitsOf(largest) - 14);
  if (exponent > bins.exponent) bins.counts = widened(bins.counts, edgeOf(1, Math.min(300, exponent - bins.exponent)));
  bins.exponent = exponent;
}

function rangeOf(values: Float64Array): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i]! < low && values[i]! > -Infinity) low = values[i]!;
    if (values[i]! > high && values[i]! < Infinity) high = values[i]!;
  }
  return [low, high];
}

function binOf(value: number, power: number, isFine: boolean): number {
  // 0.29 * 100 is a little under 29, so it is the edge that is compared with the value.
  const near = Math.floor((isFine ? value * power : value / power) + 0.5);
  return near - +((isFine ? near / power : near * power) > value);
}

/** Adds each value as often as `counts` says. Those that are not finite are left out. */
export function addToBins(bins: Bins, values: Float64Array, counts: Float64Array): void {
  const [low, high] = rangeOf(values);
  if (low > high) return;
  cover(bins, low, high);
  const [power, isFine] = [edgeOf(1, Math.abs(bins.exponent)), bins.exponent < 0];
  const first = binOf(low, power, isFine);
  const dense = new Float64Array(binOf(high, power, isFine) - first + 1);
  for (let i = 0; i < values.length; i++)
    if (Number.isFinite(values[i])) dense[(binOf(values[i]!, power, isFine) - first) | 0]! += counts[i]!;
  for (let at = 0; at < dense.length; at++) if (dense[at]! > 0) addTo(bins.counts, first + at, dense[at]!);
}

export function mergeBins(a: Bins, b: Bins): void {
  cover(a, b.low, b.high);
  widened(b.counts, edgeOf(1, Math.min(300, a.exponent - b.exponent)), a.counts);
}

/** A few bars of one round width. */
export function barsOf({ counts, exponent }: Bins): Bar[] {
  const [first, last] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const lengthAt = (width: number) => Math.floor(last / width) - Math.floor(first / width) + 1;
  const width = [1, 2, 5, 10, 20, 50, 100, 200].find((each) => lengthAt(each) <= MOST_BARS) ?? 500;
  const bars = widened(counts, width);
  return Array.from({ length: counts.size && lengthAt(width) }, (_, at) => {
    const bar = Math.floor(first / width) + at;
    const [from, to] = [edgeOf(bar * width, exponent), edgeOf((bar + 1) * width, exponent)];
    return { from, to, count: bars.get(bar) ?? 0 };
  });
}
