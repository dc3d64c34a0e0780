import type { Launcher } from "../../launcher.js";
import { EngineLauncher } from "../engines/launcher.js";
import { Yarn, type YarnSettings } from "./engine.js";
import type { YarnOptions } from "./options.js";

export { reclaim } from "./reclaim.js";
export { book } from "./slot.js";

/** Gets executors as containers of one YARN application, whose master is the driver. */
export const yarnLauncher = (options: Omit<YarnSettings, keyof YarnOptions>, own: YarnOptions): Launcher =>
  new EngineLauncher({
    title: "YARN",
    sharesPackages: false,
    knowsItsSize: true,
    filesAdvice:
      "Containers see only their own node's disks: put it on HDFS, or on a file system that the nodes share.",
    gangTimeoutMs: options.gangTimeoutMs,
    open: (_, events, application) => Yarn.open(application, { ...options, ...own }, events),
  });
