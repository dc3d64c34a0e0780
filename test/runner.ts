import { type RunnerTestFile, TestRunner } from "vitest";

/**
 * Vitest loads a file whose tests are all filtered out, by tag or by name, but calls none of its hooks. The clusters
 * and folders that such a file sets up as it loads would outlive the run, so its `afterAll` hooks are called here.
 */
export default class extends TestRunner {
  override async onAfterRunFiles(files: RunnerTestFile[] = []) {
    for (const file of files.filter(({ mode }) => mode === "skip")) {
      // A hook may fail for want of a `beforeAll`, which leaves it nothing to clean up.
      for (const hook of TestRunner.getSuiteHooks(file).afterAll.toReversed()) await Promise.allSettled([hook(file)]);
    }
    super.onAfterRunFiles();
  }
}
