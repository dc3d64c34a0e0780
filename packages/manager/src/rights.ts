import { HeddleError } from "@heddle/base";
import { type Acl, aclAllows, type CapacityConfig, hasAccess } from "@heddle/capacity-config";
import type { Application } from "@heddle/scheduler";
import type { Caller } from "./events.js";

/** The user of what the administrator submits without naming one. No token can have it. */
export const ADMINISTRATOR = "administrator";

export type Owned = Pick<Application, "user" | "queue"> & { readonly id?: string };

/** `*` is Hadoop's default, so it would put everyone's work in everyone's hands. Only a name or a group counts. */
const names = (acl: Acl | undefined, caller: Caller): boolean => !!acl && !acl.everyone && aclAllows(acl, caller);

/** Whether the caller is the administrator, or is named in the administer ACL of the queue or of one above it. */
function administersQueue(caller: Caller, queue: string, { queues, aclsEnabled }: CapacityConfig): boolean {
  if (caller.role === "administrator") return true;
  if (caller.role !== "user" || !aclsEnabled) return false;
  // By its path, since the queue of an application that has ended may be gone.
  const parts = queue.split(".");
  return parts.some((_, depth) => names(queues.get(parts.slice(0, depth + 1).join("."))?.acls.administer, caller));
}

/** Whether the caller may see an application, read its logs, kill it, move it and change its priority. */
export function mayManage(caller: Caller, application: Owned, config: CapacityConfig): boolean {
  if (caller.role === "application") return !!application.id && caller.applicationId === application.id;
  if (caller.role === "user" && caller.user === application.user) return true;
  return administersQueue(caller, application.queue, config);
}

export function checkManages(caller: Caller, application: Owned, config: CapacityConfig): void {
  if (mayManage(caller, application, config)) return;
  const remedy = "Ask its user, or an administrator of its queue.";
  throw new HeddleError("FORBIDDEN", `${application.id} does not belong to "${caller.user}". ${remedy}`);
}

type Action = "submit" | "list" | "administer";

/** Whether the caller may book in a queue, list other users' reservations there, or use and change them. */
export function mayReserve(caller: Caller, action: Action, queue: string, config: CapacityConfig): boolean {
  const leaf = config.queues.get(queue);
  const acls = config.reservations.aclsEnabled && leaf?.kind === "leaf" ? leaf.plan?.acls : undefined;
  const granted = !acls || aclAllows(acls[action], caller) || aclAllows(acls.administer, caller);
  if (action === "submit") return granted;
  if (action === "list" && granted) return true;
  return names(acls?.administer, caller) || administersQueue(caller, queue, config);
}

export function checkSubmits(caller: Caller, queue: string, config: CapacityConfig, code: string): void {
  if (hasAccess(config, queue, "submit", caller)) return;
  const remedy = `Use another queue, or add the user to ${queue}.acl_submit_applications.`;
  throw new HeddleError(code, `User "${caller.user}" may not submit to ${queue}. ${remedy}`);
}
