import { announce } from "../samples.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Mortal {
  /** The script has run to its end without closing. */
  onIdle(): void;
  /** The process is exiting now; only synchronous work will be done. */
  onExit(): void;
  /** A signal is about to end the process, which waits for the promise. */
  onInterrupt(): Promise<void>;
}

// One set of process listeners serves every pool, so that a test file with many does not trip Node's leak warning.
const watched = new Set<Mortal>();
const interruptible = new Set<Mortal>();

function idle(): void {
  for (const mortal of watched) mortal.onIdle();
}

function exit(): void {
  for (const mortal of watched) mortal.onExit();
}

async function interrupt(signal: NodeJS.Signals): Promise<void> {
  // A script with a handler of its own decides for itself what the signal means.
  if (process.listenerCount(signal) > 1) return;
  for (const mortal of interruptible) setInterruptible(mortal, false);
  await Promise.allSettled([...watched].map((mortal) => mortal.onInterrupt()));
  announce({ kind: "interrupted" });
  process.kill(process.pid, signal);
}

/** Ties something to the end of this process, until the returned function is called. */
export function watchProcess(mortal: Mortal): () => void {
  if (watched.size === 0) process.on("beforeExit", idle).on("exit", exit);
  watched.add(mortal);
  return () => {
    setInterruptible(mortal, false);
    watched.delete(mortal);
    if (watched.size === 0) process.off("beforeExit", idle).off("exit", exit);
  };
}

/** A signal handler would make a script that is stuck in a loop deaf to Ctrl-C, so there is one only while jobs run. */
export function setInterruptible(mortal: Mortal, enabled: boolean): void {
  const before = interruptible.size > 0;
  if (enabled) interruptible.add(mortal);
  else interruptible.delete(mortal);
  if (before === interruptible.size > 0) return;
  for (const signal of SIGNALS) process[before ? "off" : "on"](signal, interrupt);
}
