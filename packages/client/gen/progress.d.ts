import * as $protobuf from "protobufjs";
import Long = require("long");

export interface IProgress extends Progress.$Properties {
}

export class Progress {
    constructor(properties?: Progress.$Properties);
    $unknowns?: Uint8Array[];
    fraction: number;
    error: string;
    work: Uint8Array;
    static encode(message: Progress.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Progress.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Progress & Progress.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Progress & Progress.$Shape;
}

export namespace Progress {
    interface $Properties {
        fraction?: (number|null);
        error?: (string|null);
        work?: (Uint8Array|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Progress.$Properties;
}

export interface IWork extends Work.$Properties {
}

export class Work {
    constructor(properties?: Work.$Properties);
    $unknowns?: Uint8Array[];
    at: number;
    totals?: (WorkTotals.$Properties|null);
    stages: WorkStage.$Properties[];
    executors: WorkExecutor.$Properties[];
    spans: WorkSpan.$Properties[];
    failures: WorkFailure.$Properties[];
    static encode(message: Work.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: Work.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): Work & Work.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): Work & Work.$Shape;
}

export namespace Work {
    interface $Properties {
        at?: (number|null);
        totals?: (WorkTotals.$Properties|null);
        stages?: (WorkStage.$Properties[]|null);
        executors?: (WorkExecutor.$Properties[]|null);
        spans?: (WorkSpan.$Properties[]|null);
        failures?: (WorkFailure.$Properties[]|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = Work.$Properties;
}

export interface IWorkTotals extends WorkTotals.$Properties {
}

export class WorkTotals {
    constructor(properties?: WorkTotals.$Properties);
    $unknowns?: Uint8Array[];
    tasks: number;
    finishedTasks: number;
    failedAttempts: number;
    taskMs: number;
    shuffledRecords: number;
    shuffledBytes: number;
    spilledBytes: number;
    cachedBytes: number;
    cacheHits: number;
    cacheMisses: number;
    static encode(message: WorkTotals.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: WorkTotals.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): WorkTotals & WorkTotals.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): WorkTotals & WorkTotals.$Shape;
}

export namespace WorkTotals {
    interface $Properties {
        tasks?: (number|null);
        finishedTasks?: (number|null);
        failedAttempts?: (number|null);
        taskMs?: (number|null);
        shuffledRecords?: (number|null);
        shuffledBytes?: (number|null);
        spilledBytes?: (number|null);
        cachedBytes?: (number|null);
        cacheHits?: (number|null);
        cacheMisses?: (number|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = WorkTotals.$Properties;
}

export interface IWorkStage extends WorkStage.$Properties {
}

export class WorkStage {
    constructor(properties?: WorkStage.$Properties);
    $unknowns?: Uint8Array[];
    id: number;
    name: string;
    parents: number[];
    state: string;
    startedAt: number;
    endedAt: number;
    runningTasks: number;
    medianTaskMs: number;
    slowestTaskMs: number;
    totals?: (WorkTotals.$Properties|null);
    static encode(message: WorkStage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: WorkStage.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): WorkStage & WorkStage.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): WorkStage & WorkStage.$Shape;
}

export namespace WorkStage {
    interface $Properties {
        id?: (number|null);
        name?: (string|null);
        parents?: (number[]|null);
        state?: (string|null);
        startedAt?: (number|null);
        endedAt?: (number|null);
        runningTasks?: (number|null);
        medianTaskMs?: (number|null);
        slowestTaskMs?: (number|null);
        totals?: (WorkTotals.$Properties|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = WorkStage.$Properties;
}

export interface IWorkExecutor extends WorkExecutor.$Properties {
}

export class WorkExecutor {
    constructor(properties?: WorkExecutor.$Properties);
    $unknowns?: Uint8Array[];
    id: string;
    host: string;
    static encode(message: WorkExecutor.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: WorkExecutor.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): WorkExecutor & WorkExecutor.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): WorkExecutor & WorkExecutor.$Shape;
}

export namespace WorkExecutor {
    interface $Properties {
        id?: (string|null);
        host?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = WorkExecutor.$Properties;
}

export interface IWorkSpan extends WorkSpan.$Properties {
}

export class WorkSpan {
    constructor(properties?: WorkSpan.$Properties);
    $unknowns?: Uint8Array[];
    stage: number;
    executor: string;
    partition: number;
    tasks: number;
    start: number;
    end: number;
    state: string;
    straggler: boolean;
    copy: boolean;
    input: string;
    static encode(message: WorkSpan.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: WorkSpan.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): WorkSpan & WorkSpan.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): WorkSpan & WorkSpan.$Shape;
}

export namespace WorkSpan {
    interface $Properties {
        stage?: (number|null);
        executor?: (string|null);
        partition?: (number|null);
        tasks?: (number|null);
        start?: (number|null);
        end?: (number|null);
        state?: (string|null);
        straggler?: (boolean|null);
        copy?: (boolean|null);
        input?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = WorkSpan.$Properties;
}

export interface IWorkFailure extends WorkFailure.$Properties {
}

export class WorkFailure {
    constructor(properties?: WorkFailure.$Properties);
    $unknowns?: Uint8Array[];
    at: number;
    stage: number;
    partition: number;
    executor: string;
    times: number;
    message: string;
    location: string;
    sourceLine: string;
    input: string;
    stack: string;
    static encode(message: WorkFailure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static encodeDelimited(message: WorkFailure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
    static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): WorkFailure & WorkFailure.$Shape;
    static decodeDelimited(reader: ($protobuf.Reader|Uint8Array)): WorkFailure & WorkFailure.$Shape;
}

export namespace WorkFailure {
    interface $Properties {
        at?: (number|null);
        stage?: (number|null);
        partition?: (number|null);
        executor?: (string|null);
        times?: (number|null);
        message?: (string|null);
        location?: (string|null);
        sourceLine?: (string|null);
        input?: (string|null);
        stack?: (string|null);
        $unknowns?: Uint8Array[];
    }
    type $Shape = WorkFailure.$Properties;
}
