const BYTES_PER_UNIT = new Map([["b", 1]]);
for (const [index, prefix] of ["k", "m", "g", "t"].entries()) {
  for (const suffix of ["i", "ib"]) BYTES_PER_UNIT.set(prefix + suffix, 1024 ** (index + 1));
  BYTES_PER_UNIT.set(`${prefix}b`, 1000 ** (index + 1));
}

const partsOf = (size: unknown) => /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(String(size).trim().toLowerCase()) ?? [];

/** Reads `4Gi`, `4GiB` or `4GB` (decimal), or a bare number, of which each is `bare` bytes. NaN for anything else. */
export function bytesOf(size: unknown, bare = 1): number {
  const [, digits, unit] = partsOf(size);
  return Number(digits) * (unit ? (BYTES_PER_UNIT.get(unit) ?? Number.NaN) : bare);
}

/** A lone `g` or `m` is refused, because the JVM reads it as binary and Kubernetes as decimal or as a thousandth. */
export function unitAdvice(size: unknown, bare: string): string {
  const [, digits, unit = ""] = partsOf(size);
  return /^[kmgt]$/.test(unit)
    ? `Write ${digits}${unit.toUpperCase()}i (binary) or ${digits}${unit.toUpperCase()}B (decimal).`
    : `Write a number of ${bare}, or a number with a unit such as 512Mi, 4Gi or 4GB.`;
}
