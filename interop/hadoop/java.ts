import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { tool } from "../tools.js";

/** The processes of containers whose files are in a scratch folder. They outlive their parents, and may change folder. */
export function processesIn(folder: string): number[] {
  const worksThere = (pid: number) => {
    try {
      const isMarked = readFileSync(`/proc/${pid}/environ`).includes(`LOCAL_DIRS=${folder}/`);
      return isMarked || readlinkSync(`/proc/${pid}/cwd`).startsWith(`${folder}/`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").map(Number).filter(Number.isInteger).filter(worksThere);
}

export async function killProcessesIn(folder: string): Promise<void> {
  for (let left = processesIn(folder); left.length > 0; left = processesIn(folder)) {
    for (const pid of left) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }
    await sleep(10);
  }
}

/** Runs a program of this folder on Hadoop's jars, in a scratch folder. Each ends when its standard input does. */
export function startJava(
  program: string,
  args: string[] = [],
  jars: "lib" | "daemons" | "httpfs" = "lib",
  more: string[] = [],
) {
  const home = mkdtempSync(join(realpathSync(tmpdir()), "heddle-hadoop-"));
  const flags = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Djava.net.preferIPv4Stack=true",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    `-Djava.io.tmpdir=${home}`,
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
    ...more,
  ];
  const source = fileURLToPath(new URL(`${program}.java`, import.meta.url));
  const child = spawn("java", [...flags, "-cp", `.:${tool("hadoop", `${jars}/*`)}`, source, ...args], { cwd: home });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-20_000)));
  // If it ends early, `nextLine` says why.
  child.stdin.on("error", () => {});
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    home,
    send: (line: string) => child.stdin.write(`${line}\n`),
    async nextLine(): Promise<string> {
      const { value, done } = await lines.next();
      if (!done) return value;
      await closed;
      throw new Error(`${program} has ended: ${log}`);
    },
    async stop() {
      child.kill("SIGKILL");
      await closed;
      await killProcessesIn(home);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Puts all the cases to one JVM, and gives each with its answer under `hadoop`. */
export async function judged<Case>(program: string, cases: Case[], args: string[] = []) {
  const java = startJava(program, args);
  try {
    for (const each of cases) java.send(JSON.stringify(each));
    const answered = [];
    for (const each of cases) answered.push({ ...each, hadoop: JSON.parse(await java.nextLine()) });
    return answered;
  } finally {
    await java.stop();
  }
}

export const jsonLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
