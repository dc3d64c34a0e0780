import * as $protobuf from "protobufjs";
import Long = require("long");

export interface IEndpoint extends Endpoint.$Properties {
}

export class Endpoint {
    constructor(properties?: Endpoint.$Properties);
    $unknowns?: Uint8Array[];
    host: string;
    port: number;
    static encode(message: Endpoint.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Endpoint.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Endpoint & Endpoint.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Endpoint & Endpoint.$Shape;
}

export namespace Endpoint {
    interface $Properties {
        host?: (string|null);
        port?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Endpoint.$Properties;
}

export interface IArrival extends Arrival.$Properties {
}

export class Arrival {
    constructor(properties?: Arrival.$Properties);
    $unknowns?: Uint8Array[];
    rank: number;
    size: number;
    elastic: boolean;
    endpoint?: (Endpoint.$Properties|null);
    static encode(message: Arrival.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Arrival.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Arrival & Arrival.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Arrival & Arrival.$Shape;
}

export namespace Arrival {
    interface $Properties {
        rank?: (number|null);
        size?: (number|null);
        elastic?: (boolean|null);
        endpoint?: (Endpoint.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Arrival.$Properties;
}

export interface IDirectory extends Directory.$Properties {
}

export class Directory {
    constructor(properties?: Directory.$Properties);
    $unknowns?: Uint8Array[];
    endpoints: Endpoint.$Properties[];
    refusal?: (Directory.Refusal.$Properties|null);
    static encode(message: Directory.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Directory.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Directory & Directory.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Directory & Directory.$Shape;
}

export namespace Directory {
    interface $Properties {
        endpoints?: (Endpoint.$Properties[]|null);
        refusal?: (Directory.Refusal.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Directory.$Properties;

    interface IRefusal extends Directory.Refusal.$Properties {
    }

    class Refusal {
        constructor(properties?: Directory.Refusal.$Properties);
        $unknowns?: Uint8Array[];
        code: string;
        message: string;
        members: number[];
        static encode(message: Directory.Refusal.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static encodeDelimited(message: Directory.Refusal.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Directory.Refusal & Directory.Refusal.$Shape;
        static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Directory.Refusal & Directory.Refusal.$Shape;
    }

    namespace Refusal {
        interface $Properties {
            code?: (string|null);
            message?: (string|null);
            members?: (number[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = Directory.Refusal.$Properties;
    }
}
