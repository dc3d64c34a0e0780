import { userInfo } from "node:os";

/** The name under which this process submits applications and reservations. */
export function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // Containers often run as a user id that has no name.
    return String(process.getuid?.());
  }
}
