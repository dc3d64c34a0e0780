// One stream to or from HDFS, with no executors. Usage: hdfs-stream.ts PASSES read|write PATH MIB
import { HdfsFileSystem } from "heddle/storage";
import { timed } from "./stopwatch.js";

const STRIDE = 4099;
const [passes, verb, path = "", mib] = process.argv.slice(2);
const files = new HdfsFileSystem();
const piece = Uint8Array.from({ length: 2 ** 20 }, (_, at) => Math.imul(at, 0x9e3779b1) >>> 24);
await files.status(path);

async function write(to: string): Promise<string> {
  async function* pieces() {
    for (let done = 0; done < Number(mib); done++) yield piece;
  }
  await files.write(to, pieces());
  return to;
}

/** The sum of a sample of the bytes. */
async function read(): Promise<string> {
  let [sum, at] = [0, 0];
  for await (const chunk of files.read(path, 0, { borrows: true })) {
    for (; at < chunk.length; at += STRIDE) sum += chunk[at] ?? 0;
    at -= chunk.length;
  }
  return `${sum}`;
}

for (let pass = 0; pass < Number(passes); pass++) await timed(verb === "read" ? read : () => write(`${path}-${pass}`));
