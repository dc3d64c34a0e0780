// What users call, behind the checks of their arguments. Each format checks its own options.
import { checks } from "@heddle/base";
import { FormatReader, read } from "./read.js";
import { deltaHistory, describeDelta } from "./tables/delta/table.js";
import { write } from "./write.js";

export const checked = checks.guard(
  { read, write, describeDelta, deltaHistory },
  { read: ["any", "any", "any"] },
  {
    write: ["any", "any", "any", "any"],
    describeDelta: ["any", { version: "any", timestamp: "any", fileSystem: "any" }],
    deltaHistory: ["any", { limit: "any", fileSystem: "any" }],
  },
);

checks.guard(FormatReader.prototype, { batches: [], hold: [] }, { files: [], typing: [], toArray: [] });
