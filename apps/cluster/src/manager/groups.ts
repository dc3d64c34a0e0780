import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { CapacityConfig } from "@heddle/capacity-config";

const TIMEOUT_MS = 5000;

/** A user's groups on this machine, the primary one first, which is where YARN looks too. An unknown user has none. */
export async function groupsOf(user: string, { mappings, queues, reservations }: CapacityConfig): Promise<string[]> {
  const named = [...queues.values()].some(({ acls }) => acls.submit.groups.length + acls.administer.groups.length > 0);
  if (!named && !reservations.aclsEnabled && mappings.rules.length === 0) return [];
  try {
    const { stdout } = await promisify(execFile)("id", ["-Gn", "--", user], { timeout: TIMEOUT_MS });
    return stdout.split(/\s+/).filter(Boolean);
  } catch {
    return [];
  }
}
