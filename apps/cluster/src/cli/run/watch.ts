import { keepReport } from "./report.js";

/** Sees to `--ui` and `--report`. Resolves with the function to tell of the error that ends the script, if one is needed. */
export async function watchRun(job: string, { ui, report }: { readonly ui?: boolean; readonly report?: string }) {
  const file = report !== undefined && /\.html?$/i.test(report) ? report : undefined;
  const onFailure = report === undefined || file ? undefined : keepReport(report, job);
  if (ui || file) await (await import("./page/show.js")).showRun(job, { ui, file });
  return onFailure;
}
