// An executor, or a container's first process, leads a session. Its family is all in that session, and all their descendants:
// `timeout`, a shell with job control and a detached child each leave the process group.
import { readdirSync, readFileSync } from "node:fs";

interface Relations {
  readonly parent: number;
  readonly session: number;
}

/** Returns "" if the process has ended since it was listed. */
function readProcess(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** The leader of each process that is in one of these families. Only Linux tells. */
function members(leaders: ReadonlySet<number>): [pid: number, leader: number][] {
  const processes = new Map<number, Relations>();
  for (const pid of process.platform === "linux" ? readdirSync("/proc").map(Number).filter(Boolean) : []) {
    const stat = readProcess(pid, "stat");
    // The command's name, in parentheses, may hold anything.
    const [, parent = 0, , session = 0] = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ", 4)
      .map(Number);
    processes.set(pid, { parent, session });
  }
  return [...processes].flatMap(([pid, own]): [number, number][] => {
    // The list is not read in one instant, so it could hold a cycle.
    for (let [each, steps]: [Relations | undefined, number] = [own, 0]; each && steps < processes.size; steps++) {
      if (leaders.has(each.session)) return [[pid, each.session]];
      each = processes.get(each.parent);
    }
    return [];
  });
}

export function killFamily(leader: number | undefined): void {
  if (leader === undefined) return;
  // A child in a session of its own is known only by its living parent. The leader goes last, as it may be the caller.
  const others = members(new Set([leader])).flatMap(([pid]) => (pid === leader ? [] : pid));
  for (const target of [...others, -leader]) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has gone already.
    }
  }
}

/** The MiB that each of these families holds, without the files that it has mapped, which are shared. */
export function memoryOfFamilies(leaders: readonly number[]): Map<number, number> {
  const held = new Map<number, number>();
  for (const [pid, leader] of members(new Set(leaders))) {
    const kibibytes = /^RssAnon:\s+(\d+)/m.exec(readProcess(pid, "status"))?.[1] ?? 0;
    held.set(leader, (held.get(leader) ?? 0) + Number(kibibytes) / 1024);
  }
  return held;
}
