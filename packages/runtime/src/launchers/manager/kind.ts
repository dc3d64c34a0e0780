import type { LauncherKind } from "../kind.js";

export const manager: LauncherKind = {
  hasQueues: true,
  open: async (options) => (await import("./launcher.js")).managerLauncher(options.cluster, options),
};
