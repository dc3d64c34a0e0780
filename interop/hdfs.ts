import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { tool } from "./tools.js";

/** Starts hadoop/MiniDfs.java. This process and its children then act as its superuser. */
export async function startHdfs({ replicas = 1 } = {}) {
  const home = mkdtempSync(join(tmpdir(), "heddle-hdfs-"));
  process.env.HADOOP_USER_NAME = userInfo().username;
  const source = fileURLToPath(new URL("hadoop/MiniDfs.java", import.meta.url));
  const flags = [
    "-XX:TieredStopAtLevel=1",
    `-Djava.io.tmpdir=${home}`,
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
  ];
  const child = spawn("java", [...flags, "-cp", tool("hadoop", "lib/*"), source, join(home, "data"), `${replicas}`], {
    cwd: home,
  });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function nextLine() {
    const { value, done } = await lines.next();
    if (done || value.startsWith("!")) throw new Error(value ?? `HDFS has ended: ${log}`);
    return value;
  }
  const [address, rpcAddress] = (await nextLine()).split(" ").map((port) => `127.0.0.1:${port}`);
  const fileOf = (path) => path.replace(/^webhdfs:\/\/[^/]+/, "");
  /** Has Hadoop's own client carry out a command. */
  async function ask(command, path, ...rest) {
    child.stdin.write(`${[command, fileOf(path), ...rest].join("\t")}\n`);
    const line = await nextLine();
    return line === "" ? [] : line.split("\t");
  }

  let places = 0;
  return {
    address,
    rpcAddress,
    ask,
    place: async () => `webhdfs://${address}/test-${++places}`,
    put: (path, content) => ask("put", path, Buffer.from(content).toString("base64")),
    async tree(path) {
      const words = await ask("tree", path);
      const entry = (name, at) => [[name.slice(fileOf(path).length + 1), Buffer.from(words[at + 1], "base64")]];
      return Object.fromEntries(words.flatMap((word, at) => (at % 2 === 0 ? entry(word, at) : [])));
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
      rmSync(home, { recursive: true, force: true });
    },
  };
}
