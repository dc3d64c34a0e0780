// Calls that the system mostly answers from memory. Handing one to another thread then takes several times as long as
// making it, which is most of the cost of a small file. So they are made directly, for as long as they prove quick.
import * as fs from "node:fs";
import { promisify } from "node:util";

/** A call that takes longer has waited for a disk or a network. */
const QUICK_MS = 0.05;
/** After waiting this long, calls go to other threads for a while, where their waits overlap. */
const MOST_WAITED_MS = 25;
const WARY_MS = 1000;
/** One call in so many goes there anyway, so that a long run of them lets the event loop turn. */
const CALLS_IN_TURN = 256;

let [calls, waited, waryUntil] = [0, 0, 0];

function eitherWay<Arguments extends unknown[], Result>(
  directly: (...args: Arguments) => Result,
  inThread: (...args: Arguments) => Promise<Result>,
): (...args: Arguments) => Promise<Result> {
  return async (...args) => {
    const started = performance.now();
    if (started < waryUntil || ++calls % CALLS_IN_TURN === 0) return inThread(...args);
    try {
      return directly(...args);
    } finally {
      const ended = performance.now();
      waited = Math.max(waited + ended - started - QUICK_MS, 0);
      if (waited > MOST_WAITED_MS) [waited, waryUntil] = [0, ended + WARY_MS];
    }
  };
}

/** Without O_NONBLOCK, opening a named pipe would wait for a writer for ever. */
export const READING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
/** A longer read is worth a thread, since the reader can work meanwhile. */
const LONGEST_DIRECT_READ = 64 * 1024;

// Over many files, these take half as long as those in fs/promises.
const inThread = { stat: promisify(fs.stat), open: promisify(fs.open), read: promisify(fs.read) };

export const stat = eitherWay(
  (path: string) => fs.statSync(path),
  (path) => inThread.stat(path),
);

export const openToRead = eitherWay(
  (path: string) => fs.openSync(path, READING),
  (path) => inThread.open(path, READING),
);

const readLong = async (descriptor: number, target: Uint8Array, position: number) =>
  (await inThread.read(descriptor, target, 0, target.length, position)).bytesRead;

const readShort = eitherWay(
  (descriptor: number, target: Uint8Array, position: number) =>
    fs.readSync(descriptor, target, 0, target.length, position),
  readLong,
);

/** Resolves to the number of bytes read. */
export const readInto = (descriptor: number, target: Uint8Array, position: number): Promise<number> =>
  (target.length > LONGEST_DIRECT_READ ? readLong : readShort)(descriptor, target, position);
