import { defineMethod } from "@heddle/transport";
import * as pb from "../gen/runtime.js";

/** What an executor needs to find its driver. It travels as JSON in this environment variable. */
export const TICKET_VARIABLE = "HEDDLE_EXECUTOR_TICKET";

export interface Ticket {
  readonly id: string;
  readonly driverUrl: string;
  /** The application's secret, which the driver and every executor's file server ask for. */
  readonly token: string;
  readonly memoryMb: number;
  /** The driver's working directory. */
  readonly directory: string;
}

export const HEARTBEAT_INTERVAL_MS = 1000;

// From an executor to the driver.
export const join = defineMethod("join", pb.Join);
export const heartbeat = defineMethod("heartbeat", pb.Heartbeat);
export const output = defineMethod("output", pb.Output);

// From the driver to an executor.
export const invoke = defineMethod("invoke", pb.Invocation, pb.Result);
export const installPackage = defineMethod("installPackage", pb.PackageBundle);
export const peerLost = defineMethod("peerLost", pb.PeerLost);

// Between executors.
export const readFiles = defineMethod("readFiles", pb.ReadRequest, pb.ReadReply);
