import { randomBytes } from "node:crypto";
import { rename, rm, writeFile } from "node:fs/promises";
import { counted, HeddleError, messageOf } from "@heddle/base";
import type { Client } from "@heddle/client";
import { download, findManager } from "@heddle/client/protocol";
import { KEYS, PAST } from "@heddle/manager";
import type { Command } from "commander";
import { decodeBackup } from "../../server/backup-file.js";
import type { Result } from "../flags/cluster-command.js";

/** The file appears only once it has been read back whole, so a backup that fails leaves the last one in place. */
export async function backup(_: Client, file: string, command: Command): Promise<Result> {
  const bytes = await download(findManager(command.opts()), "/api/v1/backup");
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  const keys: string[] = [];
  try {
    await writeFile(draft, bytes, { mode: 0o600, flag: "wx", flush: true });
    for await (const [key] of decodeBackup(draft)) keys.push(key);
    await rename(draft, file);
  } catch (cause) {
    bytes.destroy();
    await rm(draft, { force: true });
    throw new HeddleError("BACKUP_FAILED", `No backup was written to ${file} (${messageOf(cause)}).`, { cause });
  }
  const count = (prefix: string) => keys.filter((key) => key.startsWith(prefix)).length;
  const json = {
    file,
    applications: count(KEYS.application) + count(PAST.application),
    reservations: count(KEYS.reservation),
    schedules: count(KEYS.schedule),
    tokens: count(KEYS.token),
  };
  const held = `${counted(json.applications, "application")}, ${counted(json.reservations, "reservation")}, ${counted(json.schedules, "schedule")} and ${counted(json.tokens, "token")}`;
  return {
    json,
    text: `Wrote ${file}, with ${held}. Keep it private: it has the environment of schedules, and of jobs that have not ended.`,
  };
}
