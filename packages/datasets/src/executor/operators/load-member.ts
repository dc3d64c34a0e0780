import type { Group } from "@heddle/group-ops";
import { leaveMember } from "@heddle/group-ops/internal/gang";
import type { Batches, PartitionInfo } from "../operator.js";
import { glom } from "./transforms.js";

export type DatasetMember<T, Result> = (group: Group, rows: T[]) => Result | Promise<Result>;

/** Runs on a member's executor as an ordinary task, and leaves the member there with its rows. */
export async function* loadMember(
  batches: Batches,
  { index }: PartitionInfo,
  group: string,
  member: DatasetMember<unknown, unknown>,
): Batches {
  for await (const [rows] of glom(batches))
    leaveMember({ group, rank: index }, (joined) => member(joined, rows as unknown[]));
  yield [];
}
