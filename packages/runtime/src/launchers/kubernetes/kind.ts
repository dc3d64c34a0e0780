import type { LauncherKind } from "../kind.js";
import { type KubernetesOptions, schema } from "./options.js";

export const kubernetes: LauncherKind<KubernetesOptions> = {
  schema,
  open: async (options, own) => (await import("./engine.js")).kubernetesLauncher(options, own),
  async reclaim(estate) {
    const [{ Api }, { reclaim }] = await Promise.all([import("./api.js"), import("./reclaim.js")]);
    await reclaim(new Api(estate as KubernetesOptions), estate.application);
  },
};
