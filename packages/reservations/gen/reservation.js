/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["heddle-reservation"] || ($protobuf.roots["heddle-reservation"] = {});

export const AllocationState = $root.AllocationState = (() => {

    /**
     * Properties of an AllocationState.
     * @typedef {Object} AllocationState.$Properties
     * @property {Definition.$Properties|null} [reservationDefinition] AllocationState reservationDefinition
     * @property {Array.<Allocation.$Properties>|null} [allocationRequests] AllocationState allocationRequests
     * @property {number|Long|null} [startTime] AllocationState startTime
     * @property {number|Long|null} [endTime] AllocationState endTime
     * @property {string|null} [user] AllocationState user
     * @property {boolean|null} [containsGangs] AllocationState containsGangs
     * @property {number|Long|null} [acceptanceTime] AllocationState acceptanceTime
     * @property {Id.$Properties|null} [reservationId] AllocationState reservationId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an AllocationState.
     * @exports IAllocationState
     * @interface IAllocationState
     * @augments AllocationState.$Properties
     * @deprecated Use AllocationState.$Properties instead.
     */

    /**
     * Shape of an AllocationState.
     * @typedef {AllocationState.$Properties} AllocationState.$Shape
     */

    /**
     * Constructs a new AllocationState.
     * @exports AllocationState
     * @classdesc Represents an AllocationState.
     * @constructor
     * @param {AllocationState.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const AllocationState = function (properties) {
        this.allocationRequests = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * AllocationState reservationDefinition.
     * @member {Definition.$Properties|null|undefined} reservationDefinition
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.reservationDefinition = null;

    /**
     * AllocationState allocationRequests.
     * @member {Array.<Allocation.$Properties>} allocationRequests
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.allocationRequests = $util.emptyArray;

    /**
     * AllocationState startTime.
     * @member {number|Long} startTime
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.startTime = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * AllocationState endTime.
     * @member {number|Long} endTime
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.endTime = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * AllocationState user.
     * @member {string} user
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.user = "";

    /**
     * AllocationState containsGangs.
     * @member {boolean} containsGangs
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.containsGangs = false;

    /**
     * AllocationState acceptanceTime.
     * @member {number|Long} acceptanceTime
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.acceptanceTime = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * AllocationState reservationId.
     * @member {Id.$Properties|null|undefined} reservationId
     * @memberof AllocationState
     * @instance
     */
    AllocationState.prototype.reservationId = null;

    /**
     * Encodes the specified AllocationState message. Does not implicitly {@link AllocationState.verify|verify} messages.
     * @function encode
     * @memberof AllocationState
     * @static
     * @param {AllocationState.$Properties} message AllocationState message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    AllocationState.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reservationDefinition != null && $Object.hasOwnProperty.call(message, "reservationDefinition"))
            $root.Definition.encode(message.reservationDefinition, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.allocationRequests != null && message.allocationRequests.length)
            for (let i = 0; i < message.allocationRequests.length; ++i)
                $root.Allocation.encode(message.allocationRequests[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
        if (message.startTime != null && $Object.hasOwnProperty.call(message, "startTime"))
            writer.uint32(/* id 3, wireType 0 =*/24).int64(message.startTime);
        if (message.endTime != null && $Object.hasOwnProperty.call(message, "endTime"))
            writer.uint32(/* id 4, wireType 0 =*/32).int64(message.endTime);
        if (message.user != null && $Object.hasOwnProperty.call(message, "user"))
            writer.uint32(/* id 5, wireType 2 =*/42).string(message.user);
        if (message.containsGangs != null && $Object.hasOwnProperty.call(message, "containsGangs"))
            writer.uint32(/* id 6, wireType 0 =*/48).bool(message.containsGangs);
        if (message.acceptanceTime != null && $Object.hasOwnProperty.call(message, "acceptanceTime"))
            writer.uint32(/* id 7, wireType 0 =*/56).int64(message.acceptanceTime);
        if (message.reservationId != null && $Object.hasOwnProperty.call(message, "reservationId"))
            $root.Id.encode(message.reservationId, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified AllocationState message, length delimited. Does not implicitly {@link AllocationState.verify|verify} messages.
     * @function encodeDelimited
     * @memberof AllocationState
     * @static
     * @param {AllocationState.$Properties} message AllocationState message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    AllocationState.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an AllocationState message from the specified reader or buffer.
     * @function decode
     * @memberof AllocationState
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {AllocationState & AllocationState.$Shape} AllocationState
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    AllocationState.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.AllocationState();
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
                    message.reservationDefinition = $root.Definition.decode(reader, reader.size(), $undefined, _depth + 1, message.reservationDefinition);
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if (!(message.allocationRequests && message.allocationRequests.length))
                        message.allocationRequests = [];
                    message.allocationRequests.push($root.Allocation.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    message.startTime = reader.int64();
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    message.endTime = reader.int64();
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    message.user = reader.string();
                    continue;
                }
            case 6: {
                    if (wireType !== 0)
                        break;
                    message.containsGangs = reader.bool();
                    continue;
                }
            case 7: {
                    if (wireType !== 0)
                        break;
                    message.acceptanceTime = reader.int64();
                    continue;
                }
            case 8: {
                    if (wireType !== 2)
                        break;
                    message.reservationId = $root.Id.decode(reader, reader.size(), $undefined, _depth + 1, message.reservationId);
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
     * Decodes an AllocationState message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof AllocationState
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {AllocationState & AllocationState.$Shape} AllocationState
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    AllocationState.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return AllocationState;
})();

export const Definition = $root.Definition = (() => {

    /**
     * Properties of a Definition.
     * @typedef {Object} Definition.$Properties
     * @property {Stages.$Properties|null} [reservationRequests] Definition reservationRequests
     * @property {number|Long|null} [arrival] Definition arrival
     * @property {number|Long|null} [deadline] Definition deadline
     * @property {string|null} [reservationName] Definition reservationName
     * @property {string|null} [recurrenceExpression] Definition recurrenceExpression
     * @property {Priority.$Properties|null} [priority] Definition priority
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Definition.
     * @exports IDefinition
     * @interface IDefinition
     * @augments Definition.$Properties
     * @deprecated Use Definition.$Properties instead.
     */

    /**
     * Shape of a Definition.
     * @typedef {Definition.$Properties} Definition.$Shape
     */

    /**
     * Constructs a new Definition.
     * @exports Definition
     * @classdesc Represents a Definition.
     * @constructor
     * @param {Definition.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Definition = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Definition reservationRequests.
     * @member {Stages.$Properties|null|undefined} reservationRequests
     * @memberof Definition
     * @instance
     */
    Definition.prototype.reservationRequests = null;

    /**
     * Definition arrival.
     * @member {number|Long} arrival
     * @memberof Definition
     * @instance
     */
    Definition.prototype.arrival = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Definition deadline.
     * @member {number|Long} deadline
     * @memberof Definition
     * @instance
     */
    Definition.prototype.deadline = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Definition reservationName.
     * @member {string} reservationName
     * @memberof Definition
     * @instance
     */
    Definition.prototype.reservationName = "";

    /**
     * Definition recurrenceExpression.
     * @member {string} recurrenceExpression
     * @memberof Definition
     * @instance
     */
    Definition.prototype.recurrenceExpression = "";

    /**
     * Definition priority.
     * @member {Priority.$Properties|null|undefined} priority
     * @memberof Definition
     * @instance
     */
    Definition.prototype.priority = null;

    /**
     * Encodes the specified Definition message. Does not implicitly {@link Definition.verify|verify} messages.
     * @function encode
     * @memberof Definition
     * @static
     * @param {Definition.$Properties} message Definition message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Definition.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reservationRequests != null && $Object.hasOwnProperty.call(message, "reservationRequests"))
            $root.Stages.encode(message.reservationRequests, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.arrival != null && $Object.hasOwnProperty.call(message, "arrival"))
            writer.uint32(/* id 2, wireType 0 =*/16).int64(message.arrival);
        if (message.deadline != null && $Object.hasOwnProperty.call(message, "deadline"))
            writer.uint32(/* id 3, wireType 0 =*/24).int64(message.deadline);
        if (message.reservationName != null && $Object.hasOwnProperty.call(message, "reservationName"))
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.reservationName);
        if (message.recurrenceExpression != null && $Object.hasOwnProperty.call(message, "recurrenceExpression"))
            writer.uint32(/* id 5, wireType 2 =*/42).string(message.recurrenceExpression);
        if (message.priority != null && $Object.hasOwnProperty.call(message, "priority"))
            $root.Priority.encode(message.priority, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Definition message, length delimited. Does not implicitly {@link Definition.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Definition
     * @static
     * @param {Definition.$Properties} message Definition message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Definition.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Definition message from the specified reader or buffer.
     * @function decode
     * @memberof Definition
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Definition & Definition.$Shape} Definition
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Definition.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Definition();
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
                    message.reservationRequests = $root.Stages.decode(reader, reader.size(), $undefined, _depth + 1, message.reservationRequests);
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.arrival = reader.int64();
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    message.deadline = reader.int64();
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    message.reservationName = reader.string();
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    message.recurrenceExpression = reader.string();
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    message.priority = $root.Priority.decode(reader, reader.size(), $undefined, _depth + 1, message.priority);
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
     * Decodes a Definition message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Definition
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Definition & Definition.$Shape} Definition
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Definition.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Definition;
})();

