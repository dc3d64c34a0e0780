import { readdirSync, readFileSync } from "node:fs";

export function killGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // The group is already empty.
  }
}

/** The MiB that each of these process groups holds on Linux, without the files that it has mapped, which are shared. */
export function memoryOfGroups(groups: ReadonlySet<number | undefined>): Map<number, number> {
  const held = new Map<number, number>();
  for (const pid of readdirSync("/proc")) {
    if (!/^\d/.test(pid)) continue;
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
      // The command's name, in parentheses, may hold anything. The group is the third field after it.
      const group = Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3)[2]);
      if (!groups.has(group)) continue;
      const kibibytes = /^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1] ?? 0;
      held.set(group, (held.get(group) ?? 0) + Number(kibibytes) / 1024);
    } catch {
      // It has ended since it was listed.
    }
  }
  return held;
}
