import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { runCommand } from "./command.js";
import { HEDDLE } from "./engines.js";
import { BenchError } from "./error.js";
import type { Session } from "./suite.js";

/** Keeps `heddle up` or `heddle manager` running while `use` has its address and its state folder, which may be `prepared`. */
export async function whileServing<T>(
  session: Session,
  args: readonly string[],
  use: (url: string, state: string) => Promise<T>,
  env: Readonly<Record<string, string>> = {},
  prepared?: string,
): Promise<T> {
  const scratch = await mkdtemp(join(session.scratch, "cluster-"));
  const state = prepared ?? join(scratch, "state");
  const stop = new AbortController();
  let running: Promise<unknown> | undefined;
  let limit: NodeJS.Timeout | undefined;
  try {
    const url = await new Promise<string>((resolve, reject) => {
      const noAddress = () => reject(new BenchError("COMMAND_FAILED", "The manager printed no address"));
      limit = setTimeout(noAddress, 60_000);
      running = runCommand([...HEDDLE, ...args, "--port", "0", "--state", state], {
        scratch,
        env,
        signal: AbortSignal.any([session.signal, stop.signal]),
        onLine(text) {
          const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(text) ?? [];
          if (address) resolve(address);
        },
      }).then(noAddress, reject);
    });
    return await use(url, state);
  } finally {
    clearTimeout(limit);
    stop.abort();
    await running;
  }
}