export const Stages = $root.Stages = (() => {

    /**
     * Properties of a Stages.
     * @typedef {Object} Stages.$Properties
     * @property {Array.<Stage.$Properties>|null} [reservationResources] Stages reservationResources
     * @property {number|null} [interpreter] Stages interpreter
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Stages.
     * @exports IStages
     * @interface IStages
     * @augments Stages.$Properties
     * @deprecated Use Stages.$Properties instead.
     */

    /**
     * Shape of a Stages.
     * @typedef {Stages.$Properties} Stages.$Shape
     */

    /**
     * Constructs a new Stages.
     * @exports Stages
     * @classdesc Represents a Stages.
     * @constructor
     * @param {Stages.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Stages = function (properties) {
        this.reservationResources = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Stages reservationResources.
     * @member {Array.<Stage.$Properties>} reservationResources
     * @memberof Stages
     * @instance
     */
    Stages.prototype.reservationResources = $util.emptyArray;

    /**
     * Stages interpreter.
     * @member {number} interpreter
     * @memberof Stages
     * @instance
     */
    Stages.prototype.interpreter = 0;

    /**
     * Encodes the specified Stages message. Does not implicitly {@link Stages.verify|verify} messages.
     * @function encode
     * @memberof Stages
     * @static
     * @param {Stages.$Properties} message Stages message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Stages.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reservationResources != null && message.reservationResources.length)
            for (let i = 0; i < message.reservationResources.length; ++i)
                $root.Stage.encode(message.reservationResources[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.interpreter != null && $Object.hasOwnProperty.call(message, "interpreter"))
            writer.uint32(/* id 2, wireType 0 =*/16).int32(message.interpreter);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Stages message, length delimited. Does not implicitly {@link Stages.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Stages
     * @static
     * @param {Stages.$Properties} message Stages message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Stages.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Stages message from the specified reader or buffer.
     * @function decode
     * @memberof Stages
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Stages & Stages.$Shape} Stages
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Stages.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Stages();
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
                    if (!(message.reservationResources && message.reservationResources.length))
                        message.reservationResources = [];
                    message.reservationResources.push($root.Stage.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.interpreter = reader.int32();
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
     * Decodes a Stages message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Stages
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Stages & Stages.$Shape} Stages
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Stages.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Stages;
})();

