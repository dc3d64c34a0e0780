import type { Run, RunUpdate } from "@heddle/client/dashboard";
import { clock } from "../manager/clock.js";
import { createStore } from "../manager/store.js";

const KEY = "heddle-run-secret";

interface Source {
  readonly link: "connecting" | "live" | "ended" | "saved";
  readonly run?: Run;
  /** Why there is no run to show. */
  readonly refusal?: string;
}

export const source = createStore<Source>({ link: "connecting" });

export function showSaved(run: Run): void {
  clock.set({ now: run.work.at });
  source.set({ link: "saved", run });
}

/** Takes the secret out of the address, and keeps it for as long as the tab is open. */
function takeSecret(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (given !== null) {
    sessionStorage.setItem(KEY, given);
    history.replaceState(null, "", location.pathname);
  }
  return encodeURIComponent(sessionStorage.getItem(KEY) ?? "");
}

/** Resolves, once the stream ends for whatever reason, with whether it said anything. */
async function listen(secret: string): Promise<boolean> {
  let hasHeard = false;
  try {
    const response = await fetch("/run", { headers: { authorization: `Bearer ${secret}` } });
    if (!response.ok || !response.body) {
      source.set({ refusal: await response.text() });
      return false;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const { now, run } of lines.map((line): RunUpdate => JSON.parse(line))) {
        hasHeard = true;
        clock.set({ now });
        if (run) source.set({ link: "live", run });
      }
    }
  } catch {
    // A run that is killed says no goodbye.
  }
  return hasHeard;
}

/** Follows the run until it has said how it ended, or no longer answers. */
export async function follow(): Promise<void> {
  // Opening the whole link in this tab changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => source.get().refusal && location.reload());
  const secret = takeSecret();
  while ((await listen(secret)) && source.get().run?.exitCode === undefined);
  source.set({ link: "ended" });
}
