import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { tool } from "../tools.js";
import { fromWire, toWire } from "./wire.js";

/** Starts delta_rs.py, which takes one request at a time. For S3, start MinIO first: its variables are passed on. */
export function startDeltaRs() {
  const child = spawn(tool("deltalake", "bin/python"), ["-B", fileURLToPath(new URL("delta_rs.py", import.meta.url))], {
    env: { ...process.env, AWS_EC2_METADATA_DISABLED: "true", AWS_ALLOW_HTTP: "true", AWS_REGION: "us-east-1" },
  });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log = (log + chunk).slice(-20_000)));
  // If it ends early, `ask` says why.
  child.stdin.on("error", () => {});
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function ask(command: string, path: string, { schema, rows, ...options }: Record<string, unknown> = {}) {
    child.stdin.write(
      `${JSON.stringify([command, path, { ...options, schema: toWire(schema), rows: toWire(rows) }])}\n`,
    );
    const { value, done } = await lines.next();
    if (done) throw new Error(`delta-rs has ended: ${log}`);
    const { result, error } = JSON.parse(value);
    if (error) throw new Error(`delta-rs could not ${command} ${path}: ${error}`);
    return result;
  }
  return {
    ask,
    read: async (path: string, options = {}) => fromWire(await ask("read", path, options)),
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
