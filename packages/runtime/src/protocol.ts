import { defineMethod } from "@heddle/transport";
import * as pb from "../gen/runtime.js";
import type { ExecutorAddress } from "./service.js";

export const HEARTBEAT_INTERVAL_MS = 1000;
/** Silence is counted in ticks of the listener's own timer, so that one that was busy or asleep blames nobody. */
export const SILENT_TICKS = 20;
export const SILENT_SECONDS = (SILENT_TICKS * HEARTBEAT_INTERVAL_MS) / 1000;

/** Goes both ways on the tasks' connection, which can go dead while that of the heartbeats lives. */
export const pulse = defineMethod("pulse", pb.Pulse);

// From an executor to the driver.
export const join = defineMethod("join", pb.Join);
export const heartbeat = defineMethod("heartbeat", pb.Heartbeat);
export const output = defineMethod("output", pb.Output);
/** Serialised `Samples`. */
export const sampled = defineMethod("sampled", pb.Result);
export const findHeir = defineMethod("findHeir", pb.Peer, pb.Succession);

/** From a service on an executor to its counterpart in the driver. Both values are serialised, as a result is. */
export const ask = defineMethod("ask", pb.Result, pb.Result);

// From the driver to an executor.
export const invoke = defineMethod("invoke", pb.Invocation, pb.Result);
export const installPackage = defineMethod("installPackage", pb.PackageBundle);
export const peerLost = defineMethod("peerLost", pb.Peer);
/** To its attendant. */
export const copyFile = defineMethod("copyFile", pb.CopyRequest, pb.Address);

// Between executors.
export const readFiles = defineMethod("readFiles", pb.ReadRequest, pb.ReadReply);

export const decodeAddress = (sent: pb.Address.$Properties | null | undefined): ExecutorAddress => ({
  id: sent?.id ?? "",
  url: sent?.url ?? "",
  host: sent?.host ?? "",
  scratch: sent?.scratch ?? "",
});
