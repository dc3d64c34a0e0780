import type { Run } from "@heddle/client/dashboard";
import { ScriptWork } from "@heddle/datasets/internal/script-work";
import { reportTo } from "./file.js";
import { serveLive } from "./live.js";
import { type Outlet, Pacer } from "./pacer.js";

/** Keeps the page of this process's script up to date until the process ends: live, in a file, or both. */
export async function showRun(job: string, { ui, file }: { ui: boolean | undefined; file: string | undefined }) {
  const startedAt = Date.now();
  const pacers: Pacer[] = [];
  const script = new ScriptWork((change) => {
    for (const pacer of pacers) pacer.note(change);
  });
  const describe = (exitCode?: number): Run => ({ version: 1, job, startedAt, exitCode, ...script.describe() });

  function add(outlet: Outlet): void {
    const pacer = new Pacer(() => outlet.update(describe()));
    pacers.push(pacer);
    setInterval(() => pacer.tick(script.isBusy), outlet.everyMs).unref();
    process.on("exit", (code) => outlet.finish(describe(Number(process.exitCode ?? code))));
  }

  if (file) add(reportTo(file, describe()));
  if (ui) add(await serveLive(describe()));
}
