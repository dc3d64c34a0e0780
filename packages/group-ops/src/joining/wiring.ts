import { availableParallelism } from "node:os";
import { dialPipe, listenForPipes, type PipeAddress } from "@heddle/transport";
import { type GroupError, lost, missing } from "../error.js";
import { Mesh } from "../mesh/mesh.js";
import { at, ranksOf, type Settings } from "../settings.js";

/** A member that listens, and has yet to hear where the others do. */
export interface Wiring {
  readonly mesh: Mesh;
  readonly address: PipeAddress;
  /** Resolves when there is a pipe to and from every other member. Nothing listens after that. */
  connect(addresses: readonly PipeAddress[]): Promise<void>;
  /** Another member is gone. That ends a group which is still forming. */
  lose(rank: number, error: GroupError): void;
  close(error?: GroupError): void;
}

export async function startWiring(rank: number, settings: Settings, host: string, secret: string): Promise<Wiring> {
  const others = ranksOf(settings.size).filter((other) => other !== rank);
  const [unheard, unread] = [new Set(others), new Set(others)];
  let connected = false;
  let failure: GroupError | undefined;
  let review = () => {};
  const listener = await listenForPipes({ host, secret }, (reader, outlet) => {
    if (unread.delete(reader)) mesh.link(reader).outlet = outlet;
    else outlet.destroy();
    review();
  });
  const mesh = new Mesh(rank, settings);

  function close(error?: GroupError): void {
    failure ??= error;
    listener.close();
    mesh.close(error);
    review();
  }

  function lose(other: number, error: GroupError): void {
    if (connected) mesh.expel(other, error);
    else close(error);
  }

  async function connect(addresses: readonly PipeAddress[]): Promise<void> {
    if (failure) throw failure;
    const absent = () => others.filter((other) => unheard.has(other) || unread.has(other));
    const { joinTimeoutMs } = settings;
    const timer = setTimeout(() => close(missing(absent(), `connect within ${joinTimeoutMs} ms`)), joinTimeoutMs);
    for (const other of others) {
      const link = mesh.link(other);
      const inlet = dialPipe(at(addresses, other), { secret, id: rank }, link);
      link.inlet = inlet;
      inlet.opened.then(
        () => {
          unheard.delete(other);
          review();
        },
        (error) => close(lost(other, error.message.replace(/\.$/, ""))),
      );
    }
    // Its pipe has ended, and it never came for its own.
    mesh.onDeparture = (other, error) => unread.has(other) && close(error);
    await new Promise<void>((resolve, reject) => {
      review = () => (failure ? reject(failure) : absent().length === 0 && resolve());
      review();
    }).finally(() => clearTimeout(timer));
    connected = true;
    listener.close();
    mesh.turns.poller.enabled = addresses.filter((address) => address.host === host).length <= availableParallelism();
  }

  return { mesh, address: listener.address, connect, lose, close };
}
