import { createStore } from "./store.js";

// Unlike a cookie, storage is not shared with other ports of the host, and no other site can make the browser send it.
const KEY = "heddle-token";

/** `problem` says why there is no token, and `linkProblem` why a link gave none, though there may be an older one. */
export const session = createStore({ token: localStorage.getItem(KEY), problem: "", linkProblem: "" });

addEventListener("storage", () => session.set({ token: localStorage.getItem(KEY) }));

export function signIn(token: string): void {
  localStorage.setItem(KEY, token);
  session.set({ token, problem: "", linkProblem: "" });
}

export function signOut(problem = ""): void {
  localStorage.removeItem(KEY);
  // A link's failure stays in view when the older token turns out to be dead too.
  session.set({ token: null, problem, ...(!problem && { linkProblem: "" }) });
}

/** Exchanges the code of a printed link for its token, and takes the code out of the address. */
export async function followLink(): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return;
  const response = await fetch("/api/v1/dashboard/sign-in", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ code }),
    signal: AbortSignal.timeout(10_000),
  }).catch(() => undefined);
  // The code stays in the address while it may yet work.
  if (!response?.ok && response?.status !== 401)
    return session.set({ linkProblem: "The manager could not check that link. Load the page again to try once more." });
  history.replaceState(null, "", location.pathname + location.search);
  if (response.ok) signIn((await response.json()).token);
  else session.set({ linkProblem: "That link has expired. A link lasts an hour, or until the manager stops." });
}
