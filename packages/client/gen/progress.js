/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["heddle-progress"] || ($protobuf.roots["heddle-progress"] = {});

export const Progress = $root.Progress = (() => {

    /**
     * Properties of a Progress.
     * @typedef {Object} Progress.$Properties
     * @property {number|null} [fraction] Progress fraction
     * @property {string|null} [error] Progress error
     * @property {Uint8Array|null} [work] Progress work
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Progress.
     * @exports IProgress
     * @interface IProgress
     * @augments Progress.$Properties
     * @deprecated Use Progress.$Properties instead.
     */

    /**
     * Shape of a Progress.
     * @typedef {Progress.$Properties} Progress.$Shape
     */

    /**
     * Constructs a new Progress.
     * @exports Progress
     * @classdesc Represents a Progress.
     * @constructor
     * @param {Progress.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Progress = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Progress fraction.
     * @member {number} fraction
     * @memberof Progress
     * @instance
     */
    Progress.prototype.fraction = 0;

    /**
     * Progress error.
     * @member {string} error
     * @memberof Progress
     * @instance
     */
    Progress.prototype.error = "";

    /**
     * Progress work.
     * @member {Uint8Array} work
     * @memberof Progress
     * @instance
     */
    Progress.prototype.work = $util.newBuffer([]);

    /**
     * Encodes the specified Progress message. Does not implicitly {@link Progress.verify|verify} messages.
     * @function encode
     * @memberof Progress
     * @static
     * @param {Progress.$Properties} message Progress message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Progress.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.fraction != null && $Object.hasOwnProperty.call(message, "fraction") && !$Object.is(message.fraction, 0))
            writer.uint32(/* id 1, wireType 1 =*/9).double(message.fraction);
        if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.error);
        if (message.work != null && $Object.hasOwnProperty.call(message, "work") && message.work.length)
            writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.work);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Progress message, length delimited. Does not implicitly {@link Progress.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Progress
     * @static
     * @param {Progress.$Properties} message Progress message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Progress.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Progress message from the specified reader or buffer.
     * @function decode
     * @memberof Progress
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Progress & Progress.$Shape} Progress
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Progress.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Progress();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.fraction = value;
                    else
                        delete message.fraction;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.error = value;
                    else
                        delete message.error;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.bytes()).length)
                        message.work = value;
                    else
                        delete message.work;
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a Progress message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Progress
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Progress & Progress.$Shape} Progress
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Progress.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Progress;
})();

