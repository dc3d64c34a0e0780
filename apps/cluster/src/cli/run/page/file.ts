import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Run } from "@heddle/client/dashboard";
import { ReportFile } from "../report-file.js";
import { emptyPage, pageWith } from "./html.js";
import type { Outlet } from "./pacer.js";

/** A signal can come at any time, and must leave a whole page. A link is followed, and a file keeps its mode. */
function replace(given: string, text: string): void {
  const path = existsSync(given) ? realpathSync(given) : given;
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error("it is not a file");
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}`);
  try {
    writeFileSync(draft, text, { mode: old?.mode, flag: "wx" });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Keeps the page in one file, which needs nothing else. */
export function reportTo(file: string, first: Run): Outlet {
  const [target, page] = [new ReportFile(file, replace), emptyPage()];
  target.begin(pageWith(page, first));
  return {
    everyMs: 2000,
    update: (run) => target.update(pageWith(page, run)),
    finish: (run) => target.finish(pageWith(page, run)),
  };
}