export const Stage = $root.Stage = (() => {

    /**
     * Properties of a Stage.
     * @typedef {Object} Stage.$Properties
     * @property {Resource.$Properties|null} [capability] Stage capability
     * @property {number|null} [numContainers] Stage numContainers
     * @property {number|null} [concurrency] Stage concurrency
     * @property {number|Long|null} [duration] Stage duration
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Stage.
     * @exports IStage
     * @interface IStage
     * @augments Stage.$Properties
     * @deprecated Use Stage.$Properties instead.
     */

    /**
     * Shape of a Stage.
     * @typedef {Stage.$Properties} Stage.$Shape
     */

    /**
     * Constructs a new Stage.
     * @exports Stage
     * @classdesc Represents a Stage.
     * @constructor
     * @param {Stage.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Stage = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Stage capability.
     * @member {Resource.$Properties|null|undefined} capability
     * @memberof Stage
     * @instance
     */
    Stage.prototype.capability = null;

    /**
     * Stage numContainers.
     * @member {number} numContainers
     * @memberof Stage
     * @instance
     */
    Stage.prototype.numContainers = 0;

    /**
     * Stage concurrency.
     * @member {number} concurrency
     * @memberof Stage
     * @instance
     */
    Stage.prototype.concurrency = 0;

    /**
     * Stage duration.
     * @member {number|Long} duration
     * @memberof Stage
     * @instance
     */
    Stage.prototype.duration = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Encodes the specified Stage message. Does not implicitly {@link Stage.verify|verify} messages.
     * @function encode
     * @memberof Stage
     * @static
     * @param {Stage.$Properties} message Stage message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Stage.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.capability != null && $Object.hasOwnProperty.call(message, "capability"))
            $root.Resource.encode(message.capability, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.numContainers != null && $Object.hasOwnProperty.call(message, "numContainers"))
            writer.uint32(/* id 2, wireType 0 =*/16).int32(message.numContainers);
        if (message.concurrency != null && $Object.hasOwnProperty.call(message, "concurrency"))
            writer.uint32(/* id 3, wireType 0 =*/24).int32(message.concurrency);
        if (message.duration != null && $Object.hasOwnProperty.call(message, "duration"))
            writer.uint32(/* id 4, wireType 0 =*/32).int64(message.duration);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Stage message, length delimited. Does not implicitly {@link Stage.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Stage
     * @static
     * @param {Stage.$Properties} message Stage message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Stage.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Stage message from the specified reader or buffer.
     * @function decode
     * @memberof Stage
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Stage & Stage.$Shape} Stage
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Stage.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Stage();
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
                    message.capability = $root.Resource.decode(reader, reader.size(), $undefined, _depth + 1, message.capability);
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.numContainers = reader.int32();
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    message.concurrency = reader.int32();
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    message.duration = reader.int64();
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
     * Decodes a Stage message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Stage
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Stage & Stage.$Shape} Stage
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Stage.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Stage;
})();

