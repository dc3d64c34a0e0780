const SAMPLED_MEMBERS = 6;
const SAMPLED_FIELDS = 64;
const MAX_DEPTH = 4;
/** A record this light stands for the next few as well. */
const LIGHT_BYTES = 2048;
const LIGHT_STRIDE = 15;

function estimateMembers(count: number, sample: readonly unknown[], depth: number): number {
  const sampled = sample.reduce<number>((total, member) => total + estimate(member, depth + 1), 0);
  return 48 + (count === 0 ? 0 : Math.ceil((sampled * count) / sample.length));
}

/** Roughly how many bytes a value takes in memory, from a bounded look at it. */
function estimate(value: unknown, depth: number): number {
  if (typeof value === "string") return 40 + value.length;
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return 16;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return 200 + value.byteLength;
  const sample: unknown[] = [];
  if (Array.isArray(value)) {
    const stride = Math.ceil(value.length / SAMPLED_MEMBERS);
    for (let i = 0; i < value.length; i += stride) sample.push(value[i]);
    return estimateMembers(value.length, sample, depth);
  }
  if (value instanceof Map || value instanceof Set) {
    for (const member of value) if (sample.push(member) === SAMPLED_MEMBERS) break;
    return estimateMembers(value.size, sample, depth) + 24 * value.size;
  }
  const fields = Object.values(value);
  return estimateMembers(fields.length, fields.slice(0, depth < 2 ? SAMPLED_FIELDS : SAMPLED_MEMBERS), depth);
}

/** Weighs a stream of records cheaply enough to do so for each, so that buffers are bounded in bytes, not records. */
export class Gauge {
  #last = 0;
  #skip = 0;

  weigh(record: unknown): number {
    if (typeof record === "string") return 40 + record.length;
    if (typeof record !== "object") return 16;
    if (this.#skip-- > 0) return this.#last;
    this.#last = estimate(record, 0);
    this.#skip = this.#last < LIGHT_BYTES ? LIGHT_STRIDE : 0;
    return this.#last;
  }
}
