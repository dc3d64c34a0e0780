import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { project } from "./job-process.js";

test.each([
  [["--cluster=slurm", "--image=heddle"], 2, "--image is for --cluster kubernetes"],
  [["--cluster=local", "--partition=short"], 2, "--partition is for --cluster slurm"],
  [["--cluster=slurm", "--deadline=+1h", "--duration=5m"], 1, "the slurm cluster has none"],
])("run refuses %j", async (flags, code, message) => {
  const result = await project({ "job.ts": "" }).run("job.ts", ...flags);
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

test("a job on this machine loads nothing of Kubernetes or Slurm", async () => {
  const job = `import { Session } from "node:inspector";
    import { connect } from "heddle";
    await (await connect({ executors: 1 })).range(0, 3).count();
    const session = new Session();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => params.url && console.log(params.url));
    session.post("Debugger.enable");`;
  const unbundled = fileURLToPath(new URL("../dist/cli.entry.js", import.meta.url));
  const { stdout } = await project({ "job.ts": job }).start(["run", "job.ts"], [process.execPath, unbundled]).ended;
  expect(stdout).toContain("/driver/pool.js");
  expect(stdout).not.toMatch(/@kubernetes|\/launchers\/(engines\/|(kubernetes|slurm)\/(?!kind|options))/);
});
