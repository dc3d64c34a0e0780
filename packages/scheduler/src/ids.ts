const pad = (value: number | bigint, width: number): string => String(value).padStart(width, "0");

/** YARN's form: the manager's start time, then a counter from 1. */
export const applicationId = (clusterId: number | bigint, counter: number | bigint): string =>
  `application_${clusterId}_${pad(counter, 4)}`;

/** The id as `applicationId` writes it, or undefined if `text` is not an id. Padding is optional on input. */
export function parseApplicationId(text: string): string | undefined {
  const [, cluster, counter] = /^application_(\d{1,19})_(\d{1,10})$/.exec(text) ?? [];
  return cluster && counter ? applicationId(BigInt(cluster), BigInt(counter)) : undefined;
}

export const attemptId = (application: string, attempt: number): string =>
  `${application.replace(/^application_/, "appattempt_")}_${pad(attempt, 6)}`;

/** The epoch grows with each restart of the manager. It keeps ids apart, though each restart counts containers from 1. */
export const containerPrefix = (application: string, attempt: number, epoch: number): string =>
  `${application.replace(/^application_/, epoch > 0 ? `container_e${pad(epoch, 2)}_` : "container_")}_${pad(attempt, 2)}_`;

/** Every application counts from 1, so most ids can share their endings. */
const ENDINGS = Array.from({ length: 1024 }, (_, counter) => pad(counter, 6));

export const containerId = (prefix: string, counter: number): string => prefix + (ENDINGS[counter] ?? pad(counter, 6));
