import { randomUUID } from "node:crypto";
import { HeddleError, hasCode, watchdog } from "@heddle/base";
import type { ClientOptions } from "@heddle/client";
import { findManager, fromDriver, joinManager, throughRestarts, userName } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import type { Channel } from "@heddle/transport";

const UPLOAD_PART_BYTES = 2 ** 20;
const ANSWER_TIMEOUT_MS = 20_000;

export interface MasterSubmission {
  readonly name: string;
  readonly queue: string;
  readonly priority?: number | undefined;
  readonly label?: string | undefined;
  readonly reservationId?: string | undefined;
  readonly killIfLate?: boolean | undefined;
  readonly tags?: string[] | undefined;
  readonly resource: Resource;
  readonly executorResource?: Resource;
  readonly command: string[];
  readonly env: Readonly<Record<string, string>>;
  readonly maxAttempts: number | undefined;
  readonly rerun: boolean | undefined;
  readonly follower?: string | undefined;
}

/**
 * Submits a master once, even if the manager restarts meanwhile, and resolves with its application's id once that is
 * stored. `prepare` books and uploads on the submission's connection, so it is called again for each new one.
 */
export function submitMaster(
  options: ClientOptions,
  prepare: (channel: Channel) => MasterSubmission | Promise<MasterSubmission>,
): Promise<string> {
  const key = randomUUID();
  let mayHaveArrived = false;
  async function submit(channel: Channel): Promise<string> {
    const earlier = mayHaveArrived && (await channel.call(fromDriver.recall, { key })).applicationId;
    if (earlier) return earlier;
    const master = encodeMaster(await prepare(channel), key);
    mayHaveArrived = true;
    return (await channel.call(fromDriver.submitCommand, master)).applicationId;
  }
  return throughRestarts(options, () => withManager(options, submit)).catch((cause) => {
    throw mayHaveArrived ? uncertain(cause, "apps") : cause;
  });
}

export function encodeMaster(master: MasterSubmission, key: string) {
  const { resource, command, env, maxAttempts, tags, rerun, follower, executorResource, ...rest } = master;
  const submission = { ...rest, user: userName(), containerResource: resource };
  return {
    submission,
    key,
    tags,
    command,
    env,
    maxAttempts,
    rerun,
    follower,
    executorResource,
    directory: process.cwd(),
  };
}

/** The error of a submission that may have arrived. `listing` is the command that would show it. */
export function uncertain(cause: unknown, listing: string): unknown {
  if (!hasCode(cause, "MANAGER_UNREACHABLE", "NO_MANAGER", "NO_TOKEN", "CONNECTION_CLOSED")) return cause;
  const remedy = `See \`heddle ${listing}\` before you submit again.`;
  const message = `The manager went away as it was given the submission. ${remedy}`;
  return new HeddleError("SUBMISSION_UNCERTAIN", message, { cause });
}

/** Opens a connection for one submission, which may take as long as its upload needs. */
export async function withManager<Result>(
  options: ClientOptions,
  use: (channel: Channel) => Promise<Result>,
): Promise<Result> {
  const { channel } = await joinManager(findManager(options), "driver", (opened) => opened.call(fromDriver.probe, {}));
  const answers = watchdog(ANSWER_TIMEOUT_MS, () => channel.destroy("the manager did not answer"));
  const timer = setInterval(
    () => channel.call(fromDriver.probe, {}).then(answers.feed, Boolean),
    ANSWER_TIMEOUT_MS / 4,
  );
  try {
    return await use(channel);
  } finally {
    clearInterval(timer);
    answers.stop();
    await channel.close();
  }
}

export async function upload(channel: Channel, archive: Buffer): Promise<void> {
  for (let start = 0; start < archive.length; start += UPLOAD_PART_BYTES) {
    await channel.call(fromDriver.upload, { bytes: archive.subarray(start, start + UPLOAD_PART_BYTES) });
  }
}