export const Work = $root.Work = (() => {

    /**
     * Properties of a Work.
     * @typedef {Object} Work.$Properties
     * @property {number|null} [at] Work at
     * @property {WorkTotals.$Properties|null} [totals] Work totals
     * @property {Array.<WorkStage.$Properties>|null} [stages] Work stages
     * @property {Array.<WorkExecutor.$Properties>|null} [executors] Work executors
     * @property {Array.<WorkSpan.$Properties>|null} [spans] Work spans
     * @property {Array.<WorkFailure.$Properties>|null} [failures] Work failures
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Work.
     * @exports IWork
     * @interface IWork
     * @augments Work.$Properties
     * @deprecated Use Work.$Properties instead.
     */

    /**
     * Shape of a Work.
     * @typedef {Work.$Properties} Work.$Shape
     */

    /**
     * Constructs a new Work.
     * @exports Work
     * @classdesc Represents a Work.
     * @constructor
     * @param {Work.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Work = function (properties) {
        this.stages = [];
        this.executors = [];
        this.spans = [];
        this.failures = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Work at.
     * @member {number} at
     * @memberof Work
     * @instance
     */
    Work.prototype.at = 0;

    /**
     * Work totals.
     * @member {WorkTotals.$Properties|null|undefined} totals
     * @memberof Work
     * @instance
     */
    Work.prototype.totals = null;

    /**
     * Work stages.
     * @member {Array.<WorkStage.$Properties>} stages
     * @memberof Work
     * @instance
     */
    Work.prototype.stages = $util.emptyArray;

    /**
     * Work executors.
     * @member {Array.<WorkExecutor.$Properties>} executors
     * @memberof Work
     * @instance
     */
    Work.prototype.executors = $util.emptyArray;

    /**
     * Work spans.
     * @member {Array.<WorkSpan.$Properties>} spans
     * @memberof Work
     * @instance
     */
    Work.prototype.spans = $util.emptyArray;

    /**
     * Work failures.
     * @member {Array.<WorkFailure.$Properties>} failures
     * @memberof Work
     * @instance
     */
    Work.prototype.failures = $util.emptyArray;

    /**
     * Encodes the specified Work message. Does not implicitly {@link Work.verify|verify} messages.
     * @function encode
     * @memberof Work
     * @static
     * @param {Work.$Properties} message Work message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Work.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.at != null && $Object.hasOwnProperty.call(message, "at") && !$Object.is(message.at, 0))
            writer.uint32(/* id 1, wireType 1 =*/9).double(message.at);
        if (message.totals != null && $Object.hasOwnProperty.call(message, "totals"))
            $root.WorkTotals.encode(message.totals, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
        if (message.stages != null && message.stages.length)
            for (let i = 0; i < message.stages.length; ++i)
                $root.WorkStage.encode(message.stages[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
        if (message.executors != null && message.executors.length)
            for (let i = 0; i < message.executors.length; ++i)
                $root.WorkExecutor.encode(message.executors[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
        if (message.spans != null && message.spans.length)
            for (let i = 0; i < message.spans.length; ++i)
                $root.WorkSpan.encode(message.spans[i], writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
        if (message.failures != null && message.failures.length)
            for (let i = 0; i < message.failures.length; ++i)
                $root.WorkFailure.encode(message.failures[i], writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Work message, length delimited. Does not implicitly {@link Work.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Work
     * @static
     * @param {Work.$Properties} message Work message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Work.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Work message from the specified reader or buffer.
     * @function decode
     * @memberof Work
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Work & Work.$Shape} Work
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Work.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Work();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.at = value;
                    else
                        delete message.at;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    message.totals = $root.WorkTotals.decode(reader, reader.size(), $undefined, _depth + 1, message.totals);
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if (!(message.stages && message.stages.length))
                        message.stages = [];
                    message.stages.push($root.WorkStage.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if (!(message.executors && message.executors.length))
                        message.executors = [];
                    message.executors.push($root.WorkExecutor.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    if (!(message.spans && message.spans.length))
                        message.spans = [];
                    message.spans.push($root.WorkSpan.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    if (!(message.failures && message.failures.length))
                        message.failures = [];
                    message.failures.push($root.WorkFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a Work message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Work
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Work & Work.$Shape} Work
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Work.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Work;
})();

export const WorkTotals = $root.WorkTotals = (() => {

    /**
     * Properties of a WorkTotals.
     * @typedef {Object} WorkTotals.$Properties
     * @property {number|null} [tasks] WorkTotals tasks
     * @property {number|null} [finishedTasks] WorkTotals finishedTasks
     * @property {number|null} [failedAttempts] WorkTotals failedAttempts
     * @property {number|null} [taskMs] WorkTotals taskMs
     * @property {number|null} [shuffledRecords] WorkTotals shuffledRecords
     * @property {number|null} [shuffledBytes] WorkTotals shuffledBytes
     * @property {number|null} [spilledBytes] WorkTotals spilledBytes
     * @property {number|null} [cachedBytes] WorkTotals cachedBytes
     * @property {number|null} [cacheHits] WorkTotals cacheHits
     * @property {number|null} [cacheMisses] WorkTotals cacheMisses
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a WorkTotals.
     * @exports IWorkTotals
     * @interface IWorkTotals
     * @augments WorkTotals.$Properties
     * @deprecated Use WorkTotals.$Properties instead.
     */

    /**
     * Shape of a WorkTotals.
     * @typedef {WorkTotals.$Properties} WorkTotals.$Shape
     */

    /**
     * Constructs a new WorkTotals.
     * @exports WorkTotals
     * @classdesc Represents a WorkTotals.
     * @constructor
     * @param {WorkTotals.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const WorkTotals = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * WorkTotals tasks.
     * @member {number} tasks
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.tasks = 0;

    /**
     * WorkTotals finishedTasks.
     * @member {number} finishedTasks
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.finishedTasks = 0;

    /**
     * WorkTotals failedAttempts.
     * @member {number} failedAttempts
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.failedAttempts = 0;

    /**
     * WorkTotals taskMs.
     * @member {number} taskMs
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.taskMs = 0;

    /**
     * WorkTotals shuffledRecords.
     * @member {number} shuffledRecords
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.shuffledRecords = 0;

    /**
     * WorkTotals shuffledBytes.
     * @member {number} shuffledBytes
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.shuffledBytes = 0;

    /**
     * WorkTotals spilledBytes.
     * @member {number} spilledBytes
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.spilledBytes = 0;

    /**
     * WorkTotals cachedBytes.
     * @member {number} cachedBytes
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.cachedBytes = 0;

    /**
     * WorkTotals cacheHits.
     * @member {number} cacheHits
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.cacheHits = 0;

    /**
     * WorkTotals cacheMisses.
     * @member {number} cacheMisses
     * @memberof WorkTotals
     * @instance
     */
    WorkTotals.prototype.cacheMisses = 0;

    /**
     * Encodes the specified WorkTotals message. Does not implicitly {@link WorkTotals.verify|verify} messages.
     * @function encode
     * @memberof WorkTotals
     * @static
     * @param {WorkTotals.$Properties} message WorkTotals message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkTotals.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.tasks != null && $Object.hasOwnProperty.call(message, "tasks") && !$Object.is(message.tasks, 0))
            writer.uint32(/* id 1, wireType 1 =*/9).double(message.tasks);
        if (message.finishedTasks != null && $Object.hasOwnProperty.call(message, "finishedTasks") && !$Object.is(message.finishedTasks, 0))
            writer.uint32(/* id 2, wireType 1 =*/17).double(message.finishedTasks);
        if (message.failedAttempts != null && $Object.hasOwnProperty.call(message, "failedAttempts") && !$Object.is(message.failedAttempts, 0))
            writer.uint32(/* id 3, wireType 1 =*/25).double(message.failedAttempts);
        if (message.taskMs != null && $Object.hasOwnProperty.call(message, "taskMs") && !$Object.is(message.taskMs, 0))
            writer.uint32(/* id 4, wireType 1 =*/33).double(message.taskMs);
        if (message.shuffledRecords != null && $Object.hasOwnProperty.call(message, "shuffledRecords") && !$Object.is(message.shuffledRecords, 0))
            writer.uint32(/* id 5, wireType 1 =*/41).double(message.shuffledRecords);
        if (message.shuffledBytes != null && $Object.hasOwnProperty.call(message, "shuffledBytes") && !$Object.is(message.shuffledBytes, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.shuffledBytes);
        if (message.spilledBytes != null && $Object.hasOwnProperty.call(message, "spilledBytes") && !$Object.is(message.spilledBytes, 0))
            writer.uint32(/* id 7, wireType 1 =*/57).double(message.spilledBytes);
        if (message.cachedBytes != null && $Object.hasOwnProperty.call(message, "cachedBytes") && !$Object.is(message.cachedBytes, 0))
            writer.uint32(/* id 8, wireType 1 =*/65).double(message.cachedBytes);
        if (message.cacheHits != null && $Object.hasOwnProperty.call(message, "cacheHits") && !$Object.is(message.cacheHits, 0))
            writer.uint32(/* id 9, wireType 1 =*/73).double(message.cacheHits);
        if (message.cacheMisses != null && $Object.hasOwnProperty.call(message, "cacheMisses") && !$Object.is(message.cacheMisses, 0))
            writer.uint32(/* id 10, wireType 1 =*/81).double(message.cacheMisses);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified WorkTotals message, length delimited. Does not implicitly {@link WorkTotals.verify|verify} messages.
     * @function encodeDelimited
     * @memberof WorkTotals
     * @static
     * @param {WorkTotals.$Properties} message WorkTotals message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkTotals.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a WorkTotals message from the specified reader or buffer.
     * @function decode
     * @memberof WorkTotals
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {WorkTotals & WorkTotals.$Shape} WorkTotals
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkTotals.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.WorkTotals();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.tasks = value;
                    else
                        delete message.tasks;
                    continue;
                }
            case 2: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.finishedTasks = value;
                    else
                        delete message.finishedTasks;
                    continue;
                }
            case 3: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.failedAttempts = value;
                    else
                        delete message.failedAttempts;
                    continue;
                }
            case 4: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.taskMs = value;
                    else
                        delete message.taskMs;
                    continue;
                }
            case 5: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.shuffledRecords = value;
                    else
                        delete message.shuffledRecords;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.shuffledBytes = value;
                    else
                        delete message.shuffledBytes;
                    continue;
                }
            case 7: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.spilledBytes = value;
                    else
                        delete message.spilledBytes;
                    continue;
                }
            case 8: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.cachedBytes = value;
                    else
                        delete message.cachedBytes;
                    continue;
                }
            case 9: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.cacheHits = value;
                    else
                        delete message.cacheHits;
                    continue;
                }
            case 10: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.cacheMisses = value;
                    else
                        delete message.cacheMisses;
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a WorkTotals message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof WorkTotals
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {WorkTotals & WorkTotals.$Shape} WorkTotals
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkTotals.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return WorkTotals;
})();

export const WorkStage = $root.WorkStage = (() => {

    /**
     * Properties of a WorkStage.
     * @typedef {Object} WorkStage.$Properties
     * @property {number|null} [id] WorkStage id
     * @property {string|null} [name] WorkStage name
     * @property {Array.<number>|null} [parents] WorkStage parents
     * @property {string|null} [state] WorkStage state
     * @property {number|null} [startedAt] WorkStage startedAt
     * @property {number|null} [endedAt] WorkStage endedAt
     * @property {number|null} [runningTasks] WorkStage runningTasks
     * @property {number|null} [medianTaskMs] WorkStage medianTaskMs
     * @property {number|null} [slowestTaskMs] WorkStage slowestTaskMs
     * @property {WorkTotals.$Properties|null} [totals] WorkStage totals
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a WorkStage.
     * @exports IWorkStage
     * @interface IWorkStage
     * @augments WorkStage.$Properties
     * @deprecated Use WorkStage.$Properties instead.
     */

    /**
     * Shape of a WorkStage.
     * @typedef {WorkStage.$Properties} WorkStage.$Shape
     */

    /**
     * Constructs a new WorkStage.
     * @exports WorkStage
     * @classdesc Represents a WorkStage.
     * @constructor
     * @param {WorkStage.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const WorkStage = function (properties) {
        this.parents = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * WorkStage id.
     * @member {number} id
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.id = 0;

    /**
     * WorkStage name.
     * @member {string} name
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.name = "";

    /**
     * WorkStage parents.
     * @member {Array.<number>} parents
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.parents = $util.emptyArray;

    /**
     * WorkStage state.
     * @member {string} state
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.state = "";

    /**
     * WorkStage startedAt.
     * @member {number} startedAt
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.startedAt = 0;

    /**
     * WorkStage endedAt.
     * @member {number} endedAt
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.endedAt = 0;

    /**
     * WorkStage runningTasks.
     * @member {number} runningTasks
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.runningTasks = 0;

    /**
     * WorkStage medianTaskMs.
     * @member {number} medianTaskMs
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.medianTaskMs = 0;

    /**
     * WorkStage slowestTaskMs.
     * @member {number} slowestTaskMs
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.slowestTaskMs = 0;

    /**
     * WorkStage totals.
     * @member {WorkTotals.$Properties|null|undefined} totals
     * @memberof WorkStage
     * @instance
     */
    WorkStage.prototype.totals = null;

    /**
     * Encodes the specified WorkStage message. Does not implicitly {@link WorkStage.verify|verify} messages.
     * @function encode
     * @memberof WorkStage
     * @static
     * @param {WorkStage.$Properties} message WorkStage message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkStage.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== 0)
            writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.id);
        if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
        if (message.parents != null && message.parents.length)
            writer.uint32(/* id 3, wireType 2 =*/26).uint32s(message.parents);
        if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.state);
        if (message.startedAt != null && $Object.hasOwnProperty.call(message, "startedAt") && !$Object.is(message.startedAt, 0))
            writer.uint32(/* id 5, wireType 1 =*/41).double(message.startedAt);
        if (message.endedAt != null && $Object.hasOwnProperty.call(message, "endedAt") && !$Object.is(message.endedAt, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.endedAt);
        if (message.runningTasks != null && $Object.hasOwnProperty.call(message, "runningTasks") && message.runningTasks !== 0)
            writer.uint32(/* id 7, wireType 0 =*/56).uint32(message.runningTasks);
        if (message.medianTaskMs != null && $Object.hasOwnProperty.call(message, "medianTaskMs") && !$Object.is(message.medianTaskMs, 0))
            writer.uint32(/* id 8, wireType 1 =*/65).double(message.medianTaskMs);
        if (message.slowestTaskMs != null && $Object.hasOwnProperty.call(message, "slowestTaskMs") && !$Object.is(message.slowestTaskMs, 0))
            writer.uint32(/* id 9, wireType 1 =*/73).double(message.slowestTaskMs);
        if (message.totals != null && $Object.hasOwnProperty.call(message, "totals"))
            $root.WorkTotals.encode(message.totals, writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified WorkStage message, length delimited. Does not implicitly {@link WorkStage.verify|verify} messages.
     * @function encodeDelimited
     * @memberof WorkStage
     * @static
     * @param {WorkStage.$Properties} message WorkStage message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkStage.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a WorkStage message from the specified reader or buffer.
     * @function decode
     * @memberof WorkStage
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {WorkStage & WorkStage.$Shape} WorkStage
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkStage.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.WorkStage();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.id = value;
                    else
                        delete message.id;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.name = value;
                    else
                        delete message.name;
                    continue;
                }
            case 3: {
                    if (wireType === 2) {
                        if (!(message.parents && message.parents.length))
                            message.parents = [];
                        reader.uint32s(message.parents);
                        continue;
                    }
                    if (wireType !== 0)
                        break;
                    if (!(message.parents && message.parents.length))
                        message.parents = [];
                    message.parents.push(reader.uint32());
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.state = value;
                    else
                        delete message.state;
                    continue;
                }
            case 5: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.startedAt = value;
                    else
                        delete message.startedAt;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.endedAt = value;
                    else
                        delete message.endedAt;
                    continue;
                }
            case 7: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.runningTasks = value;
                    else
                        delete message.runningTasks;
                    continue;
                }
            case 8: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.medianTaskMs = value;
                    else
                        delete message.medianTaskMs;
                    continue;
                }
            case 9: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.slowestTaskMs = value;
                    else
                        delete message.slowestTaskMs;
                    continue;
                }
            case 10: {
                    if (wireType !== 2)
                        break;
                    message.totals = $root.WorkTotals.decode(reader, reader.size(), $undefined, _depth + 1, message.totals);
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a WorkStage message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof WorkStage
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {WorkStage & WorkStage.$Shape} WorkStage
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkStage.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return WorkStage;
})();

