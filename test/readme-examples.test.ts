import { existsSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../apps/cluster/test/job-process.js";
import { RUNS_ALL } from "./effort.js";
import { examplesIn, filesIn, PACKAGES, PROMISED, ROOT, read } from "./repository.js";

const READMES = [...PACKAGES, "apps/cluster"].map((folder) => `${folder}/README.md`);

const FLAGS = RUNS_ALL ? [] : ["--executors", "1"];

test.each(READMES)("%s has an example", (page) => {
  expect(examplesIn(page).length).toBeGreaterThan(0);
});

test.each(
  [
    "README.md",
    "docs/datasets.md",
    "docs/debugging.md",
    "docs/delta.md",
    "docs/memoizing.md",
    "docs/output-formats.md",
    "docs/schemas.md",
    "docs/summaries.md",
    ...READMES,
  ].flatMap(examplesIn),
)("example $number of $page prints what it says", async ({ page, code, printed }) => {
  const { root, start } = project({ "example.ts": code });
  // The command offers no internal package, so one of those is installed beside its example.
  const isInternal = page.startsWith("packages/") && !PROMISED.includes(basename(dirname(page)));
  if (isInternal) symlinkSync(join(ROOT, "apps/cluster/node_modules"), join(root, "node_modules"));
  const command = join(ROOT, isInternal ? "apps/cluster/dist/cli.entry.js" : "dist/cli.js");
  const result = await start(["run", "example.ts", ...FLAGS], [process.execPath, command]).ended;
  expect(result).toMatchObject({ code: 0 });
  for (const line of printed) expect(result.stdout).toContain(line);
});

test.each(["README.md", "apps/dashboard/README.md", "simulation/README.md", ...READMES, ...filesIn("docs", ".md")])(
  "the links of %s lead somewhere",
  (page) => {
    const targets = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]+)[^)]*\)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  },
);
