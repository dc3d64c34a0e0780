import * as $protobuf from "protobufjs";
import Long = require("long");

export interface IAllocationState extends AllocationState.$Properties {
}

export class AllocationState {
    constructor(properties?: AllocationState.$Properties);
    $unknowns?: Uint8Array[];
    reservationDefinition?: (Definition.$Properties|null);
    allocationRequests: Allocation.$Properties[];
    startTime: (number|Long);
    endTime: (number|Long);
    user: string;
    containsGangs: boolean;
    acceptanceTime: (number|Long);
    reservationId?: (Id.$Properties|null);
    static encode(message: AllocationState.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: AllocationState.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): AllocationState & AllocationState.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): AllocationState & AllocationState.$Shape;
}

export namespace AllocationState {
    interface $Properties {
        reservationDefinition?: (Definition.$Properties|null);
        allocationRequests?: (Allocation.$Properties[]|null);
        startTime?: (number|Long|null);
        endTime?: (number|Long|null);
        user?: (string|null);
        containsGangs?: (boolean|null);
        acceptanceTime?: (number|Long|null);
        reservationId?: (Id.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = AllocationState.$Properties;
}

export interface IDefinition extends Definition.$Properties {
}

export class Definition {
    constructor(properties?: Definition.$Properties);
    $unknowns?: Uint8Array[];
    reservationRequests?: (Stages.$Properties|null);
    arrival: (number|Long);
    deadline: (number|Long);
    reservationName: string;
    recurrenceExpression: string;
    priority?: (Priority.$Properties|null);
    static encode(message: Definition.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Definition.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Definition & Definition.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Definition & Definition.$Shape;
}

export namespace Definition {
    interface $Properties {
        reservationRequests?: (Stages.$Properties|null);
        arrival?: (number|Long|null);
        deadline?: (number|Long|null);
        reservationName?: (string|null);
        recurrenceExpression?: (string|null);
        priority?: (Priority.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Definition.$Properties;
}

export interface IStages extends Stages.$Properties {
}

export class Stages {
    constructor(properties?: Stages.$Properties);
    $unknowns?: Uint8Array[];
    reservationResources: Stage.$Properties[];
    interpreter: number;
    static encode(message: Stages.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Stages.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Stages & Stages.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Stages & Stages.$Shape;
}

export namespace Stages {
    interface $Properties {
        reservationResources?: (Stage.$Properties[]|null);
        interpreter?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Stages.$Properties;
}

export interface IStage extends Stage.$Properties {
}

export class Stage {
    constructor(properties?: Stage.$Properties);
    $unknowns?: Uint8Array[];
    capability?: (Resource.$Properties|null);
    numContainers: number;
    concurrency: number;
    duration: (number|Long);
    static encode(message: Stage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Stage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Stage & Stage.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Stage & Stage.$Shape;
}

export namespace Stage {
    interface $Properties {
        capability?: (Resource.$Properties|null);
        numContainers?: (number|null);
        concurrency?: (number|null);
        duration?: (number|Long|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Stage.$Properties;
}

export interface IAllocation extends Allocation.$Properties {
}

export class Allocation {
    constructor(properties?: Allocation.$Properties);
    $unknowns?: Uint8Array[];
    startTime: (number|Long);
    endTime: (number|Long);
    resource?: (Resource.$Properties|null);
    static encode(message: Allocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Allocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Allocation & Allocation.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Allocation & Allocation.$Shape;
}

export namespace Allocation {
    interface $Properties {
        startTime?: (number|Long|null);
        endTime?: (number|Long|null);
        resource?: (Resource.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Allocation.$Properties;
}

export interface IResource extends Resource.$Properties {
}

export class Resource {
    constructor(properties?: Resource.$Properties);
    $unknowns?: Uint8Array[];
    memory: (number|Long);
    virtualCores: number;
    resourceValueMap: ResourceInformation.$Properties[];
    static encode(message: Resource.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Resource.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Resource & Resource.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Resource & Resource.$Shape;
}

export namespace Resource {
    interface $Properties {
        memory?: (number|Long|null);
        virtualCores?: (number|null);
        resourceValueMap?: (ResourceInformation.$Properties[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Resource.$Properties;
}

export interface IResourceInformation extends ResourceInformation.$Properties {
}

export class ResourceInformation {
    constructor(properties?: ResourceInformation.$Properties);
    $unknowns?: Uint8Array[];
    key: string;
    value: (number|Long);
    units: string;
    type: number;
    tags: string[];
    attributes: Attribute.$Properties[];
    static encode(message: ResourceInformation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ResourceInformation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ResourceInformation & ResourceInformation.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ResourceInformation & ResourceInformation.$Shape;
}

export namespace ResourceInformation {
    interface $Properties {
        key: string;
        value?: (number|Long|null);
        units?: (string|null);
        type?: (number|null);
        tags?: (string[]|null);
        attributes?: (Attribute.$Properties[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ResourceInformation.$Properties;
}

export interface IAttribute extends Attribute.$Properties {
}

export class Attribute {
    constructor(properties?: Attribute.$Properties);
    $unknowns?: Uint8Array[];
    key: string;
    value: string;
    static encode(message: Attribute.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Attribute.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Attribute & Attribute.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Attribute & Attribute.$Shape;
}

export namespace Attribute {
    interface $Properties {
        key?: (string|null);
        value?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Attribute.$Properties;
}

export interface IId extends Id.$Properties {
}

export class Id {
    constructor(properties?: Id.$Properties);
    $unknowns?: Uint8Array[];
    id: (number|Long);
    clusterTimestamp: (number|Long);
    static encode(message: Id.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Id.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Id & Id.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Id & Id.$Shape;
}

export namespace Id {
    interface $Properties {
        id?: (number|Long|null);
        clusterTimestamp?: (number|Long|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Id.$Properties;
}

export interface IPriority extends Priority.$Properties {
}

export class Priority {
    constructor(properties?: Priority.$Properties);
    $unknowns?: Uint8Array[];
    priority: number;
    static encode(message: Priority.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Priority.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Priority & Priority.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Priority & Priority.$Shape;
}

export namespace Priority {
    interface $Properties {
        priority?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Priority.$Properties;
}
