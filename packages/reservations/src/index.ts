export { type Definition, type Interpreter, type Stage, stageResource } from "./definition.js";
export { type Refusal, ReservationError, type ReservationErrorCode } from "./error.js";
export type { AllocationState } from "./formats/allocation-state.js";
export { caseFromJson } from "./formats/case.js";
export { fromAllocationState, toAllocationState, toListedState } from "./formats/hadoop-record.js";
export { parseReservationId, reservationId } from "./formats/ids.js";
export { decodeAllocationState, encodeAllocationState } from "./formats/protobuf.js";
export {
  type DefinitionJson,
  definitionFromJson,
  definitionToJson,
  type ReservationJson,
  reservationFromJson,
  reservationToJson,
} from "./formats/rest.js";
export { type ActiveReservation, Plan, type ReservationRequest } from "./plan.js";
export { intervalsBetween, type Reservation } from "./reservation.js";
export type { AgentOptions, PlanOptions, SharingPolicy } from "./settings.js";
export { type Interval, Skyline } from "./skyline.js";
