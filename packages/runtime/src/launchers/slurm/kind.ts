import type { Estate, LauncherKind } from "../kind.js";
import { type SlurmOptions, schema } from "./options.js";

export const slurm: LauncherKind<SlurmOptions> = {
  schema,
  open: async (options, own) => (await import("./engine.js")).slurmLauncher(options, own),
  reclaim: async (estate: Estate & { folder: string }) => (await import("./reclaim.js")).reclaim(estate),
};
