/** In this machine's zone, as `--since` reads it. Empty for YARN's 0, which means not yet. */
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return time > 0 ? shifted.toISOString().slice(0, 19) : "";
}
