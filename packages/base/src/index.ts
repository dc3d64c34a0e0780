export {
  checks,
  excerpt,
  invalid,
  isThenable,
  requireKnownOptions,
  requireOneOf,
  requireSize,
  type Size,
} from "./arguments.js";
export { type Gate, gate, type Options } from "./calls.js";
export { unfinishedBytes } from "./characters.js";
export { formatDuration, parseDuration, roughDuration } from "./durations.js";
export { causesOf, HeddleError, hasCode, messageOf, requireInteger } from "./error.js";
export { markup, oneLine, plainText, quote, shellWord } from "./escapes.js";
export { backoff, type Pacing, poll, type RetryPolicy, retry, unlessAborted } from "./retry.js";
export { Silence, type Watchdog, watchdog } from "./silence.js";
export { bytesOf, unitAdvice } from "./sizes.js";
export { choices, nearest } from "./spelling.js";
export { columns, table } from "./tables.js";
export { counted } from "./words.js";
