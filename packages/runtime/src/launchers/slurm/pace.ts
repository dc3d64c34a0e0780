const PAUSE_MS = { least: 1500, most: 30_000, shareOfWait: 0.2 };

/** A controller serves everyone, so the longer a wait has lasted since `start`, the less often it is asked. */
export const pauseAfter = (start: number): number =>
  Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, (performance.now() - start) * PAUSE_MS.shareOfWait));
