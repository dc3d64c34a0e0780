import { counted } from "@heddle/base";
import { parseConfig } from "@heddle/capacity-config";
import { converted } from "./convert.js";
import type { InitFlags } from "./flags.js";
import { printLines } from "./layout.js";
import { formByName, writeOutput } from "./output.js";

const starter = (queues: ReadonlyMap<string, string>): string => `\
# Each queue is guaranteed its share. It may borrow what others leave idle, and preemption takes that back.
# Set borrowing, preemption or reservations to false to switch one off.
version: 1
queues:
${[...queues].map(([name, capacity]) => `  ${name}: ${capacity}`).join("\n")}
  # A longer entry:
  # research:
  #   capacity: { memory: 64Gi, vcores: 16 }
  #   max: 50%
  #   ordering: fair
`;

export async function init({ queues = new Map([["default", "100%"]]), output, force }: InitFlags): Promise<void> {
  const yaml = starter(queues);
  const config = await parseConfig(yaml);
  await writeOutput(output, formByName(output) === "xml" ? await converted(config, "xml") : yaml, force);
  printLines([
    `Wrote ${output}, with ${counted(queues.size, "queue")}. To see what each gets:`,
    `  heddle capacity explain ${/^[\w./-]+$/.test(output) ? output : "FILE"} --resources memory=64Gi,vcores=16`,
  ]);
}
