import type { Resource } from "@heddle/resources";
import { defineMethod } from "@heddle/transport";
import * as pb from "../gen/manager.js";
import { EXIT_REASONS, type ExitReason } from "./reports.js";

/** What a driver sends. One connection is one application, which ends when the connection does. */
export const fromDriver = {
  submit: defineMethod("submit", pb.Submission, pb.Admission),
  requestExecutor: defineMethod("requestExecutor", pb.ExecutorRequest),
  requestGang: defineMethod("requestGang", pb.GangRequest),
  release: defineMethod("release", pb.Release),
  /** Answered once the application's containers are gone. */
  finish: defineMethod("finish", pb.Finish),
  /** On a connection of its own, which holds the reservation: it is released when that closes. */
  book: defineMethod("book", pb.SlotRequest, pb.Slot),
  /** Holds it again, after a restart of the manager. */
  resume: defineMethod("resume", pb.SlotReference, pb.Slot),
};

export const toDriver = {
  lost: defineMethod("lost", pb.Loss),
  draining: defineMethod("draining", pb.Drain),
  reprieved: defineMethod("reprieved", pb.Reprieve),
  waiting: defineMethod("waiting", pb.Wait),
  terminated: defineMethod("terminated", pb.Termination),
  rebooked: defineMethod("rebooked", pb.Slot),
};

/** What a worker sends. One connection is one node, whose containers are lost when the connection is. */
export const fromWorker = {
  register: defineMethod("register", pb.Registration, pb.Membership),
  heartbeat: defineMethod("heartbeat", pb.Signal),
  started: defineMethod("started", pb.Start),
  exited: defineMethod("exited", pb.Exit),
  leave: defineMethod("leave", pb.Signal),
};

export const toWorker = {
  launch: defineMethod("launch", pb.Launch),
  kill: defineMethod("kill", pb.ContainerReference),
  readLogs: defineMethod("readLogs", pb.ContainerReference, pb.Logs),
};

export const decodeResource = (amounts: Readonly<Record<string, number>>): Resource => ({
  "memory-mb": 0,
  vcores: 0,
  ...amounts,
});

export const decodeExitReason = (reason: string): ExitReason =>
  EXIT_REASONS.find((known) => known === reason) ?? "exited";
