// YARN's ids and amounts, as plain values.
import { HeddleError, quote } from "@heddle/base";
import Long from "long";
import type * as pb from "../../gen/yarn.js";

export interface Resource {
  readonly "memory-mb": number;
  readonly vcores: number;
  readonly [kind: string]: number;
}

/** For a reply from which nothing is read. */
export const UNREAD = { decodeDelimited: () => undefined };

export const encodeResource = ({ "memory-mb": memory, vcores, ...others }: Resource): pb.Resource.$Properties => ({
  memory,
  virtualCores: vcores,
  resourceValueMap: Object.entries(others).map(([key, value]) => ({ key, value })),
});

export const decodeResource = (sent: pb.Resource.$Properties | null | undefined): Resource => ({
  ...Object.fromEntries((sent?.resourceValueMap ?? []).map(({ key, value }) => [key, Number(value)])),
  "memory-mb": Number(sent?.memory ?? 0),
  vcores: sent?.virtualCores ?? 0,
});

type Stamped = pb.ReservationId.$Properties | null | undefined;
const padded = (number: unknown, digits: number) => String(number ?? 0).padStart(digits, "0");
const stamped = (sent: Stamped) => `${sent?.clusterTimestamp}_${padded(sent?.id, 4)}`;

export const applicationName = (sent: Stamped): string => `application_${stamped(sent)}`;
export const reservationName = (sent: Stamped): string => `reservation_${stamped(sent)}`;

function partsOf(kind: string, name: string) {
  const [, stamp, id] = new RegExp(`^${kind}_(\\d{1,18})_(-?\\d{1,19})$`).exec(name) ?? [];
  if (stamp && id) return { clusterTimestamp: Long.fromString(stamp), id: Long.fromString(id) };
  throw new HeddleError(
    "INVALID_OPTION",
    `${quote(name)} is not YARN's id of a ${kind}, such as ${kind}_1700000000000_0001.`,
  );
}

export const reservationId = (name: string): pb.ReservationId.$Properties => partsOf("reservation", name);

export function applicationId(name: string): pb.ApplicationId.$Properties {
  const { clusterTimestamp, id } = partsOf("application", name);
  return { clusterTimestamp, id: id.toNumber() };
}

/** Above its lowest 40 bits, a container's number counts the ResourceManager's restarts. */
export function containerName(sent: pb.ContainerId.$Properties | null | undefined): string {
  const number = BigInt(String(sent?.id ?? 0));
  const epoch = number >> 40n ? `e${padded(number >> 40n, 2)}_` : "";
  const { applicationId, attemptId } = sent?.appAttemptId ?? {};
  return `container_${epoch}${stamped(applicationId)}_${padded(attemptId, 2)}_${padded(BigInt.asUintN(40, number), 6)}`;
}
