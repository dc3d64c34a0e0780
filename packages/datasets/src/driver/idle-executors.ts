import { codecFor, type FileSplit } from "@heddle/storage/internal";

/** A smaller file is read in a few seconds anyway. */
const LARGE_BYTES = 32 * 2 ** 20;
/** How many fair shares of the input one file must be. */
const IMBALANCE = 1.5;

/** A warning, if one compressed file will keep a single executor busy long after the others have finished. */
export function idleExecutorsWarning(splits: readonly FileSplit[], executors: number): string | undefined {
  const share = splits.reduce((total, { length }) => total + length, 0) / executors;
  const huge = splits.find(({ path, length }) => length >= Math.max(LARGE_BYTES, IMBALANCE * share) && codecFor(path));
  return (
    huge &&
    `${huge.path} (${Math.round(huge.length / 2 ** 20)} MiB) is compressed, so only one of the ${executors} executors ` +
      "can read it. Store it as several files or uncompressed, or call repartition() to share the work after reading."
  );
}
