import type { Silence } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { ExecutorRequest, Holder } from "../events.js";

/** One connection of a driver or a worker. */
export interface Session {
  readonly id: number;
  readonly kind: "driver" | "worker";
  readonly holder: Holder;
  /** A driver's is counted only until it has submitted or booked. After that its application has a lease. */
  silence: Silence | undefined;
  /** A session submits or reconnects once. */
  isUsed?: boolean;
  nodeId?: string;
  driver?: Driver;
  /** The reservation that it holds. */
  slot?: string | undefined;
}

/** A master may be several drivers at once, as a script that connects twice is, so each prefixes its requests' ids. */
export interface Driver {
  readonly session: number;
  readonly applicationId: string;
  readonly scope: string;
  /** An environment holds a secret, so it is kept only while its request waits. */
  readonly waiting: Map<string, { readonly env: ExecutorRequest["env"]; readonly gang: string | undefined }>;
  /** The calls that are answered once its containers are gone. */
  readonly finishing: number[];
  /** Its connection may end though it has not gone away, as when it had given up waiting for its reconnection. */
  mayBeAbandoned: boolean;
  /** Of its executors. */
  readonly resource: Resource | undefined;
  /** The most executors that it has been told that it could get. */
  offered: number;
  backlog?: { readonly tasks: number; readonly executors: number };
  /** The last reason for waiting that it was given. */
  told?: string | undefined;
}

/** A request's id as its driver knows it. */
export const unscoped = (requestId: string): string => requestId.slice(requestId.indexOf("/") + 1);
export const scopeOf = (requestId: string): string => requestId.split("/", 1)[0] ?? "";
