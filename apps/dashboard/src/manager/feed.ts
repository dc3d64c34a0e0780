import type { Update, ViewName, ViewQueries, Watch } from "@heddle/client/dashboard";
import { useEffect } from "react";
import { clock } from "./clock.js";
import { signOut } from "./session.js";
import { createStore } from "./store.js";
import type { Views } from "./views.js";

const UNAUTHORIZED = 4401;
const SILENCE_MS = 15_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

interface FeedState {
  readonly link: "connecting" | "live" | "lost";
  readonly viewer?: Update["viewer"] | undefined;
  /** Whose `parts` and `refusal` these are. */
  readonly subject?: string | undefined;
  readonly parts?: object | undefined;
  readonly refusal?: string | undefined;
}

export const feed = createStore<FeedState>({ link: "connecting" });

let wanted: (Omit<Watch, "token"> & { readonly subject: string }) | undefined;
let sendWanted = () => {};

/** Keeps a connection to the manager until the returned function is called. */
export function connect(token: string): () => void {
  let socket: WebSocket;
  let timer: number;
  let retryMs = FIRST_RETRY_MS;

  function drop(): void {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lose(): void {
    drop();
    feed.set({ link: "lost" });
    timer = setTimeout(open, retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }

  function open(): void {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/dashboard/feed`);
    timer = setTimeout(lose, SILENCE_MS);
    socket.onopen = () => sendWanted();
    socket.onclose = ({ code }) =>
      code === UNAUTHORIZED
        ? signOut("The manager does not accept that token for its dashboard. It may have expired, or been revoked.")
        : lose();
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      retryMs = FIRST_RETRY_MS;
      receive(JSON.parse(data));
    };
  }

  sendWanted = () => {
    if (wanted && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...wanted, token }));
  };
  open();
  return () => {
    drop();
    feed.set({ link: "connecting", viewer: undefined, subject: undefined, parts: undefined });
  };
}

function receive({ serial, now, viewer, parts, refusal }: Update): void {
  if (serial !== wanted?.serial) return;
  const { subject } = wanted;
  const kept = feed.get().subject === subject ? feed.get().parts : undefined;
  clock.set({ now });
  feed.set({ link: "live", viewer, subject, refusal, parts: parts ? { ...kept, ...parts } : kept });
}

/** Follows a view. While a new query of the same `subject` is on its way, the last answer stays. */
export function useView<Name extends ViewName>(view: Name, query: ViewQueries[Name], subject: string = view) {
  const json = JSON.stringify(query);
  useEffect(() => {
    wanted = { serial: (wanted?.serial ?? 0) + 1, view, query: JSON.parse(json), subject };
    sendWanted();
  }, [view, json, subject]);
  return {
    parts: feed.use((state) => (state.subject === subject ? (state.parts as Views[Name] | undefined) : undefined)),
    refusal: feed.use((state) => (state.subject === subject ? state.refusal : undefined)),
  };
}

export const useIsAdministrator = (): boolean => feed.use(({ viewer }) => viewer?.isAdministrator ?? false);
