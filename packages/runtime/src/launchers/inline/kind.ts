import { tmpdir } from "node:os";
import type { LauncherKind } from "../kind.js";

export const inline: LauncherKind = {
  open: async ({ scratch = tmpdir() }) => (await import("./launcher.js")).inlineLauncher(scratch),
};
