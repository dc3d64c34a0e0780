// Which of a machine's devices each process has. A worker and the local launcher give them out alike.
import { amountOf, type Resource } from "@heddle/resources";

const PREFIX = "HEDDLE_DEVICES_";
const CUDA = "CUDA_VISIBLE_DEVICES";

/** By kind, such as `gpu`. */
export type DeviceIds = Readonly<Record<string, readonly string[]>>;

export interface DeviceLoan {
  /** What tells a process of its devices. A kind that it has none of is an empty list. */
  readonly variables: Readonly<Record<string, string>>;
  /** Call once the process is gone. */
  giveBack(): void;
}

/** `gpu`, and such as `yarn.io/gpu`. */
export const isGpu = (kind: string): boolean => /(^|\/)gpu$/i.test(kind);

export const devicesVariable = (kind: string): string => PREFIX + kind.toUpperCase().replace(/\W/g, "_");

/** An environment in which nobody has named any device as theirs. */
export const withoutDevices = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith(PREFIX)));

/** The kinds beside memory and vcores, with their amounts. */
export const furtherKinds = (resource: Resource): [kind: string, amount: number][] =>
  Object.entries(resource).filter(([kind]) => kind !== "memory-mb" && kind !== "vcores");

/** The devices that this process has itself been held to, if it has. */
export function visibleDevices(kind: string, env = process.env): string[] | undefined {
  const list = (isGpu(kind) ? env[CUDA] : undefined) ?? env[devicesVariable(kind)];
  const ids = list?.split(",").map((id) => id.trim());
  // As for CUDA, the list ends at the first that is no device, so -1 is none.
  const end = ids?.findIndex((id) => !/^[\w/]/.test(id) || id === "NoDevFiles") ?? -1;
  return ids && [...new Set(end < 0 ? ids : ids.slice(0, end))];
}

export class Devices {
  readonly #ids: ReadonlyMap<string, readonly string[]>;
  readonly #lent = new Set<ReadonlyMap<string, readonly string[]>>();

  /** A kind without ids is only counted, and by somebody else. */
  constructor(ids: DeviceIds = {}) {
    this.#ids = new Map(Object.entries(ids));
  }

  /** Undefined if too few are free. */
  lend(resource: Resource): DeviceLoan | undefined {
    const own = new Map<string, readonly string[]>();
    for (const [kind, ids] of this.#ids) {
      const taken = new Set([...this.#lent].flatMap((loan) => loan.get(kind) ?? []));
      const free = ids.filter((id) => !taken.has(id));
      if (free.length < amountOf(resource, kind)) return undefined;
      own.set(kind, free.slice(0, amountOf(resource, kind)));
    }
    this.#lent.add(own);
    const gpus = [...own].filter(([kind]) => isGpu(kind));
    return {
      variables: {
        ...Object.fromEntries(Array.from(own, ([kind, ids]) => [devicesVariable(kind), ids.join()])),
        ...(gpus.length > 0 && { [CUDA]: gpus.flatMap(([, ids]) => ids).join() }),
      },
      giveBack: () => void this.#lent.delete(own),
    };
  }
}
