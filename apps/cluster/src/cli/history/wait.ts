import { setTimeout as sleep } from "node:timers/promises";
import { formatDuration, HeddleError, hasCode, plainText } from "@heddle/base";
import { type ApplicationReport, type ClientOptions, createClient } from "@heddle/client";
import { throughRestarts } from "@heddle/client/protocol";

const POLL_MS = 250;

export interface WaitFlags extends ClientOptions {
  readonly timeout?: number;
  readonly json?: boolean;
}

/** `heddle wait`. Once it has reached the manager, it outlasts any absence of that. */
export async function wait(id: string, { cluster, state, ca, timeout, json }: WaitFlags): Promise<void> {
  const options = { cluster, state, ca };
  const began = performance.now();
  const timer = timeout && setInterval(() => performance.now() >= began + timeout && giveUp(id, timeout), POLL_MS);
  let application: ApplicationReport | undefined;
  try {
    while (!application || application.finalStatus === "UNDEFINED") {
      const hasBegun = application !== undefined;
      if (hasBegun) await sleep(POLL_MS);
      // A new client each time, since a manager that has restarted may have another address.
      application = await throughRestarts({ ...options, hasBegun }, () => createClient(options).application(id)).catch(
        (error) => {
          // A proxy answers for a manager that is away.
          if (application && hasCode(error, "UNAVAILABLE", "NOT_A_MANAGER")) return application;
          throw error;
        },
      );
    }
  } finally {
    clearInterval(timer);
  }
  if (json) console.log(JSON.stringify(application, undefined, 2));
  const { finalStatus, diagnostics } = application;
  const end = finalStatus === "KILLED" ? "was killed" : "has failed";
  if (finalStatus !== "SUCCEEDED")
    throw new HeddleError(`APPLICATION_${finalStatus}`, `${id} ${end}. ${plainText(diagnostics)}`);
  if (!json) console.log(`${id} has succeeded.`);
}

/** A request or a pause may be under way, and neither is worth waiting for. */
function giveUp(id: string, timeout: number): never {
  console.error(`heddle: ${id} has not been seen to end within ${formatDuration(timeout)}. [WAIT_TIMEOUT]`);
  process.exit(1);
}
