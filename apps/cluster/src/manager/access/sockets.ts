import { SOCKET_PATHS, toDriver } from "@heddle/client/protocol";
import { acceptChannels, type Channel } from "@heddle/transport";
import type { FastifyInstance } from "fastify";
import { FEED_PATH } from "../dashboard/paths.js";
import type { Holder } from "./caller.js";
import type { Tokens } from "./tokens.js";

type Kind = keyof typeof SOCKET_PATHS;

const MAX_MESSAGE_BYTES = 4 * 2 ** 20;

/** Whose tokens open each socket. */
const ROLES: Readonly<Record<Kind, readonly Holder["role"][]>> = {
  driver: ["administrator", "user", "application"],
  worker: ["administrator", "worker"],
};

/** Gives `serve` each driver and worker that proves a token, until that is revoked. Returns what ends them all. */
export function acceptSockets(
  { server, site }: FastifyInstance,
  tokens: Tokens,
  serve: Readonly<Record<Kind, (channel: Channel, holder: Holder) => void>>,
): () => Promise<void> {
  const open = new Map<Channel, { kind: Kind; holder: Holder }>();
  const cut = acceptChannels(server, {
    maxMessageBytes: MAX_MESSAGE_BYTES,
    except: FEED_PATH,
    authenticate(token, { url, headers }) {
      const kind = (["driver", "worker"] as const).find((each) => SOCKET_PATHS[each] === url);
      const holder = site.isForeign(headers) ? undefined : tokens.identify(token);
      return kind && holder && ROLES[kind].includes(holder.role) ? { kind, holder } : undefined;
    },
    onChannel(channel, peer) {
      open.set(channel, peer);
      void channel.closed.then(() => open.delete(channel));
      serve[peer.kind](channel, peer.holder);
    },
  });

  tokens.onRevoked = (tokenId) => {
    const message = "Your token was revoked. Ask the administrator for another.";
    for (const [channel, { kind, holder }] of open) {
      if (holder.tokenId !== tokenId) continue;
      if (kind === "driver") channel.notify(toDriver.terminated, { code: "TOKEN_REVOKED", message });
      channel.destroy("its token was revoked");
    }
  };

  return async () => {
    await Promise.all([...open.keys()].map((channel) => channel.close()));
    cut();
  };
}
