import { linkSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { urlToHttpOptions } from "node:url";
import { HeddleError } from "@heddle/base";
import { describedManager, type ManagerDescriptor, readStateFile, type StateFolder } from "@heddle/client/protocol";
import { createSecret } from "@heddle/transport";

/** The administrator's token, so that it outlives a restart. One that others could have read or written is replaced. */
export function loadToken({ tokens: { administrator: file } }: StateFolder): string {
  const token = readStateFile(file);
  if (token === undefined || !/^[\w-]{32,512}$/.test(token)) return createSecret();
  const { mode, uid } = statSync(file);
  return (mode & 0o077) === 0 && uid === process.getuid?.() ? token : createSecret();
}

/** Refuses a folder whose manager is running. A process id alone is no proof, since ids are used again. */
export async function checkUnclaimed(folder: StateFolder): Promise<void> {
  const other = describedManager(folder);
  if (other && (await isListening(other.url))) throw inUse(folder, other);
}

/** Makes this process the folder's manager, and returns the function that gives the folder up. */
export async function claim(folder: StateFolder, url: string, token: string, ca?: string): Promise<() => void> {
  const descriptor: ManagerDescriptor = { version: 1, url, pid: process.pid, ca };
  const text = JSON.stringify(descriptor);
  try {
    mkdirSync(folder.path, { recursive: true, mode: 0o700 });
    while (!createExclusively(folder.descriptor, text)) {
      const found = readStateFile(folder.descriptor);
      // A descriptor with the address that this process now holds can only be left over.
      if (describedManager(folder)?.url !== url) await checkUnclaimed(folder);
      if (readStateFile(folder.descriptor) === found) rmSync(folder.descriptor, { force: true });
    }
    publish(folder.tokens.administrator, token, renameSync);
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const message = `Cannot write the state folder ${folder.path} (${cause.message}). Name another with --state.`;
    throw new HeddleError("INVALID_STATE", message, { cause });
  }
  return () => {
    if (readStateFile(folder.descriptor) === text) rmSync(folder.descriptor, { force: true });
  };
}

/** Writes a private file under another name first, so that no reader sees half of it. */
function publish(file: string, text: string, place: (draft: string, file: string) => void): void {
  const draft = `${file}.${createSecret()}`;
  try {
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flag: "wx" });
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function createExclusively(file: string, text: string): boolean {
  try {
    publish(file, text, linkSync);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

function isListening(url: string): Promise<boolean> {
  const { hostname, port } = urlToHttpOptions(new URL(url));
  return new Promise((resolve) => {
    const socket = connect(Number(port ?? (url.startsWith("https:") ? 443 : 80)), hostname ?? "", () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}

const inUse = (folder: StateFolder, { url, pid }: ManagerDescriptor) =>
  new HeddleError(
    "STATE_IN_USE",
    `The state folder ${folder.path} belongs to a running manager (process ${pid}, port ${new URL(url).port}). ` +
      "Use that manager, stop it, or give this one its own folder and port with --state and --port.",
  );
