import { HeddleError } from "@heddle/base";
import { registerModule } from "@heddle/closures";
import { registerGroupCode } from "@heddle/group-ops/internal/gang";
import { TRAVELLING } from "@heddle/storage/internal";
import { joinFindings } from "./driver/bad-records.js";
import { CheckpointFormat, CheckpointOutput } from "./executor/checkpoint-file.js";
import { loadMember } from "./executor/operators/load-member.js";
import { mapAsync } from "./executor/operators/map-async.js";
import * as joins from "./executor/operators/pairings.js";
import * as probing from "./executor/operators/probe.js";
import { RangeFormat } from "./executor/operators/range.js";
import * as summaries from "./executor/operators/summaries.js";
import * as transforms from "./executor/operators/transforms.js";

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerOwnCode(): void {
  registerGroupCode();
  registerModule("@heddle/storage", TRAVELLING);
  registerModule("@heddle/datasets", {
    ...joins,
    ...probing,
    ...summaries,
    ...transforms,
    mapAsync,
    HeddleError,
    RangeFormat,
    CheckpointFormat,
    CheckpointOutput,
    joinFindings,
    loadMember,
  });
}