export const Allocation = $root.Allocation = (() => {

    /**
     * Properties of an Allocation.
     * @typedef {Object} Allocation.$Properties
     * @property {number|Long|null} [startTime] Allocation startTime
     * @property {number|Long|null} [endTime] Allocation endTime
     * @property {Resource.$Properties|null} [resource] Allocation resource
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Allocation.
     * @exports IAllocation
     * @interface IAllocation
     * @augments Allocation.$Properties
     * @deprecated Use Allocation.$Properties instead.
     */

    /**
     * Shape of an Allocation.
     * @typedef {Allocation.$Properties} Allocation.$Shape
     */

    /**
     * Constructs a new Allocation.
     * @exports Allocation
     * @classdesc Represents an Allocation.
     * @constructor
     * @param {Allocation.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Allocation = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Allocation startTime.
     * @member {number|Long} startTime
     * @memberof Allocation
     * @instance
     */
    Allocation.prototype.startTime = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Allocation endTime.
     * @member {number|Long} endTime
     * @memberof Allocation
     * @instance
     */
    Allocation.prototype.endTime = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Allocation resource.
     * @member {Resource.$Properties|null|undefined} resource
     * @memberof Allocation
     * @instance
     */
    Allocation.prototype.resource = null;

    /**
     * Encodes the specified Allocation message. Does not implicitly {@link Allocation.verify|verify} messages.
     * @function encode
     * @memberof Allocation
     * @static
     * @param {Allocation.$Properties} message Allocation message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Allocation.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.startTime != null && $Object.hasOwnProperty.call(message, "startTime"))
            writer.uint32(/* id 1, wireType 0 =*/8).int64(message.startTime);
        if (message.endTime != null && $Object.hasOwnProperty.call(message, "endTime"))
            writer.uint32(/* id 2, wireType 0 =*/16).int64(message.endTime);
        if (message.resource != null && $Object.hasOwnProperty.call(message, "resource"))
            $root.Resource.encode(message.resource, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Allocation message, length delimited. Does not implicitly {@link Allocation.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Allocation
     * @static
     * @param {Allocation.$Properties} message Allocation message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Allocation.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Allocation message from the specified reader or buffer.
     * @function decode
     * @memberof Allocation
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Allocation & Allocation.$Shape} Allocation
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Allocation.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Allocation();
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
                    message.startTime = reader.int64();
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.endTime = reader.int64();
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    message.resource = $root.Resource.decode(reader, reader.size(), $undefined, _depth + 1, message.resource);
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
     * Decodes an Allocation message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Allocation
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Allocation & Allocation.$Shape} Allocation
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Allocation.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Allocation;
})();

