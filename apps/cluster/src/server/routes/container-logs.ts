import { unfinishedBytes } from "@heddle/base";
import { LOG_PAGE_BYTES } from "@heddle/client/protocol";
import * as schemas from "@heddle/client/schemas";
import { type ContainerEntry, containerFor, notFound } from "@heddle/manager";
import type { Stream } from "../../worker/log-stream.js";
import { askWorker, BEYOND, type CollectedLogs, type Offsets, type Part } from "../collected-logs.js";
import type { Host } from "../host.js";
import { type Api, giving, HEDDLE, section } from "./api.js";

const route = section("applications", "user");

export function addLogRoutes(api: Api, host: Host, logs: CollectedLogs): void {
  const texts = { params: schemas.byId, querystring: schemas.logOffsets, ...giving({ logs: schemas.containerLogs }) };
  const summary = "What a container wrote, as text: of a long stream, its start and its end";
  api.get(`${HEDDLE}/containers/:id/logs`, route(summary, texts), async ({ caller, params, query }) => {
    const entry = containerFor(host.state, caller, params.id);
    const read = (from: Offsets) => readParts(host, logs, entry, from);
    const first = await read(query);
    const text = (stream: Stream) => startAndEnd(read, entry, stream, query[stream] ?? 0, first[stream]);
    const [stdout, stderr] = await Promise.all([text("stdout"), text("stderr")]);
    const next = { stdout: stdout.next, stderr: stderr.next };
    return { logs: { stdout: stdout.text, stderr: stderr.text, truncated: stdout.hasGap || stderr.hasGap, next } };
  });

  const bytes = { params: schemas.byId, querystring: schemas.outputOffsets };
  const paging = route("The same as bytes, a page at a time", {
    ...bytes,
    ...giving({ output: schemas.containerOutput }),
  });
  api.get(`${HEDDLE}/containers/:id/output`, paging, async ({ caller, params, query }) => {
    const { stdout, stderr } = await readParts(host, logs, containerFor(host.state, caller, params.id), query);
    const encoded = ({ start, bytes, end }: Part) => ({ start, base64: bytes.toString("base64"), end });
    return { output: { stdout: encoded(stdout), stderr: encoded(stderr) } };
  });
}

/** Until they are collected, asks the container's worker, and then the others on its host, which may share its folder. */
async function readParts({ state, sessions }: Host, logs: CollectedLogs, { container }: ContainerEntry, from: Offsets) {
  const { id: containerId, nodeId, host } = container;
  const collected = logs.read(containerId, from);
  if (collected) return collected;
  const neighbours = [...state.sessions.values()].filter((each) => each.nodeId?.startsWith(`${host}:`));
  for (const { id } of neighbours.sort((a, b) => Number(b.nodeId === nodeId) - Number(a.nodeId === nodeId))) {
    const worker = sessions.get(id);
    // A worker that has stopped answering loses its connection, which fails this call. It may have handed them over.
    const parts = worker && (await askWorker(worker, containerId, from).catch(() => logs.read(containerId, from)));
    if (parts) return parts;
  }
  throw notFound(
    `Neither the manager nor a running worker has the logs of ${containerId}. They have made way for newer ones, ` +
      `or its worker went before they were collected. Look under logs/ in the state folder of the worker on ${host}.`,
  );
}

async function startAndEnd(
  read: (from: Offsets) => Promise<Record<Stream, Part>>,
  entry: ContainerEntry,
  stream: Stream,
  from: number,
  first: Part,
) {
  const pieces: Buffer[] = [];
  let [next, hasGap] = [from, false];
  for (let part = first; ; ) {
    if (part.start > next) pieces.push(Buffer.from(`\n[${part.start - next} bytes are left out]\n`));
    hasGap ||= part.start > next;
    pieces.push(part.bytes);
    next = part.start + part.bytes.length;
    if (next >= first.end || part.bytes.length === 0) break;
    const offsets = { stdout: BEYOND, stderr: BEYOND, [stream]: Math.max(next, first.end - LOG_PAGE_BYTES) };
    part = (await read(offsets))[stream];
  }
  const bytes = Buffer.concat(pieces);
  // While more may come, a character whose last bytes have not is left for the next read.
  const unread = entry.exit ? 0 : unfinishedBytes(bytes);
  return { text: bytes.toString("utf8", 0, bytes.length - unread), next: next - unread, hasGap };
}
