import { createStore } from "./store.js";

// Unlike a cookie, storage is not shared with other ports of the host, and no other site can make the browser send it.
const KEY = "heddle-token";

/** `problem` says why there is no token. */
export const session = createStore({ token: localStorage.getItem(KEY), problem: "" });

addEventListener("storage", () => session.set({ token: localStorage.getItem(KEY) }));

export function signIn(token: string): void {
  localStorage.setItem(KEY, token);
  session.set({ token, problem: "" });
}

export function signOut(problem = ""): void {
  localStorage.removeItem(KEY);
  session.set({ token: null, problem });
}

/** Exchanges the code of a printed link for its token, and takes the code out of the address. */
export async function followLink(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const response = await fetch("/api/v1/dashboard/sign-in", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ code }),
    signal: AbortSignal.timeout(10_000),
  }).catch(() => undefined);
  if (response?.ok) signIn((await response.json()).token);
  else session.set({ problem: response ? "That link has expired." : "The manager did not answer." });
}
