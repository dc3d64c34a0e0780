// How the script ends. That may be long after it has closed a context, and is what its application's record must say.
import { subscribe } from "node:diagnostics_channel";
import { pathToFileURL } from "node:url";

/** An application that has released its executors, and awaits the end of its script. */
export interface Closed {
  /** The script has opened another, so this one's part of it went as it did. */
  settle(): Promise<void>;
  /** The script has nothing left to do. */
  onIdle(): void;
  onExit(): void;
}

export const closed = new Set<Closed>();
let uncaught: { readonly error: unknown } | undefined;

const note = (error: unknown) => {
  uncaught = { error };
};
// `heddle run` catches the script's error itself.
subscribe("heddle:failure", note);
process.on("uncaughtExceptionMonitor", note);
process.on("beforeExit", () => {
  for (const each of closed) each.onIdle();
});
process.on("exit", () => {
  for (const each of closed) each.onExit();
});

/** Why the process is exiting with a failure: the error and its line, or the status. Empty if it is not. */
export function scriptFailure(): string {
  if (!Number(process.exitCode ?? 0)) return "";
  if (!uncaught) return `the script exited with code ${process.exitCode}.`;
  const { error } = uncaught;
  if (!(error instanceof Error)) return `the script threw ${typeof error === "object" ? "an object" : String(error)}.`;
  const script = process.argv[1] ?? "";
  const frames = (error.stack ?? "").split("\n").filter((line) => /^\s+at .*:\d+/.test(line));
  const own = new URL(".", import.meta.url).pathname;
  const thrownAt = frames.find((line) => !/node:|node_modules/.test(line) && !line.includes(own));
  const reachedFrom = frames.find((line) => line.includes(script) || line.includes(pathToFileURL(script).href));
  const places = [...new Set([thrownAt, reachedFrom])].flatMap((line) => line?.trim() ?? []);
  // A failed job's message has the task's own error and line.
  const message = (error.name === "HeddleError" ? "" : `${error.name}: `) + error.message.slice(0, 1500);
  return [message, ...places.filter((place) => !message.includes(place))].join("\n  ");
}
