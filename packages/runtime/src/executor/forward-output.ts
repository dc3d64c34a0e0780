import type { Channel } from "@heddle/transport";
import { output } from "../protocol.js";

/** A log keeps little anyway, so what its reader cannot keep up with is left out of it, and not held in memory. */
const MAX_LOG_BACKLOG_BYTES = 2 ** 20;

type Done = (error?: Error | null) => void;

/** Sends what tasks print to the driver, in order with their results. With `keep`, it is printed here as well. */
export function forwardOutput(driver: Channel, keep: boolean): void {
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream);
    stream.write = (chunk: string | Uint8Array, encoding?: BufferEncoding | Done, done?: Done) => {
      const data =
        typeof chunk === "string" ? Buffer.from(chunk, typeof encoding === "string" ? encoding : "utf8") : chunk;
      driver.notify(output, { stderr: stream === process.stderr, data });
      if (keep && stream.writableLength < MAX_LOG_BACKLOG_BYTES) write(data);
      const callback = typeof encoding === "function" ? encoding : done;
      if (callback) process.nextTick(callback, null);
      return true;
    };
  }
}
