import { quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import type { Scope } from "../settings/scope.js";

export interface Acl {
  readonly everyone: boolean;
  readonly users: readonly string[];
  readonly groups: readonly string[];
}

export interface Identity {
  readonly user: string;
  /** The primary group first. */
  readonly groups?: readonly string[];
}

export const EVERYONE: Acl = { everyone: true, users: [], groups: [] };
export const NOBODY: Acl = { everyone: false, users: [], groups: [] };

/** Reads `users groups`: two comma lists, split at the first space. */
export function parseAcl(text: string): Acl {
  const space = `${text} `.indexOf(" ");
  const parts = [text.slice(0, space), text.slice(space + 1)];
  if (parts.some((part) => javaTrim(part) === "*")) return EVERYONE;
  const [users = [], groups = []] = parts.map((part) => part.split(/[,\n]/).map(javaTrim).filter(Boolean));
  return { everyone: false, users, groups };
}

export function readAcl(scope: Scope, key: string, fallback: Acl): Acl {
  const text = scope.text(key);
  if (text === undefined) return fallback;
  const acl = parseAcl(text);
  if (/^[^ ]*, /.test(text) && acl.groups.length > 0) {
    const message = `The first space ends the users, so Hadoop takes ${quote(acl.groups.join(","))} as groups.`;
    scope.flag("ACL_MISREAD", key, message, "Remove the spaces after commas, leaving one between users and groups.");
  }
  return acl;
}

export const aclAllows = (acl: Acl, { user, groups = [] }: Identity): boolean =>
  acl.everyone || acl.users.includes(user) || groups.some((group) => acl.groups.includes(group));
