// What compiled code calls, by these names.
export { Decoder } from "@heddle/storage/internal";
export { hasNull } from "../../records/keys/nulls.js";
export * from "./dates.js";
export * from "./guards.js";
export * from "./numbers.js";
export * from "./text.js";
