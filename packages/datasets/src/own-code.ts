import { registerGroupCode } from "@heddle/group-ops/internal/gang";
import { registerModule } from "@heddle/runtime";
import { DatasetError } from "./error.js";
import { LocalFileSystem } from "./file-systems/local.js";
import * as formats from "./formats/index.js";
import { loadMember } from "./groups/load-member.js";
import * as joins from "./operators/pairings.js";
import { RangeFormat } from "./operators/range.js";
import * as summaries from "./operators/summaries.js";
import * as transforms from "./operators/transforms.js";
import { CheckpointFormat, writeCheckpoint } from "./output/checkpoint-file.js";
import { writeTextPart } from "./output/text.js";

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerOwnCode(): void {
  registerGroupCode();
  registerModule("@heddle/datasets", {
    ...formats,
    ...joins,
    ...summaries,
    ...transforms,
    DatasetError,
    LocalFileSystem,
    RangeFormat,
    CheckpointFormat,
    loadMember,
    writeCheckpoint,
    writeTextPart,
  });
}
