import { blame, type GroupError, requireFunction } from "../error.js";
import { type Member, runMember } from "../group.js";
import { Mesh } from "../mesh/mesh.js";
import { type History, STRAGGLER_GRACE_MS, withRestarts } from "../restarts.js";
import { type GroupOptions, type RestartOptions, ranksOf, type Settings, settle } from "../settings.js";
import { memoryPipe } from "./memory-pipe.js";

export interface InMemoryOptions extends Omit<GroupOptions, "joinTimeoutMs">, RestartOptions {
  /** Milliseconds to hold each message back, to shake out assumptions about timing. */
  delay?(from: number, to: number): number;
}

async function runOnce<Result>(
  settings: Settings,
  { delay }: InMemoryOptions,
  member: Member<Result>,
  history: History,
) {
  const meshes = ranksOf(settings.size).map((rank) => new Mesh(rank, settings));
  for (const from of meshes) {
    for (const to of meshes.filter((mesh) => mesh !== from)) {
      const { inlet, outlet } = memoryPipe(to.link(from.rank), () => delay?.(from.rank, to.rank) ?? 0);
      to.link(from.rank).inlet = inlet;
      from.link(to.rank).outlet = outlet;
    }
  }
  const results: (Result | undefined)[] = meshes.map(() => undefined);
  const running = meshes.map(async (mesh) => {
    const { rank } = mesh;
    const save = async (state: Uint8Array) => history.save(rank, state);
    results[rank] = await runMember(mesh, member, { attempt: history.attempt, restored: history.restored(rank), save });
  });
  const failure = await new Promise<GroupError | undefined>((resolve) => {
    let first: GroupError | undefined;
    let grace: NodeJS.Timeout | undefined;
    const watched = running.map((run, rank) =>
      run.catch((error) => {
        if (settings.elastic && rank !== 0) return;
        first ??= blame(rank, error);
        grace ??= setTimeout(() => resolve(first), STRAGGLER_GRACE_MS);
      }),
    );
    void Promise.all(watched).then(() => {
      clearTimeout(grace);
      resolve(first);
    });
  });
  for (const mesh of meshes) mesh.close(failure);
  if (failure) throw failure;
  return results;
}

/**
 * Runs every member in this process, with no socket, for unit tests. Values are copied as between processes, but
 * `member` is not, so it can use the test's own variables.
 */
export function runGroupInMemory<Result>(
  options: InMemoryOptions & { readonly elastic?: false },
  member: Member<Result>,
): Promise<Result[]>;
export function runGroupInMemory<Result>(
  options: InMemoryOptions,
  member: Member<Result>,
): Promise<(Result | undefined)[]>;
export async function runGroupInMemory<Result>(
  options: InMemoryOptions,
  member: Member<Result>,
): Promise<(Result | undefined)[]> {
  const settings = settle(options);
  requireFunction("runGroupInMemory", member);
  return withRestarts(settings, (history) => runOnce(settings, options, member, history));
}
