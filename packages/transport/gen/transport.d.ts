import * as $protobuf from "protobufjs";
import Long = require("long");

export interface IHeader extends Header.$Properties {
}

export class Header {
    constructor(properties?: Header.$Properties);
    $unknowns?: Uint8Array[];
    kind: Header.Kind;
    call: number;
    method: string;
    static encode(message: Header.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Header.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Header & Header.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Header & Header.$Shape;
}

export namespace Header {
    interface $Properties {
        kind?: (Header.Kind|null);
        call?: (number|null);
        method?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Header.$Properties;

    enum Kind {
        NOTICE = 0,
        CALL = 1,
        CANCEL = 2,
        PART = 3,
        CREDIT = 4,
        REPLY = 5,
        FAILURE = 6
    }
}

export interface IFailure extends Failure.$Properties {
}

export class Failure {
    constructor(properties?: Failure.$Properties);
    $unknowns?: Uint8Array[];
    code: string;
    message: string;
    static encode(message: Failure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Failure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Failure & Failure.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Failure & Failure.$Shape;
}

export namespace Failure {
    interface $Properties {
        code?: (string|null);
        message?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Failure.$Properties;
}

export interface IEmpty extends Empty.$Properties {
}

export class Empty {
    constructor(properties?: Empty.$Properties);
    $unknowns?: Uint8Array[];
    static encode(message: Empty.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Empty.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Empty & Empty.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Empty & Empty.$Shape;
}

export namespace Empty {
    interface $Properties {
        $unknowns?: Uint8Array[];
    }
    type $Shape = Empty.$Properties;
}
