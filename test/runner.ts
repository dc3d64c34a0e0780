import { type RunnerTestFile, TestRunner, vi } from "vitest";

export default class extends TestRunner {
  override async onAfterRunFiles(files: RunnerTestFile[] = []) {
    // Vitest loads a file whose tests are all filtered out, by tag or by name, but calls none of its hooks. The clusters
    // and folders that such a file sets up as it loads would outlive the run.
    for (const file of files.filter(({ mode }) => mode === "skip")) {
      // A hook may fail for want of a `beforeAll`, which leaves it nothing to clean up.
      for (const hook of TestRunner.getSuiteHooks(file).afterAll.toReversed()) await Promise.allSettled([hook(file)]);
    }
    // The next file may run in this process.
    vi.unstubAllEnvs().unstubAllGlobals().restoreAllMocks().useRealTimers();
    super.onAfterRunFiles();
  }
}
