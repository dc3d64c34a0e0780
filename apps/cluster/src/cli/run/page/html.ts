import { readFileSync } from "node:fs";
import type { Run } from "@heddle/client/dashboard";
import { pageFolder } from "../../../own-packages.js";

const PLACE = '<script type="application/json" id="run">';

/** The page, with its script and styles in it. It holds no run, and so asks its server for one. */
export const emptyPage = (): string => readFileSync(new URL("run.html", pageFolder()), "utf8");

/** Inside a script element only `<` can begin markup, and JSON has another way to write it. */
export const pageWith = (page: string, run: Run): string =>
  page.replace(PLACE, () => PLACE + JSON.stringify(run).replaceAll("<", "\\u003c"));
