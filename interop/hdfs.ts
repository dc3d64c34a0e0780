import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { tool } from "./tools.js";

interface HdfsOptions {
  readonly replicas?: number;
  /** A datanode reports each of these names, though all listen on 127.0.0.1. */
  readonly hosts?: readonly string[];
  /** With two, they are the nameservice `Mini`. */
  readonly namenodes?: 1 | 2;
  /** That of the paths which `place` gives. */
  readonly scheme?: "webhdfs" | "hdfs";
  /** The servers'. `~` is a scratch folder. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
  /** True lets the JVM optimise its code fully, which is worth its time only for measuring. */
  readonly isTuned?: boolean;
}

/** Starts hadoop/MiniDfs.java. This process and its children then act as its superuser. */
export async function startHdfs(options: HdfsOptions = {}) {
  const { replicas = 1, hosts = ["localhost", "127.0.0.1"], namenodes = 1, scheme = "webhdfs" } = options;
  const settings = { "dfs.blocksize": 2 ** 20, "dfs.replication": replicas, "dfs.ls.limit": 5, ...options.settings };
  const home = mkdtempSync(join(tmpdir(), "heddle-hdfs-"));
  process.env.HADOOP_USER_NAME = userInfo().username;
  const source = fileURLToPath(new URL("hadoop/MiniDfs.java", import.meta.url));
  const flags = [
    ...(options.isTuned ? [] : ["-XX:TieredStopAtLevel=1"]),
    `-Djava.io.tmpdir=${home}`,
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
  ];
  const args = [
    ...[join(home, "data"), `${namenodes}`, hosts.join()],
    ...Object.entries(settings).map((setting) => setting.join("=").replace("~", home)),
  ];
  const child = spawn("java", [...flags, "-cp", tool("hadoop", "lib/*"), source, ...args], { cwd: home });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-20_000)));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function nextLine(): Promise<string> {
    const { value, done } = await lines.next();
    if (done || value.startsWith("!")) throw new Error(value ?? `HDFS has ended: ${log}`);
    return value;
  }
  async function stop() {
    child.kill("SIGKILL");
    await exited;
    rmSync(home, { recursive: true, force: true });
  }
  const greeting = await nextLine().catch((error) => stop().then(() => Promise.reject(error)));
  const [httpPort, rpcPort, ...needed] = greeting.split("\t");
  const [address, rpcAddress] = [`127.0.0.1:${httpPort}`, `127.0.0.1:${rpcPort}`];
  const site: Record<string, string> = Object.fromEntries(needed.map((setting) => setting.split("=")));
  const root = scheme === "hdfs" ? site["fs.defaultFS"] : `webhdfs://${address}`;
  const fileOf = (path: string) => path.replace(/^\w+:\/\/[^/]*/, "");
  /** Has Hadoop's own client carry out a command. */
  async function ask(command: string, path: string, ...rest: (string | number)[]) {
    child.stdin.write(`${[command, fileOf(path), ...rest].join("\t")}\n`);
    const line = await nextLine();
    return line === "" ? [] : line.split("\t");
  }

  let places = 0;
  return {
    address,
    rpcAddress,
    /** The settings that a client needs. */
    site,
    /** A scratch folder, which is removed with the cluster. */
    home,
    ask,
    place: async () => `${root}/test-${++places}`,
    put: (path: string, content: string | Uint8Array) => ask("put", path, Buffer.from(content).toString("base64")),
    async tree(path: string): Promise<Record<string, Buffer>> {
      const words = await ask("tree", path);
      const entry = (name: string, at: number) => [
        [name.slice(fileOf(path).length + 1), Buffer.from(words[at + 1] ?? "", "base64")],
      ];
      return Object.fromEntries(words.flatMap((word, at) => (at % 2 === 0 ? entry(word, at) : [])));
    },
    stop,
  };
}
