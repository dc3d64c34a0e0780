import { aclAllows, type Identity } from "./acl.js";
import type { CapacityConfig } from "./config.js";
import { lineage } from "./lookup.js";

/** A grant on the queue or on any ancestor suffices, and whoever may administer may also submit. */
export function hasAccess(
  config: CapacityConfig,
  path: string,
  action: "submit" | "administer",
  who: Identity,
): boolean {
  const granted = lineage(config, path).some(
    ({ acls }) => aclAllows(acls.administer, who) || (action === "submit" && aclAllows(acls.submit, who)),
  );
  return granted || !config.aclsEnabled;
}
