import type { CapacityConfig } from "@heddle/capacity-config";
import type { CallerReport } from "@heddle/client";
import { groupsOf } from "./groups.js";

/** The user of what the administrator submits without naming one. No token can have it. */
export const ADMINISTRATOR = "administrator";
const MAX_USER_LENGTH = 256;

/** Who a token is. */
export interface Holder {
  readonly role: CallerReport["role"];
  /** For an application's token, the application's user. A worker has none. */
  readonly user: string;
  readonly applicationId?: string;
  /** Set if the token can be revoked. */
  readonly tokenId?: string;
}

/** Whom ACLs, limits and quotas are applied to. */
export interface Caller extends Holder {
  readonly groups: readonly string[];
}

/** Only the administrator can act under another name. Any other token is its own user, whatever it says. */
export async function callerOf(holder: Holder, config: CapacityConfig, named?: string): Promise<Caller> {
  const user = (holder.role === "administrator" && named?.slice(0, MAX_USER_LENGTH)) || holder.user;
  return { ...holder, user, groups: user ? await groupsOf(user, config) : [] };
}
