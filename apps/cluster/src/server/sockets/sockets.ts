// The connections of drivers and workers: each method on the wire is one event or one message of the manager.
import * as wire from "@heddle/client/protocol";
import type { Message } from "@heddle/manager";
import { acceptChannels, type Channel } from "@heddle/transport";
import type { FastifyInstance } from "fastify";
import type { CollectedLogs } from "../collected-logs.js";
import type { Host } from "../host.js";
import type { Tokens } from "../tokens.js";
import { serveDriver } from "./driver.js";
import { serveWorker } from "./worker.js";

const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
const METHODS = { ...wire.toDriver, ...wire.toWorker };

/** Whose tokens open each socket. */
const ROLES = { driver: ["administrator", "user", "application"], worker: ["administrator", "worker"] };

/** Serves each driver and worker that proves a token, on any path but one. Returns what ends them all. */
export function acceptSockets(
  { gate, site }: FastifyInstance,
  host: Host,
  tokens: Tokens,
  logs: CollectedLogs,
  except: string,
  secretPaths: string[],
) {
  const workers = new Set<Channel>();
  let lastSession = 0;
  const cut = acceptChannels(gate.upgrades, {
    maxMessageBytes: MAX_MESSAGE_BYTES,
    except,
    authenticate(token, { url, headers }) {
      const kind = (["driver", "worker"] as const).find((each) => wire.SOCKET_PATHS[each] === url);
      const holder = site.isForeign(headers) ? undefined : tokens.identifyOnSocket(token);
      return kind && holder && ROLES[kind].includes(holder.role) ? { kind, holder } : undefined;
    },
    onChannel(channel, { kind, holder }) {
      const session = ++lastSession;
      const peer = { session, channel, holder, managerHost };
      gate.watch(channel, holder, kind);
      host.sessions.set(session, channel);
      host.tell({ type: "connected", session, kind, holder });
      void channel.closed.then(() => {
        host.sessions.delete(session);
        workers.delete(channel);
        host.tell({ type: "disconnected", session });
      });
      if (kind === "driver") return serveDriver(host, tokens, gate.accounts, peer);
      workers.add(channel);
      serveWorker(host, logs, peer);
    },
  });
  const managerHost = () => site.outerAddress(Array.from(workers, ({ localAddress }) => localAddress));
  host.send = (channel, message) => send(host, tokens, channel, message, secretPaths);

  return async () => {
    await Promise.all(Array.from(host.sessions.values(), (channel) => channel.close()));
    cut();
  };
}

function send(
  host: Host,
  tokens: Tokens,
  channel: Channel,
  message: Extract<Message, { session: number }>,
  secretPaths: string[],
): void {
  if (message.type === "close") void (message.abrupt ? channel.destroy() : channel.close());
  else if (message.type !== "launch") channel.notify<never>(METHODS[message.type], message as never);
  else if (!message.command) channel.notify(METHODS.launch, { ...message, command: [], secretPaths });
  else {
    const { session, container } = message;
    const env = { ...message.env, HEDDLE_TOKEN: tokens.ofApplication(container.applicationId) };
    try {
      const archive = message.hasArchive
        ? host.store.readArchive(message.schedule ?? container.applicationId)
        : undefined;
      channel.notify(METHODS.launch, { ...message, command: [...message.command], env, archive, secretPaths });
    } catch (error) {
      const exit = { reason: "launch-failed", message: `the manager cannot read its code (${error})` } as const;
      queueMicrotask(() => host.ask("report-exit", { session, containerId: container.id, exit }).catch(() => {}));
    }
  }
}