export const WorkExecutor = $root.WorkExecutor = (() => {

    /**
     * Properties of a WorkExecutor.
     * @typedef {Object} WorkExecutor.$Properties
     * @property {string|null} [id] WorkExecutor id
     * @property {string|null} [host] WorkExecutor host
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a WorkExecutor.
     * @exports IWorkExecutor
     * @interface IWorkExecutor
     * @augments WorkExecutor.$Properties
     * @deprecated Use WorkExecutor.$Properties instead.
     */

    /**
     * Shape of a WorkExecutor.
     * @typedef {WorkExecutor.$Properties} WorkExecutor.$Shape
     */

    /**
     * Constructs a new WorkExecutor.
     * @exports WorkExecutor
     * @classdesc Represents a WorkExecutor.
     * @constructor
     * @param {WorkExecutor.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const WorkExecutor = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * WorkExecutor id.
     * @member {string} id
     * @memberof WorkExecutor
     * @instance
     */
    WorkExecutor.prototype.id = "";

    /**
     * WorkExecutor host.
     * @member {string} host
     * @memberof WorkExecutor
     * @instance
     */
    WorkExecutor.prototype.host = "";

    /**
     * Encodes the specified WorkExecutor message. Does not implicitly {@link WorkExecutor.verify|verify} messages.
     * @function encode
     * @memberof WorkExecutor
     * @static
     * @param {WorkExecutor.$Properties} message WorkExecutor message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkExecutor.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
        if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.host);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified WorkExecutor message, length delimited. Does not implicitly {@link WorkExecutor.verify|verify} messages.
     * @function encodeDelimited
     * @memberof WorkExecutor
     * @static
     * @param {WorkExecutor.$Properties} message WorkExecutor message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkExecutor.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a WorkExecutor message from the specified reader or buffer.
     * @function decode
     * @memberof WorkExecutor
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {WorkExecutor & WorkExecutor.$Shape} WorkExecutor
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkExecutor.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.WorkExecutor();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.id = value;
                    else
                        delete message.id;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.host = value;
                    else
                        delete message.host;
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a WorkExecutor message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof WorkExecutor
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {WorkExecutor & WorkExecutor.$Shape} WorkExecutor
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkExecutor.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return WorkExecutor;
})();

export const WorkSpan = $root.WorkSpan = (() => {

    /**
     * Properties of a WorkSpan.
     * @typedef {Object} WorkSpan.$Properties
     * @property {number|null} [stage] WorkSpan stage
     * @property {string|null} [executor] WorkSpan executor
     * @property {number|null} [partition] WorkSpan partition
     * @property {number|null} [tasks] WorkSpan tasks
     * @property {number|null} [start] WorkSpan start
     * @property {number|null} [end] WorkSpan end
     * @property {string|null} [state] WorkSpan state
     * @property {boolean|null} [straggler] WorkSpan straggler
     * @property {boolean|null} [copy] WorkSpan copy
     * @property {string|null} [input] WorkSpan input
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a WorkSpan.
     * @exports IWorkSpan
     * @interface IWorkSpan
     * @augments WorkSpan.$Properties
     * @deprecated Use WorkSpan.$Properties instead.
     */

    /**
     * Shape of a WorkSpan.
     * @typedef {WorkSpan.$Properties} WorkSpan.$Shape
     */

    /**
     * Constructs a new WorkSpan.
     * @exports WorkSpan
     * @classdesc Represents a WorkSpan.
     * @constructor
     * @param {WorkSpan.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const WorkSpan = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * WorkSpan stage.
     * @member {number} stage
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.stage = 0;

    /**
     * WorkSpan executor.
     * @member {string} executor
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.executor = "";

    /**
     * WorkSpan partition.
     * @member {number} partition
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.partition = 0;

    /**
     * WorkSpan tasks.
     * @member {number} tasks
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.tasks = 0;

    /**
     * WorkSpan start.
     * @member {number} start
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.start = 0;

    /**
     * WorkSpan end.
     * @member {number} end
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.end = 0;

    /**
     * WorkSpan state.
     * @member {string} state
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.state = "";

    /**
     * WorkSpan straggler.
     * @member {boolean} straggler
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.straggler = false;

    /**
     * WorkSpan copy.
     * @member {boolean} copy
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.copy = false;

    /**
     * WorkSpan input.
     * @member {string} input
     * @memberof WorkSpan
     * @instance
     */
    WorkSpan.prototype.input = "";

    /**
     * Encodes the specified WorkSpan message. Does not implicitly {@link WorkSpan.verify|verify} messages.
     * @function encode
     * @memberof WorkSpan
     * @static
     * @param {WorkSpan.$Properties} message WorkSpan message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkSpan.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.stage != null && $Object.hasOwnProperty.call(message, "stage") && message.stage !== 0)
            writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.stage);
        if (message.executor != null && $Object.hasOwnProperty.call(message, "executor") && message.executor !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.executor);
        if (message.partition != null && $Object.hasOwnProperty.call(message, "partition") && message.partition !== 0)
            writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.partition);
        if (message.tasks != null && $Object.hasOwnProperty.call(message, "tasks") && message.tasks !== 0)
            writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.tasks);
        if (message.start != null && $Object.hasOwnProperty.call(message, "start") && !$Object.is(message.start, 0))
            writer.uint32(/* id 5, wireType 1 =*/41).double(message.start);
        if (message.end != null && $Object.hasOwnProperty.call(message, "end") && !$Object.is(message.end, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.end);
        if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== "")
            writer.uint32(/* id 7, wireType 2 =*/58).string(message.state);
        if (message.straggler != null && $Object.hasOwnProperty.call(message, "straggler") && message.straggler !== false)
            writer.uint32(/* id 8, wireType 0 =*/64).bool(message.straggler);
        if (message.copy != null && $Object.hasOwnProperty.call(message, "copy") && message.copy !== false)
            writer.uint32(/* id 9, wireType 0 =*/72).bool(message.copy);
        if (message.input != null && $Object.hasOwnProperty.call(message, "input") && message.input !== "")
            writer.uint32(/* id 10, wireType 2 =*/82).string(message.input);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified WorkSpan message, length delimited. Does not implicitly {@link WorkSpan.verify|verify} messages.
     * @function encodeDelimited
     * @memberof WorkSpan
     * @static
     * @param {WorkSpan.$Properties} message WorkSpan message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkSpan.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a WorkSpan message from the specified reader or buffer.
     * @function decode
     * @memberof WorkSpan
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {WorkSpan & WorkSpan.$Shape} WorkSpan
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkSpan.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.WorkSpan();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.stage = value;
                    else
                        delete message.stage;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.executor = value;
                    else
                        delete message.executor;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.partition = value;
                    else
                        delete message.partition;
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.tasks = value;
                    else
                        delete message.tasks;
                    continue;
                }
            case 5: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.start = value;
                    else
                        delete message.start;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.end = value;
                    else
                        delete message.end;
                    continue;
                }
            case 7: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.state = value;
                    else
                        delete message.state;
                    continue;
                }
            case 8: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.bool())
                        message.straggler = value;
                    else
                        delete message.straggler;
                    continue;
                }
            case 9: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.bool())
                        message.copy = value;
                    else
                        delete message.copy;
                    continue;
                }
            case 10: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.input = value;
                    else
                        delete message.input;
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a WorkSpan message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof WorkSpan
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {WorkSpan & WorkSpan.$Shape} WorkSpan
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkSpan.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return WorkSpan;
})();

