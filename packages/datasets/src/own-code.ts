import { registerGroupCode } from "@heddle/group-ops/internal/gang";
import { registerModule } from "@heddle/runtime";
import { DatasetError } from "./error.js";
import { LocalFileSystem } from "./file-systems/local.js";
import * as formats from "./formats/index.js";
import { loadMember } from "./groups/load-member.js";
import { mapAsync } from "./operators/map-async.js";
import * as joins from "./operators/pairings.js";
import { probe } from "./operators/probe.js";
import { RangeFormat } from "./operators/range.js";
import * as summaries from "./operators/summaries.js";
import * as transforms from "./operators/transforms.js";
import { CheckpointFormat, writeCheckpoint } from "./output/checkpoint-file.js";
import * as outputFormats from "./output/formats.js";

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerOwnCode(): void {
  registerGroupCode();
  registerModule("@heddle/datasets", {
    ...formats,
    ...joins,
    ...outputFormats,
    ...summaries,
    ...transforms,
    mapAsync,
    probe,
    DatasetError,
    LocalFileSystem,
    RangeFormat,
    CheckpointFormat,
    loadMember,
    writeCheckpoint,
  });
}