export const Resource = $root.Resource = (() => {

    /**
     * Properties of a Resource.
     * @typedef {Object} Resource.$Properties
     * @property {number|Long|null} [memory] Resource memory
     * @property {number|null} [virtualCores] Resource virtualCores
     * @property {Array.<ResourceInformation.$Properties>|null} [resourceValueMap] Resource resourceValueMap
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Resource.
     * @exports IResource
     * @interface IResource
     * @augments Resource.$Properties
     * @deprecated Use Resource.$Properties instead.
     */

    /**
     * Shape of a Resource.
     * @typedef {Resource.$Properties} Resource.$Shape
     */

    /**
     * Constructs a new Resource.
     * @exports Resource
     * @classdesc Represents a Resource.
     * @constructor
     * @param {Resource.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Resource = function (properties) {
        this.resourceValueMap = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Resource memory.
     * @member {number|Long} memory
     * @memberof Resource
     * @instance
     */
    Resource.prototype.memory = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Resource virtualCores.
     * @member {number} virtualCores
     * @memberof Resource
     * @instance
     */
    Resource.prototype.virtualCores = 0;

    /**
     * Resource resourceValueMap.
     * @member {Array.<ResourceInformation.$Properties>} resourceValueMap
     * @memberof Resource
     * @instance
     */
    Resource.prototype.resourceValueMap = $util.emptyArray;

    /**
     * Encodes the specified Resource message. Does not implicitly {@link Resource.verify|verify} messages.
     * @function encode
     * @memberof Resource
     * @static
     * @param {Resource.$Properties} message Resource message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Resource.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.memory != null && $Object.hasOwnProperty.call(message, "memory"))
            writer.uint32(/* id 1, wireType 0 =*/8).int64(message.memory);
        if (message.virtualCores != null && $Object.hasOwnProperty.call(message, "virtualCores"))
            writer.uint32(/* id 2, wireType 0 =*/16).int32(message.virtualCores);
        if (message.resourceValueMap != null && message.resourceValueMap.length)
            for (let i = 0; i < message.resourceValueMap.length; ++i)
                $root.ResourceInformation.encode(message.resourceValueMap[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Resource message, length delimited. Does not implicitly {@link Resource.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Resource
     * @static
     * @param {Resource.$Properties} message Resource message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Resource.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Resource message from the specified reader or buffer.
     * @function decode
     * @memberof Resource
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Resource & Resource.$Shape} Resource
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Resource.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Resource();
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
                    message.memory = reader.int64();
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.virtualCores = reader.int32();
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if (!(message.resourceValueMap && message.resourceValueMap.length))
                        message.resourceValueMap = [];
                    message.resourceValueMap.push($root.ResourceInformation.decode(reader, reader.size(), $undefined, _depth + 1));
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
     * Decodes a Resource message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Resource
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Resource & Resource.$Shape} Resource
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Resource.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Resource;
})();

