export { bundlePackages, type Captured, capture, prepare } from "./capture.js";
export { ClosureError, type ClosureErrorCode } from "./errors.js";
export { HANDLE } from "./functions/payload.js";
export { type Bundle, installBundle } from "./modules/installed.js";
export { registerModule } from "./modules/references.js";
export { type Restored, restore } from "./restore.js";
export { decodeError, encodeError } from "./task-errors.js";
export { decodeValue, encodeValue } from "./values.js";
