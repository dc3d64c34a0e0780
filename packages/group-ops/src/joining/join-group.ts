import type { PipeAddress } from "@heddle/transport";
import { GroupError, invalid, requireFunction, requireInteger, show } from "../error.js";
import { type Member, runMember } from "../group.js";
import { type GroupOptions, settle } from "../settings.js";
import { startWiring, type Wiring } from "./wiring.js";

const MIN_SECRET_LENGTH = 16;

export interface JoinGroupOptions extends GroupOptions {
  /** `HOST:PORT`, where member 0 listens and the others find it. A bare `:PORT` is on loopback. */
  readonly address: string;
  readonly rank: number;
  /** The same on every member, and at least 16 characters long. */
  readonly secret: string;
  /** Called on member 0 with the address that it listens on, which is how to learn the port after asking for port 0. */
  onListening?(address: string): void;
}

function parseAddress(address: string): PipeAddress {
  const [, bracketed, plain, port] = /^(?:\[([\da-f:.]+)\]|([\w.-]*)):(\d{1,5})$/i.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535) throw invalid(`address must be HOST:PORT, not ${show(address)}.`);
  const host = bracketed ?? (plain || "127.0.0.1");
  if (host === "0.0.0.0" || host === "::")
    throw invalid(`address must name a host that the others can reach, not ${host}.`);
  return { host, port: Number(port) };
}

/** Makes this process one member of a group whose processes someone else started, and returns what `member` does. */
export async function joinGroup<Result>(options: JoinGroupOptions, member: Member<Result>): Promise<Result> {
  const settings = settle(options);
  const { secret, onListening } = options;
  const rank = requireInteger("rank", options.rank, 0, settings.size - 1);
  requireFunction("joinGroup", member);
  if (typeof secret !== "string" || secret.length < MIN_SECRET_LENGTH) {
    throw invalid(`secret must be a string of at least ${MIN_SECRET_LENGTH} characters.`);
  }
  const meeting = { address: parseAddress(options.address), secret, settings };
  const { attendMeeting, hostMeeting, reachHost } = await import("./rendezvous.js");
  const host = rank === 0 ? undefined : await reachHost(meeting);
  let wiring: Wiring | undefined;
  try {
    // The others can reach the address from which member 0 was reached.
    const own = host?.localAddress ?? meeting.address.host;
    wiring = await startWiring(rank, settings, own, secret).catch((cause) => {
      throw new GroupError("JOIN_REFUSED", `Member ${rank} cannot listen on ${own}: ${cause.message}.`, [rank], {
        cause,
      });
    });
    const addresses = host
      ? await attendMeeting(host, meeting, rank, wiring.address)
      : await hostMeeting(meeting, wiring.address, onListening);
    await host?.close();
    await wiring.connect(addresses);
    return await runMember(wiring.mesh, member);
  } finally {
    host?.destroy();
    wiring?.close();
  }
}
