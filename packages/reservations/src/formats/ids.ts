/** YARN's form: the cluster's start time, then a counter from 1. */
export const reservationId = (clusterTimestamp: number | bigint, counter: number | bigint): string =>
  `reservation_${clusterTimestamp}_${String(counter).padStart(4, "0")}`;

export function idParts(text: string): { clusterTimestamp: bigint; counter: bigint } | undefined {
  const [, cluster, counter] = /^reservation_(\d{1,19})_(\d{1,19})$/.exec(text) ?? [];
  return cluster && counter ? { clusterTimestamp: BigInt(cluster), counter: BigInt(counter) } : undefined;
}

/** The id as `reservationId` writes it, or undefined if `text` is not an id. Padding is optional on input. */
export function parseReservationId(text: string): string | undefined {
  const parts = idParts(text);
  return parts && reservationId(parts.clusterTimestamp, parts.counter);
}
