import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { HeddleError } from "@heddle/base";
import type { Update, ViewName } from "@heddle/client/dashboard";
import { decodeWork } from "@heddle/client/protocol";
import {
  type Caller,
  type Holder,
  made,
  type Query,
  type Scene,
  type Sliced,
  type State,
  views,
} from "@heddle/manager";
import { networkOf } from "@heddle/transport";
import type { FastifyInstance } from "fastify";
import { type RawData, type WebSocket, WebSocketServer } from "ws";
import { type Account, RateLimited } from "../accounts.js";
import { STALLED_AFTER_MS } from "../admission.js";
import { callerOf } from "../callers.js";
import { log } from "../log.js";
import type { Tokens } from "../tokens.js";

export const FEED_PATH = "/api/v1/dashboard/feed";

const VIEWS = {
  ...views,
  application(scene: Scene, query: Query) {
    const { work, ...rest } = views.application(scene, query);
    return { ...rest, work: (work && decodeWork(work)) ?? null };
  },
};

const UPDATE_EVERY_MS = 500;
/** However fast a page asks for other views. */
const LEAST_PAUSE_MS = 50;
/** However costly its view, a page gets no more than one part in this many of the manager's time. */
const REST_FACTOR = 20;
const MAX_MESSAGE_BYTES = 4096;
const CLOSE = { malformed: 1008, fault: 1011, busy: 1013, unauthorized: 4401 };

interface Watch {
  readonly token: string;
  readonly serial: number;
  readonly view: ViewName;
  readonly query: Query;
  /** The JSON of each part that the page has. */
  readonly sent: Map<string, string>;
}

function readWatch(data: RawData): Watch | undefined {
  try {
    const { token, serial, view, query } = JSON.parse(String(data));
    const isWatch = typeof token === "string" && typeof serial === "number" && Object.hasOwn(VIEWS, view);
    return isWatch ? { token, serial, view, query: Object(query), sent: new Map() } : undefined;
  } catch {
    return undefined;
  }
}

function* news(scene: Scene, { view, query, sent }: Watch): Sliced<Pick<Update, "parts" | "refusal">> {
  try {
    const changed = Object.entries(yield* made<object>(VIEWS[view](scene, query))).filter(([name, part]) => {
      const [before, json] = [sent.get(name), JSON.stringify(part)];
      sent.set(name, json);
      return json !== before;
    });
    return changed.length > 0 ? { parts: Object.fromEntries(changed) } : {};
  } catch (error) {
    if (!(error instanceof HeddleError)) throw error;
    sent.clear();
    return { refusal: error.message };
  }
}

/** Keeps each open page's view up to date. A browser cannot send a header here, so its first message has the token. */
export function addFeed(server: FastifyInstance, tokens: Tokens, state: State): void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const { upgrades, strangers, accounts, turns } = server.gate;

  upgrades.on("upgrade", (request: IncomingMessage, socket: Socket, head: Buffer) => {
    if (request.url !== FEED_PATH) return;
    if (!server.site.isForeign(request.headers))
      return sockets.handleUpgrade(request, socket, head, (ws) => serve(ws, socket));
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
  });
  server.addHook("preClose", async () => {
    sockets.close();
    for (const ws of sockets.clients) ws.terminate();
  });

  function serve(ws: WebSocket, socket: Socket): void {
    /** Set once the page has proved a token. */
    let account: Account | undefined;
    let timer: NodeJS.Timeout | undefined;
    let [sentAt, restedAt] = [performance.now(), 0];

    function fail(error: unknown): void {
      if (error instanceof RateLimited) return void turnAway(CLOSE.busy);
      log.error({ event: "fault", err: error }, `The dashboard could not be updated: ${error}`);
      ws.close(CLOSE.fault);
    }

    /** It is not read any more, whether or not it takes the hint. */
    function turnAway(code: number): void {
      ws.close(code);
      socket.end(() => socket.destroy());
    }

    function schedule(watch: Watch, at: number): void {
      clearTimeout(timer);
      timer = setTimeout(() => update(watch).catch(fail), Math.max(0, at - performance.now()));
    }

    /** Asked for each update, so that a token's end ends its pages. */
    function viewerOf({ token }: Watch): Holder | undefined {
      const holder = tokens.identify(token);
      return holder?.role === "administrator" || holder?.role === "user" ? holder : undefined;
    }

    function hear(data: RawData): void {
      const watch = readWatch(data);
      if (!watch) return void turnAway(CLOSE.malformed);
      const holder = viewerOf(watch);
      if (!holder) {
        accounts.at(networkOf(socket)).spend("refused tokens");
        return void turnAway(CLOSE.unauthorized);
      }
      if (!account) {
        account = accounts.of(holder);
        account.checkRoom("dashboards");
        ws.once("close", account.hold("dashboards"));
        strangers.admit(socket);
      }
      account.spend("reads");
      schedule(watch, restedAt);
    }

    async function update(watch: Watch): Promise<void> {
      const [own, holder] = [timer, viewerOf(watch)];
      if (!holder) return turnAway(CLOSE.unauthorized);
      const caller = await callerOf(holder, state);
      const isWanted = () => timer === own && ws.readyState === ws.OPEN;
      const { spentMs } = await turns.finish(accounts.of(holder), send(watch, caller), isWanted);
      restedAt = performance.now() + Math.max(LEAST_PAUSE_MS, spentMs);
      if (isWanted()) schedule(watch, performance.now() + Math.max(UPDATE_EVERY_MS, REST_FACTOR * spentMs) - spentMs);
    }

    function* send(watch: Watch, caller: Caller): Sliced<void> {
      if (ws.bufferedAmount === 0) {
        const viewer = { user: caller.user, isAdministrator: caller.role === "administrator" };
        const content = yield* news({ state, caller, now: Date.now() }, watch);
        ws.send(JSON.stringify({ serial: watch.serial, now: Date.now(), viewer, ...content } satisfies Update));
        sentAt = performance.now();
      } else if (performance.now() - sentAt > STALLED_AFTER_MS) ws.terminate();
    }

    ws.on("message", (data) => {
      try {
        if (ws.readyState === ws.OPEN) hear(data);
      } catch (error) {
        fail(error);
      }
    });
    ws.on("error", () => ws.terminate());
    ws.on("close", () => clearTimeout(timer));
  }
}
