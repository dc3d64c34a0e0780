import { HeddleError } from "@heddle/base";
import { registerModule } from "@heddle/closures";
import { registerGroupCode } from "@heddle/group-ops/internal/gang";
import { loadMember } from "./executor/operators/load-member.js";
import { mapAsync } from "./executor/operators/map-async.js";
import * as joins from "./executor/operators/pairings.js";
import * as probing from "./executor/operators/probe.js";
import { RangeFormat } from "./executor/operators/range.js";
import * as summaries from "./executor/operators/summaries.js";
import * as transforms from "./executor/operators/transforms.js";
import { LocalFileSystem } from "./file-systems/local.js";
import { StandardFileSystems } from "./file-systems/resolve.js";
import { S3FileSystem } from "./file-systems/s3/file-system.js";
import { WebHdfsFileSystem } from "./file-systems/webhdfs/file-system.js";
import * as formats from "./formats/index.js";
import * as outputFormats from "./output/formats.js";
import { Decimal } from "./values/decimal.js";
import { Timestamp } from "./values/timestamp.js";

/** Lets this package's functions and classes travel by name. Both the driver and executors call it. */
export function registerOwnCode(): void {
  registerGroupCode();
  registerModule("@heddle/datasets", {
    ...formats,
    ...joins,
    ...outputFormats,
    ...probing,
    ...summaries,
    ...transforms,
    mapAsync,
    HeddleError,
    Decimal,
    Timestamp,
    LocalFileSystem,
    S3FileSystem,
    StandardFileSystems,
    WebHdfsFileSystem,
    RangeFormat,
    loadMember,
  });
}
