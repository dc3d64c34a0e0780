import type { Interpreter } from "../definition.js";

/** Decoded as a number, or as a decimal string where a number would not be exact. */
export type Int64 = number | string | bigint;

interface Message {
  /** Fields that this layout lacks, as they were on the wire. */
  readonly unknownFields?: readonly Uint8Array[];
}

export interface ResourceState extends Message {
  readonly memory?: Int64;
  readonly virtualCores?: number;
  readonly resourceValueMap?: readonly (Message & {
    readonly key: string;
    readonly value?: Int64;
    readonly units?: string;
    readonly type?: "COUNTABLE";
    readonly tags?: readonly string[];
    readonly attributes?: readonly (Message & { readonly key?: string; readonly value?: string })[];
  })[];
}

export interface DefinitionState extends Message {
  readonly reservationRequests?: Message & {
    readonly reservationResources?: readonly (Message & {
      readonly capability?: ResourceState;
      readonly numContainers?: number;
      readonly concurrency?: number;
      readonly duration?: Int64;
    })[];
    readonly interpreter?: Interpreter;
  };
  readonly arrival?: Int64;
  readonly deadline?: Int64;
  readonly reservationName?: string;
  readonly recurrenceExpression?: string;
  readonly priority?: Message & { readonly priority?: number };
}

/** Hadoop's ReservationAllocationStateProto. It has exactly the fields that are present in the bytes. */
export interface AllocationState extends Message {
  readonly reservationDefinition?: DefinitionState;
  readonly allocationRequests?: readonly (Message & {
    readonly startTime?: Int64;
    readonly endTime?: Int64;
    readonly resource?: ResourceState;
  })[];
  readonly startTime?: Int64;
  readonly endTime?: Int64;
  readonly user?: string;
  readonly containsGangs?: boolean;
  readonly acceptanceTime?: Int64;
  readonly reservationId?: Message & { readonly id?: Int64; readonly clusterTimestamp?: Int64 };
}
