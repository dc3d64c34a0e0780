import { defineMethod } from "@heddle/transport";
import * as pb from "../gen/runtime.js";

/** What an executor needs to find its driver. It travels as JSON in this environment variable. */
export const TICKET_VARIABLE = "HEDDLE_EXECUTOR_TICKET";
/** The ticket's `token` travels apart, so that a launcher can show the rest. It is the same for all of a pool. */
export const SECRET_VARIABLE = "HEDDLE_EXECUTOR_SECRET";

export interface Ticket {
  readonly id: string;
  readonly driverUrl: string;
  /** The application's secret, which the driver and every executor's file server ask for. */
  readonly token: string;
  readonly memoryMb: number;
  /** The driver's working directory. */
  readonly directory: string;
  /** The driver's own LC_ALL, as opposed to the one that executors are started with. */
  readonly lcAll?: string;
}

export const writeTicket = ({ token, ...rest }: Ticket): Record<string, string> => ({
  [TICKET_VARIABLE]: JSON.stringify(rest),
  [SECRET_VARIABLE]: token,
});

export const readTicket = (env: NodeJS.ProcessEnv): Ticket => ({
  ...JSON.parse(env[TICKET_VARIABLE] ?? ""),
  token: env[SECRET_VARIABLE],
});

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

// From the driver to an executor.
export const invoke = defineMethod("invoke", pb.Invocation, pb.Result);
export const installPackage = defineMethod("installPackage", pb.PackageBundle);
export const peerLost = defineMethod("peerLost", pb.PeerLost);

// Between executors.
export const readFiles = defineMethod("readFiles", pb.ReadRequest, pb.ReadReply);
