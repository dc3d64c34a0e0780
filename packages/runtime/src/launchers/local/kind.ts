import { tmpdir } from "node:os";
import type { LauncherKind } from "../kind.js";
import { localLauncher } from "./launcher.js";

/** The default, and so the one that is loaded at once. */
export const local: LauncherKind = { open: async ({ scratch = tmpdir() }) => localLauncher(scratch) };
