import * as $protobuf from "protobufjs";
import Long = require("long");

export interface IJoin extends Join.$Properties {
}

export class Join {
    constructor(properties?: Join.$Properties);
    $unknowns?: Uint8Array[];
    host: string;
    static encode(message: Join.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Join.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Join & Join.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Join & Join.$Shape;
}

export namespace Join {
    interface $Properties {
        host?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Join.$Properties;
}

export interface IHeartbeat extends Heartbeat.$Properties {
}

export class Heartbeat {
    constructor(properties?: Heartbeat.$Properties);
    $unknowns?: Uint8Array[];
    wasFree: boolean;
    static encode(message: Heartbeat.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Heartbeat.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Heartbeat & Heartbeat.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Heartbeat & Heartbeat.$Shape;
}

export namespace Heartbeat {
    interface $Properties {
        wasFree?: (boolean|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Heartbeat.$Properties;
}

export interface IPulse extends Pulse.$Properties {
}

export class Pulse {
    constructor(properties?: Pulse.$Properties);
    $unknowns?: Uint8Array[];
    static encode(message: Pulse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Pulse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Pulse & Pulse.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Pulse & Pulse.$Shape;
}

export namespace Pulse {
    interface $Properties {
        $unknowns?: Uint8Array[];
    }
    type $Shape = Pulse.$Properties;
}

export interface IOutput extends Output.$Properties {
}

export class Output {
    constructor(properties?: Output.$Properties);
    $unknowns?: Uint8Array[];
    stderr: boolean;
    data: Uint8Array;
    static encode(message: Output.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Output.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Output & Output.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Output & Output.$Shape;
}

export namespace Output {
    interface $Properties {
        stderr?: (boolean|null);
        data?: (Uint8Array|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Output.$Properties;
}

export interface IInvocation extends Invocation.$Properties {
}

export class Invocation {
    constructor(properties?: Invocation.$Properties);
    $unknowns?: Uint8Array[];
    service: string;
    url: string;
    operation: string;
    input: Uint8Array;
    regional: string;
    static encode(message: Invocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Invocation.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Invocation & Invocation.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Invocation & Invocation.$Shape;
}

export namespace Invocation {
    interface $Properties {
        service?: (string|null);
        url?: (string|null);
        operation?: (string|null);
        input?: (Uint8Array|null);
        regional?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Invocation.$Properties;
}

export interface IResult extends Result.$Properties {
}

export class Result {
    constructor(properties?: Result.$Properties);
    $unknowns?: Uint8Array[];
    value: Uint8Array;
    static encode(message: Result.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Result.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Result & Result.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Result & Result.$Shape;
}

export namespace Result {
    interface $Properties {
        value?: (Uint8Array|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Result.$Properties;
}

export interface IPackageBundle extends PackageBundle.$Properties {
}

export class PackageBundle {
    constructor(properties?: PackageBundle.$Properties);
    $unknowns?: Uint8Array[];
    id: string;
    bytes: Uint8Array;
    static encode(message: PackageBundle.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: PackageBundle.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): PackageBundle & PackageBundle.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): PackageBundle & PackageBundle.$Shape;
}

export namespace PackageBundle {
    interface $Properties {
        id?: (string|null);
        bytes?: (Uint8Array|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = PackageBundle.$Properties;
}

export interface IPeerLost extends PeerLost.$Properties {
}

export class PeerLost {
    constructor(properties?: PeerLost.$Properties);
    $unknowns?: Uint8Array[];
    id: string;
    static encode(message: PeerLost.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: PeerLost.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): PeerLost & PeerLost.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): PeerLost & PeerLost.$Shape;
}

export namespace PeerLost {
    interface $Properties {
        id?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = PeerLost.$Properties;
}

export interface IReadRequest extends ReadRequest.$Properties {
}

export class ReadRequest {
    constructor(properties?: ReadRequest.$Properties);
    $unknowns?: Uint8Array[];
    ranges: ReadRequest.Range.$Properties[];
    static encode(message: ReadRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ReadRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ReadRequest & ReadRequest.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ReadRequest & ReadRequest.$Shape;
}

export namespace ReadRequest {
    interface $Properties {
        ranges?: (ReadRequest.Range.$Properties[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ReadRequest.$Properties;

    interface IRange extends ReadRequest.Range.$Properties {
    }

    class Range {
        constructor(properties?: ReadRequest.Range.$Properties);
        $unknowns?: Uint8Array[];
        file: string;
        start: number;
        length: number;
        static encode(message: ReadRequest.Range.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static encodeDelimited(message: ReadRequest.Range.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ReadRequest.Range & ReadRequest.Range.$Shape;
        static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ReadRequest.Range & ReadRequest.Range.$Shape;
    }

    namespace Range {
        interface $Properties {
            file?: (string|null);
            start?: (number|null);
            length?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = ReadRequest.Range.$Properties;
    }
}

export interface IReadReply extends ReadReply.$Properties {
}

export class ReadReply {
    constructor(properties?: ReadReply.$Properties);
    $unknowns?: Uint8Array[];
    contents: Uint8Array[];
    static encode(message: ReadReply.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: ReadReply.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): ReadReply & ReadReply.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): ReadReply & ReadReply.$Shape;
}

export namespace ReadReply {
    interface $Properties {
        contents?: (Uint8Array[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = ReadReply.$Properties;
}
