import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { freePorts } from "./ports.js";
import { tool } from "./tools.js";

const PASSWORD = "open-sesame-7431";
const NOBODY = 65534;
const START_MS = 60_000;
/** Tests need no durability beyond a crash of the server itself. */
const QUICK = { fsync: "off", full_page_writes: "off" };

/** Starts a PostgreSQL server on loopback, with a superuser who has a password. `settings` are the server's. */
export async function startPostgres(settings: Readonly<Record<string, string>> = QUICK) {
  for (const name of Object.keys(process.env)) if (/^PG[A-Z]/.test(name)) delete process.env[name];
  const home = mkdtempSync(join(tmpdir(), "heddle-postgres-"));
  const [port] = (await freePorts(1)) as [number];
  const url = `postgres://heddle:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const program = (name: string) => tool("postgres", `bin/${name}`);
  // The server refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY, cwd: home } : { cwd: home };

  /** Writes a file that only the server can read, and gives its path. */
  function give(name: string, content: string | Uint8Array): string {
    writeFileSync(join(home, name), content, { mode: 0o600 });
    if (account.uid) chownSync(join(home, name), NOBODY, NOBODY);
    return join(home, name);
  }

  async function connect(): Promise<pg.Client> {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return client;
  }

  /** Runs SQL on a connection of its own, and gives the rows of its last statement. */
  async function sql(text: string, values?: unknown[]) {
    const client = await connect();
    const result = await client.query(text, values).finally(() => client.end());
    return [result].flat().at(-1)?.rows ?? [];
  }

  let halt = async () => {};
  async function launch(): Promise<void> {
    const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
    const flags = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    const child = spawn(program("postgres"), ["-D", "data", ...flags], { ...account, stdio: "ignore" });
    const exited = once(child, "exit");
    // Unlike SIGKILL, this ends the server's children and frees its shared memory. The next start is as after a crash.
    const quit = () => child.kill("SIGQUIT");
    process.once("exit", quit);
    halt = async () => {
      process.off("exit", quit);
      quit();
      await exited;
    };
    for (const deadline = Date.now() + START_MS; ; await sleep(50)) {
      try {
        return void (await sql("SELECT 1"));
      } catch (cause) {
        if (child.exitCode !== null || Date.now() > deadline) throw new Error("PostgreSQL did not start.", { cause });
      }
    }
  }

  async function stop(): Promise<void> {
    await halt();
    rmSync(home, { recursive: true, force: true });
  }

  try {
    if (account.uid) chownSync(home, NOBODY, NOBODY);
    const access = ["--username=heddle", `--pwfile=${give("password", PASSWORD)}`, "--auth=scram-sha-256"];
    execFileSync(program("initdb"), ["-D", "data", ...access, "--encoding=UTF8", "--locale=C", "--no-sync"], account);
    await launch();
  } catch (error) {
    await stop();
    throw error;
  }
  /** Stops the server without a checkpoint, and starts it again on the same port. */
  const crash = () => halt().then(launch);
  return { url, port, password: PASSWORD, sql, connect, give, program, crash, stop };
}