export const ResourceInformation = $root.ResourceInformation = (() => {

    /**
     * Properties of a ResourceInformation.
     * @typedef {Object} ResourceInformation.$Properties
     * @property {string} key ResourceInformation key
     * @property {number|Long|null} [value] ResourceInformation value
     * @property {string|null} [units] ResourceInformation units
     * @property {number|null} [type] ResourceInformation type
     * @property {Array.<string>|null} [tags] ResourceInformation tags
     * @property {Array.<Attribute.$Properties>|null} [attributes] ResourceInformation attributes
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a ResourceInformation.
     * @exports IResourceInformation
     * @interface IResourceInformation
     * @augments ResourceInformation.$Properties
     * @deprecated Use ResourceInformation.$Properties instead.
     */

    /**
     * Shape of a ResourceInformation.
     * @typedef {ResourceInformation.$Properties} ResourceInformation.$Shape
     */

    /**
     * Constructs a new ResourceInformation.
     * @exports ResourceInformation
     * @classdesc Represents a ResourceInformation.
     * @constructor
     * @param {ResourceInformation.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const ResourceInformation = function (properties) {
        this.tags = [];
        this.attributes = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * ResourceInformation key.
     * @member {string} key
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.key = "";

    /**
     * ResourceInformation value.
     * @member {number|Long} value
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.value = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * ResourceInformation units.
     * @member {string} units
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.units = "";

    /**
     * ResourceInformation type.
     * @member {number} type
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.type = 0;

    /**
     * ResourceInformation tags.
     * @member {Array.<string>} tags
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.tags = $util.emptyArray;

    /**
     * ResourceInformation attributes.
     * @member {Array.<Attribute.$Properties>} attributes
     * @memberof ResourceInformation
     * @instance
     */
    ResourceInformation.prototype.attributes = $util.emptyArray;

    /**
     * Encodes the specified ResourceInformation message. Does not implicitly {@link ResourceInformation.verify|verify} messages.
     * @function encode
     * @memberof ResourceInformation
     * @static
     * @param {ResourceInformation.$Properties} message ResourceInformation message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ResourceInformation.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        writer.uint32(/* id 1, wireType 2 =*/10).string(message.key);
        if (message.value != null && $Object.hasOwnProperty.call(message, "value"))
            writer.uint32(/* id 2, wireType 0 =*/16).int64(message.value);
        if (message.units != null && $Object.hasOwnProperty.call(message, "units"))
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.units);
        if (message.type != null && $Object.hasOwnProperty.call(message, "type"))
            writer.uint32(/* id 4, wireType 0 =*/32).int32(message.type);
        if (message.tags != null && message.tags.length)
            for (let i = 0; i < message.tags.length; ++i)
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.tags[i]);
        if (message.attributes != null && message.attributes.length)
            for (let i = 0; i < message.attributes.length; ++i)
                $root.Attribute.encode(message.attributes[i], writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified ResourceInformation message, length delimited. Does not implicitly {@link ResourceInformation.verify|verify} messages.
     * @function encodeDelimited
     * @memberof ResourceInformation
     * @static
     * @param {ResourceInformation.$Properties} message ResourceInformation message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ResourceInformation.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a ResourceInformation message from the specified reader or buffer.
     * @function decode
     * @memberof ResourceInformation
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {ResourceInformation & ResourceInformation.$Shape} ResourceInformation
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ResourceInformation.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.ResourceInformation();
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
                    message.key = reader.string();
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.value = reader.int64();
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    message.units = reader.string();
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    message.type = reader.int32();
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    if (!(message.tags && message.tags.length))
                        message.tags = [];
                    message.tags.push(reader.string());
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    if (!(message.attributes && message.attributes.length))
                        message.attributes = [];
                    message.attributes.push($root.Attribute.decode(reader, reader.size(), $undefined, _depth + 1));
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
        if (!$Object.hasOwnProperty.call(message, "key"))
            throw $util.ProtocolError("missing required 'key'", { instance: message });
        return message;
    };

    /**
     * Decodes a ResourceInformation message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof ResourceInformation
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {ResourceInformation & ResourceInformation.$Shape} ResourceInformation
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ResourceInformation.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return ResourceInformation;
})();

export const Attribute = $root.Attribute = (() => {

    /**
     * Properties of an Attribute.
     * @typedef {Object} Attribute.$Properties
     * @property {string|null} [key] Attribute key
     * @property {string|null} [value] Attribute value
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Attribute.
     * @exports IAttribute
     * @interface IAttribute
     * @augments Attribute.$Properties
     * @deprecated Use Attribute.$Properties instead.
     */

    /**
     * Shape of an Attribute.
     * @typedef {Attribute.$Properties} Attribute.$Shape
     */

    /**
     * Constructs a new Attribute.
     * @exports Attribute
     * @classdesc Represents an Attribute.
     * @constructor
     * @param {Attribute.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Attribute = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Attribute key.
     * @member {string} key
     * @memberof Attribute
     * @instance
     */
    Attribute.prototype.key = "";

    /**
     * Attribute value.
     * @member {string} value
     * @memberof Attribute
     * @instance
     */
    Attribute.prototype.value = "";

    /**
     * Encodes the specified Attribute message. Does not implicitly {@link Attribute.verify|verify} messages.
     * @function encode
     * @memberof Attribute
     * @static
     * @param {Attribute.$Properties} message Attribute message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Attribute.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.key != null && $Object.hasOwnProperty.call(message, "key"))
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.key);
        if (message.value != null && $Object.hasOwnProperty.call(message, "value"))
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.value);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Attribute message, length delimited. Does not implicitly {@link Attribute.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Attribute
     * @static
     * @param {Attribute.$Properties} message Attribute message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Attribute.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Attribute message from the specified reader or buffer.
     * @function decode
     * @memberof Attribute
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Attribute & Attribute.$Shape} Attribute
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Attribute.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Attribute();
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
                    message.key = reader.string();
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    message.value = reader.string();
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
     * Decodes an Attribute message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Attribute
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Attribute & Attribute.$Shape} Attribute
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Attribute.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Attribute;
})();

export const Id = $root.Id = (() => {

    /**
     * Properties of an Id.
     * @typedef {Object} Id.$Properties
     * @property {number|Long|null} [id] Id id
     * @property {number|Long|null} [clusterTimestamp] Id clusterTimestamp
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Id.
     * @exports IId
     * @interface IId
     * @augments Id.$Properties
     * @deprecated Use Id.$Properties instead.
     */

    /**
     * Shape of an Id.
     * @typedef {Id.$Properties} Id.$Shape
     */

    /**
     * Constructs a new Id.
     * @exports Id
     * @classdesc Represents an Id.
     * @constructor
     * @param {Id.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Id = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Id id.
     * @member {number|Long} id
     * @memberof Id
     * @instance
     */
    Id.prototype.id = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Id clusterTimestamp.
     * @member {number|Long} clusterTimestamp
     * @memberof Id
     * @instance
     */
    Id.prototype.clusterTimestamp = $util.Long ? $util.Long.fromBits(0,0,false) : 0;

    /**
     * Encodes the specified Id message. Does not implicitly {@link Id.verify|verify} messages.
     * @function encode
     * @memberof Id
     * @static
     * @param {Id.$Properties} message Id message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Id.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.id != null && $Object.hasOwnProperty.call(message, "id"))
            writer.uint32(/* id 1, wireType 0 =*/8).int64(message.id);
        if (message.clusterTimestamp != null && $Object.hasOwnProperty.call(message, "clusterTimestamp"))
            writer.uint32(/* id 2, wireType 0 =*/16).int64(message.clusterTimestamp);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Id message, length delimited. Does not implicitly {@link Id.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Id
     * @static
     * @param {Id.$Properties} message Id message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Id.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Id message from the specified reader or buffer.
     * @function decode
     * @memberof Id
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Id & Id.$Shape} Id
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Id.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Id();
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
                    message.id = reader.int64();
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    message.clusterTimestamp = reader.int64();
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
     * Decodes an Id message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Id
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Id & Id.$Shape} Id
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Id.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Id;
})();

