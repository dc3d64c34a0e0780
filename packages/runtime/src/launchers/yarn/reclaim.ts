import { hasCode } from "@heddle/base";
import type { CallOptions } from "@heddle/hadoop";
import { ApplicationMaster, Reservation, type ResourceManager } from "@heddle/hadoop/yarn";
import type { Estate } from "../kind.js";
import { findYarn } from "./site.js";
import { Staging } from "./staging.js";

/** Its `application` is the id of an application or, with a `queue`, of a reservation. */
export interface YarnEstate extends Estate {
  readonly staging?: string;
  readonly queue?: string;
}

/** What lets the janitor of a driver that is exiting end the application as the driver would have. */
export function lastWords({ token }: ApplicationMaster, succeeded: boolean): string {
  return JSON.stringify({ succeeded, identifier: [...token.identifier], password: [...token.password] });
}

/** Ends an application with its true result or, failing that, by force. */
export async function endApplication(
  manager: ResourceManager,
  id: string,
  ending: { readonly master?: ApplicationMaster; readonly succeeded?: boolean; readonly reason?: string },
  options?: CallOptions,
): Promise<void> {
  const { master, succeeded = false, reason = succeeded ? "" : "The script failed." } = ending;
  const kill = () => manager.kill(id, reason, options);
  const killUnlessAway = (error: unknown) => (hasCode(error, "HADOOP_UNAVAILABLE") ? Promise.reject(error) : kill());
  await (master?.finish(succeeded, reason, options).catch(killUnlessAway) ?? kill()).finally(() => master?.close());
  await manager.finalReport(id, options);
}

export async function reclaim({ application, staging, queue }: YarnEstate, words: string): Promise<void> {
  const manager = findYarn();
  const { configuration } = manager;
  if (queue !== undefined) return new Reservation(manager, queue, application).delete();
  const { succeeded, identifier, password } = JSON.parse(words || "{}");
  const master =
    words &&
    new ApplicationMaster(configuration, { identifier: Buffer.from(identifier), password: Buffer.from(password) });
  await endApplication(manager, application, master ? { master, succeeded } : { reason: "Its driver has gone." });
  if (!master) await new Staging(configuration, application, staging).discardDrafts();
}
