export type Text = string | null;

const SAMPLE_SIZE = 1000;

/** Whether so few values repeat that the library will not try a dictionary. */
function isVaried(values: readonly Text[]): boolean {
  const step = Math.ceil(values.length / SAMPLE_SIZE);
  const sample = values.filter((value, at) => at % step === 0 && value !== null);
  return new Set(sample).size > 0.9 * sample.length;
}

/**
 * The library gives each string that is not in a dictionary a buffer of its own, which takes longer than all the rest of
 * its work. This hands it views of one buffer instead.
 */
export function encodedIfVaried(values: Text[]): (Text | Uint8Array)[] {
  if (!isVaried(values)) return values;
  const all = values.join("");
  const { buffer, byteOffset, length } = Buffer.from(all);
  const isAscii = length === all.length;
  let end = byteOffset;
  return values.map((value) => {
    if (value === null) return null;
    const start = end;
    end += isAscii ? value.length : Buffer.byteLength(value);
    return new Uint8Array(buffer, start, end - start);
  });
}

/** A row group's bounds are kept until the file ends, and as views they would keep all of its text. */
export function releaseViews(bounds: { min_value?: unknown; max_value?: unknown }): void {
  for (const key of ["min_value", "max_value"] as const) {
    const bound = bounds[key];
    if (bound instanceof Uint8Array) bounds[key] = bound.slice();
  }
}