export const WorkFailure = $root.WorkFailure = (() => {

    /**
     * Properties of a WorkFailure.
     * @typedef {Object} WorkFailure.$Properties
     * @property {number|null} [at] WorkFailure at
     * @property {number|null} [stage] WorkFailure stage
     * @property {number|null} [partition] WorkFailure partition
     * @property {string|null} [executor] WorkFailure executor
     * @property {number|null} [times] WorkFailure times
     * @property {string|null} [message] WorkFailure message
     * @property {string|null} [location] WorkFailure location
     * @property {string|null} [sourceLine] WorkFailure sourceLine
     * @property {string|null} [input] WorkFailure input
     * @property {string|null} [stack] WorkFailure stack
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a WorkFailure.
     * @exports IWorkFailure
     * @interface IWorkFailure
     * @augments WorkFailure.$Properties
     * @deprecated Use WorkFailure.$Properties instead.
     */

    /**
     * Shape of a WorkFailure.
     * @typedef {WorkFailure.$Properties} WorkFailure.$Shape
     */

    /**
     * Constructs a new WorkFailure.
     * @exports WorkFailure
     * @classdesc Represents a WorkFailure.
     * @constructor
     * @param {WorkFailure.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const WorkFailure = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * WorkFailure at.
     * @member {number} at
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.at = 0;

    /**
     * WorkFailure stage.
     * @member {number} stage
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.stage = 0;

    /**
     * WorkFailure partition.
     * @member {number} partition
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.partition = 0;

    /**
     * WorkFailure executor.
     * @member {string} executor
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.executor = "";

    /**
     * WorkFailure times.
     * @member {number} times
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.times = 0;

    /**
     * WorkFailure message.
     * @member {string} message
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.message = "";

    /**
     * WorkFailure location.
     * @member {string} location
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.location = "";

    /**
     * WorkFailure sourceLine.
     * @member {string} sourceLine
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.sourceLine = "";

    /**
     * WorkFailure input.
     * @member {string} input
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.input = "";

    /**
     * WorkFailure stack.
     * @member {string} stack
     * @memberof WorkFailure
     * @instance
     */
    WorkFailure.prototype.stack = "";

    /**
     * Encodes the specified WorkFailure message. Does not implicitly {@link WorkFailure.verify|verify} messages.
     * @function encode
     * @memberof WorkFailure
     * @static
     * @param {WorkFailure.$Properties} message WorkFailure message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkFailure.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.at != null && $Object.hasOwnProperty.call(message, "at") && !$Object.is(message.at, 0))
            writer.uint32(/* id 1, wireType 1 =*/9).double(message.at);
        if (message.stage != null && $Object.hasOwnProperty.call(message, "stage") && message.stage !== 0)
            writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.stage);
        if (message.partition != null && $Object.hasOwnProperty.call(message, "partition") && message.partition !== 0)
            writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.partition);
        if (message.executor != null && $Object.hasOwnProperty.call(message, "executor") && message.executor !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.executor);
        if (message.times != null && $Object.hasOwnProperty.call(message, "times") && message.times !== 0)
            writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.times);
        if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
            writer.uint32(/* id 6, wireType 2 =*/50).string(message.message);
        if (message.location != null && $Object.hasOwnProperty.call(message, "location") && message.location !== "")
            writer.uint32(/* id 7, wireType 2 =*/58).string(message.location);
        if (message.sourceLine != null && $Object.hasOwnProperty.call(message, "sourceLine") && message.sourceLine !== "")
            writer.uint32(/* id 8, wireType 2 =*/66).string(message.sourceLine);
        if (message.input != null && $Object.hasOwnProperty.call(message, "input") && message.input !== "")
            writer.uint32(/* id 9, wireType 2 =*/74).string(message.input);
        if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
            writer.uint32(/* id 10, wireType 2 =*/82).string(message.stack);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified WorkFailure message, length delimited. Does not implicitly {@link WorkFailure.verify|verify} messages.
     * @function encodeDelimited
     * @memberof WorkFailure
     * @static
     * @param {WorkFailure.$Properties} message WorkFailure message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    WorkFailure.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a WorkFailure message from the specified reader or buffer.
     * @function decode
     * @memberof WorkFailure
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {WorkFailure & WorkFailure.$Shape} WorkFailure
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkFailure.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.WorkFailure();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            let wireType = tag & 7;
            switch (tag >>>= 3) {
            case 1: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.at = value;
                    else
                        delete message.at;
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.stage = value;
                    else
                        delete message.stage;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.partition = value;
                    else
                        delete message.partition;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.executor = value;
                    else
                        delete message.executor;
                    continue;
                }
            case 5: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.times = value;
                    else
                        delete message.times;
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.message = value;
                    else
                        delete message.message;
                    continue;
                }
            case 7: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.location = value;
                    else
                        delete message.location;
                    continue;
                }
            case 8: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.sourceLine = value;
                    else
                        delete message.sourceLine;
                    continue;
                }
            case 9: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.input = value;
                    else
                        delete message.input;
                    continue;
                }
            case 10: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.stack = value;
                    else
                        delete message.stack;
                    continue;
                }
            }
            reader.skipType(wireType, _depth, tag);
            if (!reader.discardUnknown) {
                $util.makeProp(message, "$unknowns", false);
                (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
            }
        }
        if (length !== $undefined) {
            if (reader.pos !== end)
                throw $RangeError("index out of range");
            reader.len = length;
        }
        if (_end !== $undefined)
            throw $Error("missing end group");
        return message;
    };

    /**
     * Decodes a WorkFailure message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof WorkFailure
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {WorkFailure & WorkFailure.$Shape} WorkFailure
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    WorkFailure.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return WorkFailure;
})();

export {
  $root as default
};