export const Priority = $root.Priority = (() => {

    /**
     * Properties of a Priority.
     * @typedef {Object} Priority.$Properties
     * @property {number|null} [priority] Priority priority
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Priority.
     * @exports IPriority
     * @interface IPriority
     * @augments Priority.$Properties
     * @deprecated Use Priority.$Properties instead.
     */

    /**
     * Shape of a Priority.
     * @typedef {Priority.$Properties} Priority.$Shape
     */

    /**
     * Constructs a new Priority.
     * @exports Priority
     * @classdesc Represents a Priority.
     * @constructor
     * @param {Priority.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Priority = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Priority priority.
     * @member {number} priority
     * @memberof Priority
     * @instance
     */
    Priority.prototype.priority = 0;

    /**
     * Encodes the specified Priority message. Does not implicitly {@link Priority.verify|verify} messages.
     * @function encode
     * @memberof Priority
     * @static
     * @param {Priority.$Properties} message Priority message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Priority.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.priority != null && $Object.hasOwnProperty.call(message, "priority"))
            writer.uint32(/* id 1, wireType 0 =*/8).int32(message.priority);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Priority message, length delimited. Does not implicitly {@link Priority.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Priority
     * @static
     * @param {Priority.$Properties} message Priority message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Priority.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Priority message from the specified reader or buffer.
     * @function decode
     * @memberof Priority
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Priority & Priority.$Shape} Priority
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Priority.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Priority();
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
                    message.priority = reader.int32();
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
     * Decodes a Priority message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Priority
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Priority & Priority.$Shape} Priority
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Priority.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Priority;
})();

export {
  $root as default
};
