import type { ApplicationFilter, ApplicationReport, Client } from "@heddle/client";

/** The newest that match, and before them any older ones that have not ended. `next` is the `before` of the rest. */
export async function recentApplications(client: Client, filter: ApplicationFilter, limit: number) {
  const found = await client.applications({ ...filter, limit: limit + 1 });
  const newest = found.slice(-limit);
  const next = found.length > limit ? newest[0]?.id : undefined;
  const states = (["ACCEPTED", "RUNNING"] as const).filter((state) => filter.states?.includes(state) ?? true);
  const older: ApplicationReport[] =
    next && !filter.before && states.length > 0 ? await client.applications({ ...filter, states, before: next }) : [];
  return { applications: [...older, ...newest], next };
}
