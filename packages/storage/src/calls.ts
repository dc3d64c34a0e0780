// What users call, behind the checks of their arguments. Each format checks its own options.
import { checks } from "@heddle/base";
import { FormatReader, read } from "./read.js";
import { write } from "./write.js";

export const checked = checks.guard(
  { read, write },
  { read: ["any", "any", "any"] },
  { write: ["any", "any", "any", "any"] },
);

checks.guard(FormatReader.prototype, { batches: [], hold: [] }, { files: [], typing: [], toArray: [] });
