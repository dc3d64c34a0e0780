import { expect, test } from "vitest";
import { examplesOf, pathOf } from "../dist/cli/examples.js";
import { createProgram } from "../dist/cli/program.js";
import { project } from "./job-process.js";

const allOf = (command) => [command, ...command.commands.flatMap(allOf)];
const COMMANDS = allOf(createProgram());

test.each(COMMANDS.map((command) => [pathOf(command), command]))(
  "%s has examples that parse",
  async (path, command) => {
    expect(examplesOf(command)).not.toEqual([]);
    for (const line of examplesOf(command)) {
      const program = createProgram();
      let called = "";
      for (const each of allOf(program)) {
        each.action(() => {
          called = pathOf(each);
        });
      }
      await program.parseAsync(line.replaceAll('"', "").split(" ").slice(1), { from: "user" });
      expect(called.slice(0, path.length)).toBe(path);
    }
  },
);

test("--help ends with the example", async () => {
  const { code, stdout } = await project().start(["init", "--help"]).ended;
  expect(code).toBe(0);
  expect(stdout).toMatch(/\nExample:\n {2}heddle init --queues etl=70,adhoc=30\n$/);
});

const INTRODUCTION = `# The heddle command

Results go to standard output, and progress and diagnostics to standard error. The exit code is 0 for success, 1 for a
failed job, invalid input or a refusal, and 2 for a wrong call. This page is generated from \`--help\`.

Commands that talk to a manager share these:
`;

test("docs/cli.md is up to date", async () => {
  const cell = (text) => text.replaceAll("|", "\\|");
  const row = (help, option) => `| \`${cell(option.flags)}\` | ${cell(help.optionDescription(option))} |`;
  const rowsOf = (command) => command.options.filter((it) => !it.hidden).map((it) => row(command.createHelp(), it));
  const table = (rows) => ["| Option | Means |", "| --- | --- |", ...rows].join("\n");
  const shared = rowsOf(COMMANDS.find((command) => pathOf(command) === "heddle nodes"));

  const sections = COMMANDS.filter((it) => it.parent && (it.commands.length === 0 || it.options.length > 0)).map(
    (it) => {
      const rows = rowsOf(it);
      const sharesAll = shared.every((each) => rows.includes(each));
      const own = sharesAll ? rows.filter((each) => !shared.includes(each)) : rows;
      const summary = `${it.description().replace(/^./, (first) => first.toUpperCase())}.`;
      return [
        `## \`${it
          .createHelp()
          .commandUsage(it)
          .replace(/ \[(options|command)\]/g, "")}\``,
        sharesAll ? `${summary} Takes the shared options.` : summary,
        `\`\`\`sh\n${examplesOf(it).join("\n")}\n\`\`\``,
        ...(own.length > 0 ? [table(own)] : []),
      ].join("\n\n");
    },
  );
  await expect(`${INTRODUCTION}\n${[table(shared), ...sections].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../../docs/cli.md",
  );
});
