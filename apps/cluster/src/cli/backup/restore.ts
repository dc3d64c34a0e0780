import { existsSync } from "node:fs";
import { link, mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { HeddleError, plainText } from "@heddle/base";
import { type StateFolder, stateFolder } from "@heddle/client/protocol";
import { type Doubt, PAST, type Records, readRecords, reviewBackup, type Write } from "@heddle/manager";
import { decodeBackup } from "../../server/backup-file.js";
import { checkUnclaimed } from "../../server/state-claim.js";
import { Store } from "../../server/store.js";

interface Flags {
  readonly state?: string;
  readonly confirm?: readonly string[];
  readonly json?: boolean;
}

const RECORDS_PER_COMMIT = 5000;

const QUESTIONS: Record<Doubt["kind"], string> = {
  token: "Is it still good?",
  application: "Are you sure that it has not run since?",
  schedule: "Is it still wanted?",
};

/** The store is made beside the folder's own, which is set aside only once the new one is whole. */
export async function restore(file: string, { state, confirm = [], json }: Flags): Promise<void> {
  const folder = stateFolder(state);
  await checkUnclaimed(folder);
  await mkdir(folder.path, { recursive: true, mode: 0o700 });
  const draft = new Store(`${folder.store}.restoring`);
  const discard = () => rm(draft.path, { recursive: true, force: true });
  await discard();
  try {
    const records: Write[] = [];
    for await (const write of decodeBackup(file)) {
      if (typeof write[1] !== "string") await draft.commit([write]);
      else if (records.push(write) >= RECORDS_PER_COMMIT) await draft.commit(records.splice(0));
    }
    await draft.commit(records);
    const { doubts, writes } = await review(readRecords(draft.read(), file), folder);
    const unconfirmed = await ask(doubts, confirm, !json && process.stdin.isTTY);
    await draft.commit([...writes, ...unconfirmed.map(({ otherwise }) => otherwise)]);
    await linkLogs(folder.store, draft);
    await draft.close();
    await checkUnclaimed(folder);
    const setAside = existsSync(folder.store) ? `${folder.store}.before-${Date.now()}` : undefined;
    if (setAside) await rename(folder.store, setAside);
    await rename(draft.path, folder.store);
    const ids = (kind: Doubt["kind"]) => unconfirmed.flatMap((doubt) => (doubt.kind === kind ? doubt.id : []));
    const result = {
      state: folder.path,
      setAside,
      unconfirmedTokens: ids("token"),
      failedApplications: ids("application"),
      heldSchedules: ids("schedule"),
    };
    console.log(json ? JSON.stringify(result) : describe(folder, setAside, unconfirmed));
  } finally {
    await draft.close();
    await discard();
  }
}

async function review(backup: Records, folder: StateFolder) {
  const store = new Store(folder.store);
  try {
    return reviewBackup(backup, readRecords(store.read(), store.path, store), Date.now());
  } catch {
    // The present store is damaged, which is often why it is being replaced.
    return reviewBackup(backup, undefined, Date.now());
  } finally {
    await store.close();
  }
}

/** A backup has no logs, but the store that it replaces may still have those that it counts. */
async function linkLogs(present: string, draft: Store): Promise<void> {
  for (const id of await readdir(join(present, PAST.output)).catch(() => [])) {
    if (draft.get(PAST.log + id) === undefined) continue;
    const [from, to] = [join(present, PAST.output, id), join(draft.path, PAST.output, id)];
    await mkdir(to, { recursive: true, mode: 0o700 });
    for (const name of await readdir(from)) await link(join(from, name), join(to, name));
  }
}

/** Returns those that the administrator does not confirm. */
async function ask(doubts: readonly Doubt[], confirmed: readonly string[], isInteractive: boolean): Promise<Doubt[]> {
  const unknown = confirmed.find((id) => !doubts.some((doubt) => doubt.id === id));
  if (unknown) {
    const open = doubts.map(({ id }) => id).join(", ") || "nothing";
    throw new HeddleError(
      "NOT_FOUND",
      `--confirm names something that is not in doubt. This backup has in doubt: ${open}.`,
    );
  }
  const open = doubts.filter(({ id }) => !confirmed.includes(id));
  if (!isInteractive) return open;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const refused: Doubt[] = [];
  for (const doubt of open) {
    const question = QUESTIONS[doubt.kind];
    const answer = await terminal.question(`${doubt.id} is ${plainText(doubt.description)}. ${question} [y/N] `);
    if (!/^y(es)?$/i.test(answer.trim())) refused.push(doubt);
  }
  terminal.close();
  return refused;
}

function describe({ path }: StateFolder, setAside: string | undefined, unconfirmed: readonly Doubt[]): string {
  function list(kind: Doubt["kind"], heading: string): string[] {
    const own = unconfirmed.filter((doubt) => doubt.kind === kind);
    return own.length > 0 ? [heading, ...own.map(({ id, description }) => `  ${id}  ${plainText(description)}`)] : [];
  }
  return [
    `Restored the store of ${path}. Start its manager.`,
    ...(setAside ? [`The store that was there is now ${setAside}. Delete it once all is well.`] : []),
    ...list("token", "These may have been revoked since, and work only after `heddle token confirm ID`:"),
    ...list("application", "These may have run since, and are marked as failed. Submit again those that have not:"),
    ...list("schedule", "These may have been removed since, and run only after `heddle schedules resume ID`:"),
  ].join("\n");
}
