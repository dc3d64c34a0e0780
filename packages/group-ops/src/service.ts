import { encodeError, encodeValue, keepWorld, restore } from "@heddle/closures";
import { type ExecutorContext, withKeenOptimiser } from "@heddle/runtime";
import type { CallContext, PipeAddress } from "@heddle/transport";
import { blame, type Fault, fromFault, GroupError, lost, toFault } from "./error.js";
import { type Member, runMember } from "./group.js";
import { startWiring, type Wiring } from "./joining/wiring.js";
import type { Settings } from "./settings.js";

/** One member of one attempt. */
export interface Seat {
  readonly group: string;
  readonly rank: number;
}

export interface Assignment extends Seat {
  readonly addresses: readonly PipeAddress[];
  readonly attempt: number;
  readonly restored: Uint8Array | undefined;
  /** The captured function. Absent if one was left here by `leaveMember`. */
  readonly code: Uint8Array | undefined;
}

export type Outcome =
  | { readonly result: Uint8Array }
  | { readonly fault: Fault; readonly thrown: Uint8Array | undefined; readonly joined: boolean };

const keyOf = ({ group, rank }: Seat): string => `${group} ${rank}`;
const left = new Map<string, Member<unknown>>();

/** Leaves the function for a seat in this process, which lets it close over data that is here already. */
export function leaveMember(seat: Seat, member: Member<unknown>): void {
  left.set(keyOf(seat), keepWorld(member));
}

async function restoreMember(code: Uint8Array): Promise<Member<unknown>> {
  const { value, run } = await restore<Member<unknown>>(code);
  return (group) => run(() => value(group));
}

/** What the driver can ask of an executor. */
export class GroupService {
  readonly #executor: ExecutorContext;
  readonly #seats = new Map<string, { readonly wiring: Wiring; onSaved?: () => void }>();

  constructor(executor: ExecutorContext) {
    this.#executor = executor;
  }

  async listen(seat: Seat & { readonly settings: Settings; readonly secret: string }): Promise<PipeAddress> {
    // Where this executor's peers read its files: loopback, unless the driver is elsewhere.
    const host = new URL((await this.#executor.address()).url).hostname.replace(/^\[|\]$/g, "");
    const wiring = await startWiring(seat.rank, seat.settings, host, seat.secret);
    this.#seats.set(keyOf(seat), { wiring });
    return wiring.address;
  }

  /** Streams each checkpoint as a part. */
  async run(assignment: Assignment, call: CallContext): Promise<Outcome> {
    const { rank, addresses, attempt, restored, code } = assignment;
    const key = keyOf(assignment);
    const seat = this.#seats.get(key);
    const stop = () => seat?.wiring.close(new GroupError("GROUP_CLOSED", "The driver has ended the group."));
    call.signal.addEventListener("abort", stop);
    let joined = false;
    try {
      const member = code ? await restoreMember(code) : left.get(key);
      if (!seat || !member) throw lost(rank, "its executor is being taken away");
      await seat.wiring.connect(addresses);
      joined = true;
      const save = (state: Uint8Array) =>
        new Promise<void>((resolve, reject) => {
          seat.onSaved = resolve;
          call.sendPart(state).catch(reject);
        });
      const result = await withKeenOptimiser(() => runMember(seat.wiring.mesh, member, { attempt, restored, save }));
      return { result: encodeValue(result) };
    } catch (error) {
      const blamed = blame(rank, error);
      const thrown = blamed.cause === undefined ? undefined : encodeError(blamed.cause);
      return { fault: toFault(blamed), thrown, joined };
    } finally {
      left.delete(key);
      // One that has not joined listens on until it is dismissed, so that the others hear the true cause from the driver.
      if (joined) this.#seats.delete(key);
    }
  }

  saved(seat: Seat): void {
    this.#seats.get(keyOf(seat))?.onSaved?.();
  }

  lose({ member, fault, ...seat }: Seat & { readonly member: number; readonly fault: Fault }): void {
    this.#seats.get(keyOf(seat))?.wiring.lose(member, fromFault(fault));
  }

  /** Frees whatever is left here of an attempt. */
  dismiss({ group, fault }: { readonly group: string; readonly fault: Fault }): void {
    for (const key of left.keys()) if (key.startsWith(group)) left.delete(key);
    for (const [key, { wiring }] of this.#seats) {
      if (!key.startsWith(group)) continue;
      wiring.close(fromFault(fault));
      this.#seats.delete(key);
    }
  }
}
