import type { LauncherKind } from "../kind.js";
import { schema, type YarnOptions } from "./options.js";

const load = () => import("./launcher.js");

export const yarn: LauncherKind<YarnOptions> = {
  schema,
  hasQueues: true,
  open: async (options, own) => (await load()).yarnLauncher(options, own),
  book: async (wish, onBooked) => (await load()).book(wish, onBooked),
  reclaim: async (estate, lastWords) => (await load()).reclaim(estate, lastWords),
};
