// What @heddle/datasets builds on. None of it is promised to stay.
export { registerGroupCode } from "../own-code.js";
export { leaveMember } from "../service.js";
export { GANG_OPTIONS, type GangOptions, runGang } from "./run-gang.js";
