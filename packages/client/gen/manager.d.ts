import * as $protobuf from "protobufjs";
import Long = require("long");

export interface ISubmission extends Submission.$Properties {
}

export class Submission {
    constructor(properties?: Submission.$Properties);
    $unknowns?: Uint8Array[];
    name: string;
    user: string;
    queue: string;
    containerResource: { [k: string]: number };
    priority?: (number|null);
    label?: (string|null);
    reservationId: string;
    killIfLate?: (boolean|null);
    static encode(message: Submission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Submission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Submission & Submission.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Submission & Submission.$Shape;
}

export namespace Submission {
    interface $Properties {
        name?: (string|null);
        user?: (string|null);
        queue?: (string|null);
        containerResource?: ({ [k: string]: number }|null);
        priority?: (number|null);
        label?: (string|null);
        reservationId?: (string|null);
        killIfLate?: (boolean|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Submission.$Properties;
}

export interface ISlotRequest extends SlotRequest.$Properties {
}

export class SlotRequest {
    constructor(properties?: SlotRequest.$Properties);
    $unknowns?: Uint8Array[];
    name: string;
    user: string;
    queue: string;
    containerResource: { [k: string]: number };
    executors: number;
    durationMs: number;
    deadline: number;
    static encode(message: SlotRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: SlotRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): SlotRequest & SlotRequest.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): SlotRequest & SlotRequest.$Shape;
}

export namespace SlotRequest {
    interface $Properties {
        name?: (string|null);
        user?: (string|null);
        queue?: (string|null);
        containerResource?: ({ [k: string]: number }|null);
        executors?: (number|null);
        durationMs?: (number|null);
        deadline?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = SlotRequest.$Properties;
}

export interface ISlotReference extends SlotReference.$Properties {
}

export class SlotReference {
    constructor(properties?: SlotReference.$Properties);
    $unknowns?: Uint8Array[];
    reservationId: string;
    static encode(message: SlotReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: SlotReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): SlotReference & SlotReference.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): SlotReference & SlotReference.$Shape;
}

export namespace SlotReference {
    interface $Properties {
        reservationId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = SlotReference.$Properties;
}

export interface ISlot extends Slot.$Properties {
}

export class Slot {
    constructor(properties?: Slot.$Properties);
    $unknowns?: Uint8Array[];
    reservationId: string;
    queue: string;
    executors: number;
    start: number;
    end: number;
    deadline: number;
    static encode(message: Slot.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Slot.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Slot & Slot.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Slot & Slot.$Shape;
}

export namespace Slot {
    interface $Properties {
        reservationId?: (string|null);
        queue?: (string|null);
        executors?: (number|null);
        start?: (number|null);
        end?: (number|null);
        deadline?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Slot.$Properties;
}

export interface IAdmission extends Admission.$Properties {
}

export class Admission {
    constructor(properties?: Admission.$Properties);
    $unknowns?: Uint8Array[];
    applicationId: string;
    token: string;
    leaseMs: number;
    obtainable: number;
    static encode(message: Admission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Admission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Admission & Admission.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Admission & Admission.$Shape;
}

export namespace Admission {
    interface $Properties {
        applicationId?: (string|null);
        token?: (string|null);
        leaseMs?: (number|null);
        obtainable?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Admission.$Properties;
}

export interface IExecutorRequest extends ExecutorRequest.$Properties {
}

export class ExecutorRequest {
    constructor(properties?: ExecutorRequest.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    resource: { [k: string]: number };
    preferredHosts: string[];
    env: { [k: string]: string };
    static encode(message: ExecutorRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ExecutorRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ExecutorRequest & ExecutorRequest.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ExecutorRequest & ExecutorRequest.$Shape;
}

export namespace ExecutorRequest {
    interface $Properties {
        requestId?: (string|null);
        resource?: ({ [k: string]: number }|null);
        preferredHosts?: (string[]|null);
        env?: ({ [k: string]: string }|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ExecutorRequest.$Properties;
}

export interface IGangRequest extends GangRequest.$Properties {
}

export class GangRequest {
    constructor(properties?: GangRequest.$Properties);
    $unknowns?: Uint8Array[];
    members: ExecutorRequest.$Properties[];
    static encode(message: GangRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: GangRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): GangRequest & GangRequest.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): GangRequest & GangRequest.$Shape;
}

export namespace GangRequest {
    interface $Properties {
        members?: (ExecutorRequest.$Properties[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = GangRequest.$Properties;
}

export interface IRelease extends Release.$Properties {
}

export class Release {
    constructor(properties?: Release.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    static encode(message: Release.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Release.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Release & Release.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Release & Release.$Shape;
}

export namespace Release {
    interface $Properties {
        requestId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Release.$Properties;
}

export interface IFinish extends Finish.$Properties {
}

export class Finish {
    constructor(properties?: Finish.$Properties);
    $unknowns?: Uint8Array[];
    succeeded: boolean;
    static encode(message: Finish.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Finish.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Finish & Finish.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Finish & Finish.$Shape;
}

export namespace Finish {
    interface $Properties {
        succeeded?: (boolean|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Finish.$Properties;
}

export interface ILoss extends Loss.$Properties {
}

export class Loss {
    constructor(properties?: Loss.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    reason: string;
    message: string;
    static encode(message: Loss.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Loss.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Loss & Loss.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Loss & Loss.$Shape;
}

export namespace Loss {
    interface $Properties {
        requestId?: (string|null);
        reason?: (string|null);
        message?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Loss.$Properties;
}

export interface IDrain extends Drain.$Properties {
}

export class Drain {
    constructor(properties?: Drain.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    deadline: number;
    static encode(message: Drain.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Drain.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Drain & Drain.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Drain & Drain.$Shape;
}

export namespace Drain {
    interface $Properties {
        requestId?: (string|null);
        deadline?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Drain.$Properties;
}

export interface IReprieve extends Reprieve.$Properties {
}

export class Reprieve {
    constructor(properties?: Reprieve.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    static encode(message: Reprieve.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Reprieve.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Reprieve & Reprieve.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Reprieve & Reprieve.$Shape;
}

export namespace Reprieve {
    interface $Properties {
        requestId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Reprieve.$Properties;
}

export interface IWait extends Wait.$Properties {
}

export class Wait {
    constructor(properties?: Wait.$Properties);
    $unknowns?: Uint8Array[];
    reason: string;
    static encode(message: Wait.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Wait.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Wait & Wait.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Wait & Wait.$Shape;
}

export namespace Wait {
    interface $Properties {
        reason?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Wait.$Properties;
}

export interface ITermination extends Termination.$Properties {
}

export class Termination {
    constructor(properties?: Termination.$Properties);
    $unknowns?: Uint8Array[];
    code: string;
    message: string;
    static encode(message: Termination.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Termination.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Termination & Termination.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Termination & Termination.$Shape;
}

export namespace Termination {
    interface $Properties {
        code?: (string|null);
        message?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Termination.$Properties;
}

export interface IRegistration extends Registration.$Properties {
}

export class Registration {
    constructor(properties?: Registration.$Properties);
    $unknowns?: Uint8Array[];
    host: string;
    capacity: { [k: string]: number };
    pid: number;
    label: string;
    static encode(message: Registration.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Registration.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Registration & Registration.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Registration & Registration.$Shape;
}

export namespace Registration {
    interface $Properties {
        host?: (string|null);
        capacity?: ({ [k: string]: number }|null);
        pid?: (number|null);
        label?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Registration.$Properties;
}

export interface IMembership extends Membership.$Properties {
}

export class Membership {
    constructor(properties?: Membership.$Properties);
    $unknowns?: Uint8Array[];
    nodeId: string;
    leaseMs: number;
    static encode(message: Membership.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Membership.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Membership & Membership.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Membership & Membership.$Shape;
}

export namespace Membership {
    interface $Properties {
        nodeId?: (string|null);
        leaseMs?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Membership.$Properties;
}

export interface ISignal extends Signal.$Properties {
}

export class Signal {
    constructor(properties?: Signal.$Properties);
    $unknowns?: Uint8Array[];
    static encode(message: Signal.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Signal.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Signal & Signal.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Signal & Signal.$Shape;
}

export namespace Signal {
    interface $Properties {
        $unknowns?: Uint8Array[];
    }
    type $Shape = Signal.$Properties;
}

export interface ILaunch extends Launch.$Properties {
}

export class Launch {
    constructor(properties?: Launch.$Properties);
    $unknowns?: Uint8Array[];
    containerId: string;
    role: string;
    resource: { [k: string]: number };
    env: { [k: string]: string };
    static encode(message: Launch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Launch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Launch & Launch.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Launch & Launch.$Shape;
}

export namespace Launch {
    interface $Properties {
        containerId?: (string|null);
        role?: (string|null);
        resource?: ({ [k: string]: number }|null);
        env?: ({ [k: string]: string }|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Launch.$Properties;
}

export interface IContainerReference extends ContainerReference.$Properties {
}

export class ContainerReference {
    constructor(properties?: ContainerReference.$Properties);
    $unknowns?: Uint8Array[];
    containerId: string;
    static encode(message: ContainerReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ContainerReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ContainerReference & ContainerReference.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ContainerReference & ContainerReference.$Shape;
}

export namespace ContainerReference {
    interface $Properties {
        containerId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ContainerReference.$Properties;
}

export interface IStart extends Start.$Properties {
}

export class Start {
    constructor(properties?: Start.$Properties);
    $unknowns?: Uint8Array[];
    containerId: string;
    pid: number;
    static encode(message: Start.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Start.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Start & Start.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Start & Start.$Shape;
}

export namespace Start {
    interface $Properties {
        containerId?: (string|null);
        pid?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Start.$Properties;
}

export interface IExit extends Exit.$Properties {
}

export class Exit {
    constructor(properties?: Exit.$Properties);
    $unknowns?: Uint8Array[];
    containerId: string;
    reason: string;
    message: string;
    static encode(message: Exit.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Exit.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Exit & Exit.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Exit & Exit.$Shape;
}

export namespace Exit {
    interface $Properties {
        containerId?: (string|null);
        reason?: (string|null);
        message?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Exit.$Properties;
}

export interface ILogs extends Logs.$Properties {
}

export class Logs {
    constructor(properties?: Logs.$Properties);
    $unknowns?: Uint8Array[];
    found: boolean;
    stdout: Uint8Array;
    stderr: Uint8Array;
    truncated: boolean;
    static encode(message: Logs.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Logs.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Logs & Logs.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Logs & Logs.$Shape;
}

export namespace Logs {
    interface $Properties {
        found?: (boolean|null);
        stdout?: (Uint8Array|null);
        stderr?: (Uint8Array|null);
        truncated?: (boolean|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Logs.$Properties;
}
