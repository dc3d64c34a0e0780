// Tests, raises the version as the changesets ask, commits, and publishes every package. After a failure in publishing,
// run it again: with no changeset left, it publishes what the registry lacks.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Changesets sees none of these. The root cannot be in the workspace, where turbo would run its build inside itself. */
const STAMPED = [
  "package.json",
  "packages/transport/src/handshake.ts",
  "apps/cluster/src/cli/program.ts",
  "README.md",
  "Dockerfile",
  "deploy/kubernetes/driver-job.yaml",
  "deploy/kubernetes/manager.yaml",
  "deploy/kubernetes/workers.yaml",
  "interop/engines/pod-sandbox.ts",
];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });
const read = (path) => readFileSync(path, "utf8");
const currentVersion = () => JSON.parse(read("packages/datasets/package.json")).version;

if (execFileSync("git", ["status", "--porcelain"]).length > 0) {
  console.error("A release is made from a clean checkout. Commit or stash your changes.");
  process.exit(1);
}
process.env.HEDDLE_TESTS = "all";
run("pnpm", "test");
run("pnpm", "test:interop", "interop/install");

const changesets = readdirSync(".changeset").filter((name) => name.endsWith(".md"));
if (changesets.length > 0) {
  const notes = changesets.map((name) =>
    read(`.changeset/${name}`)
      .replace(/^---.*?^---/ms, "")
      .trim(),
  );
  const old = currentVersion();
  run("changeset", "version");
  const version = currentVersion();
  const stamp = new RegExp(`(?<="|heddle[:-])${old.replaceAll(".", "\\.")}`);
  for (const path of STAMPED) writeFileSync(path, read(path).replace(stamp, version));
  writeFileSync("CHANGELOG.md", read("CHANGELOG.md").replace("## Unreleased", `## ${version}`));
  run("pnpm", "build");
  run("git", "commit", "--all", "--message", `Release ${version}\n\n${notes.join("\n\n")}`);
  run("git", "tag", `v${version}`);
}
run("pnpm", "--recursive", "--include-workspace-root", "publish", "--access", "public");
