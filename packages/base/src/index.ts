export { type Gate, gate, type Options } from "./calls.js";
export { bytesOf, unitAdvice } from "./sizes.js";
export { choices, nearest } from "./spelling.js";
