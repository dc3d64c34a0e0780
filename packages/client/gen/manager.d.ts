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

export interface ICommandSubmission extends CommandSubmission.$Properties {
}

export class CommandSubmission {
    constructor(properties?: CommandSubmission.$Properties);
    $unknowns?: Uint8Array[];
    submission?: (Submission.$Properties|null);
    command: string[];
    env: { [k: string]: string };
    directory: string;
    maxAttempts: number;
    tags: string[];
    static encode(message: CommandSubmission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: CommandSubmission.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): CommandSubmission & CommandSubmission.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): CommandSubmission & CommandSubmission.$Shape;
}

export namespace CommandSubmission {
    interface $Properties {
        submission?: (Submission.$Properties|null);
        command?: (string[]|null);
        env?: ({ [k: string]: string }|null);
        directory?: (string|null);
        maxAttempts?: (number|null);
        tags?: (string[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = CommandSubmission.$Properties;
}

export interface IArchivePart extends ArchivePart.$Properties {
}

export class ArchivePart {
    constructor(properties?: ArchivePart.$Properties);
    $unknowns?: Uint8Array[];
    bytes: Uint8Array;
    static encode(message: ArchivePart.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ArchivePart.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ArchivePart & ArchivePart.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ArchivePart & ArchivePart.$Shape;
}

export namespace ArchivePart {
    interface $Properties {
        bytes?: (Uint8Array|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ArchivePart.$Properties;
}

export interface IApplicationReference extends ApplicationReference.$Properties {
}

export class ApplicationReference {
    constructor(properties?: ApplicationReference.$Properties);
    $unknowns?: Uint8Array[];
    applicationId: string;
    static encode(message: ApplicationReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ApplicationReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ApplicationReference & ApplicationReference.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ApplicationReference & ApplicationReference.$Shape;
}

export namespace ApplicationReference {
    interface $Properties {
        applicationId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ApplicationReference.$Properties;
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
    driverContainers: number;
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
        driverContainers?: (number|null);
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
    scope: string;
    managerHost: string;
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
        scope?: (string|null);
        managerHost?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Admission.$Properties;
}

export interface IReconnection extends Reconnection.$Properties {
}

export class Reconnection {
    constructor(properties?: Reconnection.$Properties);
    $unknowns?: Uint8Array[];
    scope: string;
    static encode(message: Reconnection.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Reconnection.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Reconnection & Reconnection.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Reconnection & Reconnection.$Shape;
}

export namespace Reconnection {
    interface $Properties {
        scope?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Reconnection.$Properties;
}

export interface IHoldings extends Holdings.$Properties {
}

export class Holdings {
    constructor(properties?: Holdings.$Properties);
    $unknowns?: Uint8Array[];
    requestIds: string[];
    static encode(message: Holdings.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Holdings.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Holdings & Holdings.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Holdings & Holdings.$Shape;
}

export namespace Holdings {
    interface $Properties {
        requestIds?: (string[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Holdings.$Properties;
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

export interface IRequestReference extends RequestReference.$Properties {
}

export class RequestReference {
    constructor(properties?: RequestReference.$Properties);
    $unknowns?: Uint8Array[];
    requestId: string;
    static encode(message: RequestReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: RequestReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): RequestReference & RequestReference.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): RequestReference & RequestReference.$Shape;
}

export namespace RequestReference {
    interface $Properties {
        requestId?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = RequestReference.$Properties;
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
    isChild: boolean;
    former?: (Membership.$Properties|null);
    containers: Container.$Properties[];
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
        isChild?: (boolean|null);
        former?: (Membership.$Properties|null);
        containers?: (Container.$Properties[]|null);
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
    clusterId: number;
    static encode(message: Membership.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Membership.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Membership & Membership.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Membership & Membership.$Shape;
}

export namespace Membership {
    interface $Properties {
        nodeId?: (string|null);
        leaseMs?: (number|null);
        clusterId?: (number|null);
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

export interface IContainer extends Container.$Properties {
}

export class Container {
    constructor(properties?: Container.$Properties);
    $unknowns?: Uint8Array[];
    id: string;
    applicationId: string;
    requestId: string;
    role: string;
    resource: { [k: string]: number };
    startedAt: number;
    gang: string;
    pid: number;
    static encode(message: Container.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Container.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Container & Container.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Container & Container.$Shape;
}

export namespace Container {
    interface $Properties {
        id?: (string|null);
        applicationId?: (string|null);
        requestId?: (string|null);
        role?: (string|null);
        resource?: ({ [k: string]: number }|null);
        startedAt?: (number|null);
        gang?: (string|null);
        pid?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Container.$Properties;
}

export interface ILaunch extends Launch.$Properties {
}

export class Launch {
    constructor(properties?: Launch.$Properties);
    $unknowns?: Uint8Array[];
    container?: (Container.$Properties|null);
    env: { [k: string]: string };
    command: string[];
    directory: string;
    archive: Uint8Array;
    static encode(message: Launch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Launch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Launch & Launch.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Launch & Launch.$Shape;
}

export namespace Launch {
    interface $Properties {
        container?: (Container.$Properties|null);
        env?: ({ [k: string]: string }|null);
        command?: (string[]|null);
        directory?: (string|null);
        archive?: (Uint8Array|null);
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
    code?: (number|null);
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
        code?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Exit.$Properties;
}

export interface ILogRequest extends LogRequest.$Properties {
}

export class LogRequest {
    constructor(properties?: LogRequest.$Properties);
    $unknowns?: Uint8Array[];
    containerId: string;
    stdoutFrom: number;
    stderrFrom: number;
    static encode(message: LogRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: LogRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): LogRequest & LogRequest.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): LogRequest & LogRequest.$Shape;
}

export namespace LogRequest {
    interface $Properties {
        containerId?: (string|null);
        stdoutFrom?: (number|null);
        stderrFrom?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = LogRequest.$Properties;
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
    stdoutEnd: number;
    stderrEnd: number;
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
        stdoutEnd?: (number|null);
        stderrEnd?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Logs.$Properties;
}
