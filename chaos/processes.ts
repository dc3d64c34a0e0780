import { readdirSync, readFileSync } from "node:fs";

export interface Running {
  readonly pid: number;
  readonly parent: number;
  readonly command: string;
}

/** The living processes that inherited this state folder's variable, and their children: those of one run, and no others. */
export function processesOf(state: string): Running[] {
  const all = readdirSync("/proc").flatMap((name) => {
    try {
      const read = (file: string) => readFileSync(`/proc/${name}/${file}`, "latin1");
      if (!/^\d+$/.test(name) || read("cmdline") === "") return [];
      const parent = Number(/^PPid:\s+(\d+)/m.exec(read("status"))?.[1]);
      const inherits = read("environ").split("\0").includes(`HEDDLE_STATE=${state}`);
      return { pid: Number(name), parent, command: read("cmdline").replaceAll("\0", " "), inherits };
    } catch {
      // It has ended, or is another user's.
      return [];
    }
  });
  const heirs = new Set(all.filter(({ inherits }) => inherits).map(({ pid }) => pid));
  return all.filter(({ pid, parent }) => heirs.has(pid) || heirs.has(parent));
}

export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended.
  }
}
