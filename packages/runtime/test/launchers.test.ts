import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe } from "vitest";
import { launcherContract } from "./launcher-contract.js";

describe.each(["local", "inline"])("%s", (cluster) => {
  launcherContract(
    async (t) => {
      const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
      t.onTestFinished(() => rmSync(scratch, { recursive: true }));
      return { options: { cluster, scratch }, leftovers: () => readdirSync(scratch) };
    },
    { ownProcesses: cluster === "local" },
  );
});
