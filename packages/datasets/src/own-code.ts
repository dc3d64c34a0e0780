import { HeddleError } from "@heddle/base";
import { registerModule } from "@heddle/closures";
import { registerGroupCode } from "@heddle/group-ops/internal/gang";
import { TRAVELLING } from "@heddle/storage/internal";
import { joinFindings } from "./driver/bad-records.js";
import { CheckpointFormat, CheckpointOutput } from "./executor/checkpoint-file.js";
import { BUILTINS } from "./plan/builtins.js";

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerOwnCode(): void {
  registerGroupCode();
  registerModule("@heddle/storage", TRAVELLING);
  registerModule("@heddle/datasets", {
    HeddleError,
    CheckpointFormat,
    CheckpointOutput,
    joinFindings,
    sum: BUILTINS.sum,
  });
}
