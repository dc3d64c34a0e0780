import type { Resource } from "@heddle/resources";
import { defineMethod } from "@heddle/transport";
import * as pb from "../gen/manager.js";
import { EXIT_REASONS, type ExitReason } from "./states.js";

/** What a driver sends. A driver outside the cluster ends its application by closing the connection. */
export const fromDriver = {
  /** With an application's own token, this joins that application instead. */
  submit: defineMethod("submit", pb.Submission, pb.Admission),
  /** With the application's token, after a restart of the manager. */
  reconnect: defineMethod("reconnect", pb.Reconnection, pb.Holdings),
  /** Shows up a connection whose other end has gone without a word. */
  probe: defineMethod("probe", pb.Signal),
  upload: defineMethod("upload", pb.ArchivePart),
  /** The application takes over the reservation that the connection holds, if it holds one. */
  submitCommand: defineMethod("submitCommand", pb.CommandSubmission, pb.ApplicationReference),
  /** With the same key, it is safe to repeat. */
  submitSchedule: defineMethod("submitSchedule", pb.ScheduleSubmission, pb.Scheduled),
  /** The id of a submission whose answer was lost. It is empty if the submission was lost too. */
  recall: defineMethod("recall", pb.SubmissionReference, pb.ApplicationReference),
  requestExecutor: defineMethod("requestExecutor", pb.ExecutorRequest),
  requestGang: defineMethod("requestGang", pb.GangRequest),
  release: defineMethod("release", pb.RequestReference),
  reportUse: defineMethod("reportUse", pb.Use),
  measure: defineMethod("measure", pb.Signal, pb.Offer),
  /** Answered once the application's containers are gone. */
  finish: defineMethod("finish", pb.Finish),
  /** On a connection of its own, which holds the reservation: it is released when that closes. */
  book: defineMethod("book", pb.SlotRequest, pb.Slot),
  /** Holds it again, after a restart of the manager. */
  resume: defineMethod("resume", pb.SlotReference, pb.Slot),
};

export const toDriver = {
  granted: defineMethod("granted", pb.RequestReference),
  lost: defineMethod("lost", pb.Loss),
  draining: defineMethod("draining", pb.Drain),
  reprieved: defineMethod("reprieved", pb.RequestReference),
  recalled: defineMethod("recalled", pb.Recalls),
  /** The cluster has grown. */
  offered: defineMethod("offered", pb.Offer),
  waiting: defineMethod("waiting", pb.Wait),
  terminated: defineMethod("terminated", pb.Termination),
  rebooked: defineMethod("rebooked", pb.Slot),
};

/** What a worker sends. A node and its containers outlast a connection. */
export const fromWorker = {
  register: defineMethod("register", pb.Registration, pb.Membership),
  heartbeat: defineMethod("heartbeat", pb.Signal),
  started: defineMethod("started", pb.Start),
  /** Answered once the worker may forget the container. */
  exited: defineMethod("exited", pb.Exit),
  /** Of a container that has ended. Answered once the manager has read them, with `readLogs`, and stored them. */
  offerLogs: defineMethod("offerLogs", pb.ContainerReference, pb.Collection),
  leave: defineMethod("leave", pb.Signal),
};

export const toWorker = {
  launch: defineMethod("launch", pb.Launch),
  kill: defineMethod("kill", pb.ContainerReference),
  readLogs: defineMethod("readLogs", pb.LogRequest, pb.Logs),
  /** It has been drained. */
  dismiss: defineMethod("dismiss", pb.Signal),
};

/** The most that the code of a detached job may come to, compressed. */
export const MAX_ARCHIVE_BYTES = 32 * 2 ** 20;

/** The most of one stream that a worker sends at once. */
export const LOG_PAGE_BYTES = 2 ** 20;

export const decodeResource = (amounts: Readonly<Record<string, number>>): Resource => ({
  "memory-mb": 0,
  vcores: 0,
  ...amounts,
});

export const decodeExitReason = (reason: string): ExitReason =>
  EXIT_REASONS.find((known) => known === reason) ?? "exited";

export const decodeContainer = (sent: pb.Container.$Properties) => ({
  id: sent.id ?? "",
  applicationId: sent.applicationId ?? "",
  requestId: sent.requestId ?? "",
  role: sent.role === "master" ? ("master" as const) : ("executor" as const),
  resource: decodeResource(sent.resource ?? {}),
  startedAt: sent.startedAt ?? 0,
  gang: sent.gang || undefined,
  pid: sent.pid || undefined,
});
