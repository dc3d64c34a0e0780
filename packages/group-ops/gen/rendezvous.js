/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["heddle-rendezvous"] || ($protobuf.roots["heddle-rendezvous"] = {});

export const Endpoint = $root.Endpoint = (() => {

    /**
     * Properties of an Endpoint.
     * @typedef {Object} Endpoint.$Properties
     * @property {string|null} [host] Endpoint host
     * @property {number|null} [port] Endpoint port
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Endpoint.
     * @exports IEndpoint
     * @interface IEndpoint
     * @augments Endpoint.$Properties
     * @deprecated Use Endpoint.$Properties instead.
     */

    /**
     * Shape of an Endpoint.
     * @typedef {Endpoint.$Properties} Endpoint.$Shape
     */

    /**
     * Constructs a new Endpoint.
     * @exports Endpoint
     * @classdesc Represents an Endpoint.
     * @constructor
     * @param {Endpoint.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Endpoint = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Endpoint host.
     * @member {string} host
     * @memberof Endpoint
     * @instance
     */
    Endpoint.prototype.host = "";

    /**
     * Endpoint port.
     * @member {number} port
     * @memberof Endpoint
     * @instance
     */
    Endpoint.prototype.port = 0;

    /**
     * Encodes the specified Endpoint message. Does not implicitly {@link Endpoint.verify|verify} messages.
     * @function encode
     * @memberof Endpoint
     * @static
     * @param {Endpoint.$Properties} message Endpoint message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Endpoint.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.host);
        if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
            writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.port);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Endpoint message, length delimited. Does not implicitly {@link Endpoint.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Endpoint
     * @static
     * @param {Endpoint.$Properties} message Endpoint message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Endpoint.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Endpoint message from the specified reader or buffer.
     * @function decode
     * @memberof Endpoint
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Endpoint & Endpoint.$Shape} Endpoint
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Endpoint.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Endpoint();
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
                        message.host = value;
                    else
                        delete message.host;
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.port = value;
                    else
                        delete message.port;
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
     * Decodes an Endpoint message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Endpoint
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Endpoint & Endpoint.$Shape} Endpoint
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Endpoint.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Endpoint;
})();

export const Arrival = $root.Arrival = (() => {

    /**
     * Properties of an Arrival.
     * @typedef {Object} Arrival.$Properties
     * @property {number|null} [rank] Arrival rank
     * @property {number|null} [size] Arrival size
     * @property {boolean|null} [elastic] Arrival elastic
     * @property {Endpoint.$Properties|null} [endpoint] Arrival endpoint
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Arrival.
     * @exports IArrival
     * @interface IArrival
     * @augments Arrival.$Properties
     * @deprecated Use Arrival.$Properties instead.
     */

    /**
     * Shape of an Arrival.
     * @typedef {Arrival.$Properties} Arrival.$Shape
     */

    /**
     * Constructs a new Arrival.
     * @exports Arrival
     * @classdesc Represents an Arrival.
     * @constructor
     * @param {Arrival.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Arrival = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Arrival rank.
     * @member {number} rank
     * @memberof Arrival
     * @instance
     */
    Arrival.prototype.rank = 0;

    /**
     * Arrival size.
     * @member {number} size
     * @memberof Arrival
     * @instance
     */
    Arrival.prototype.size = 0;

    /**
     * Arrival elastic.
     * @member {boolean} elastic
     * @memberof Arrival
     * @instance
     */
    Arrival.prototype.elastic = false;

    /**
     * Arrival endpoint.
     * @member {Endpoint.$Properties|null|undefined} endpoint
     * @memberof Arrival
     * @instance
     */
    Arrival.prototype.endpoint = null;

    /**
     * Encodes the specified Arrival message. Does not implicitly {@link Arrival.verify|verify} messages.
     * @function encode
     * @memberof Arrival
     * @static
     * @param {Arrival.$Properties} message Arrival message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Arrival.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.rank != null && $Object.hasOwnProperty.call(message, "rank") && message.rank !== 0)
            writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.rank);
        if (message.size != null && $Object.hasOwnProperty.call(message, "size") && message.size !== 0)
            writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.size);
        if (message.elastic != null && $Object.hasOwnProperty.call(message, "elastic") && message.elastic !== false)
            writer.uint32(/* id 3, wireType 0 =*/24).bool(message.elastic);
        if (message.endpoint != null && $Object.hasOwnProperty.call(message, "endpoint"))
            $root.Endpoint.encode(message.endpoint, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Arrival message, length delimited. Does not implicitly {@link Arrival.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Arrival
     * @static
     * @param {Arrival.$Properties} message Arrival message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Arrival.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Arrival message from the specified reader or buffer.
     * @function decode
     * @memberof Arrival
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Arrival & Arrival.$Shape} Arrival
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Arrival.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Arrival();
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
                        message.rank = value;
                    else
                        delete message.rank;
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.size = value;
                    else
                        delete message.size;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.bool())
                        message.elastic = value;
                    else
                        delete message.elastic;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    message.endpoint = $root.Endpoint.decode(reader, reader.size(), $undefined, _depth + 1, message.endpoint);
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
     * Decodes an Arrival message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Arrival
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Arrival & Arrival.$Shape} Arrival
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Arrival.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Arrival;
})();

export const Directory = $root.Directory = (() => {

    /**
     * Properties of a Directory.
     * @typedef {Object} Directory.$Properties
     * @property {Array.<Endpoint.$Properties>|null} [endpoints] Directory endpoints
     * @property {Directory.Refusal.$Properties|null} [refusal] Directory refusal
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Directory.
     * @exports IDirectory
     * @interface IDirectory
     * @augments Directory.$Properties
     * @deprecated Use Directory.$Properties instead.
     */

    /**
     * Shape of a Directory.
     * @typedef {Directory.$Properties} Directory.$Shape
     */

    /**
     * Constructs a new Directory.
     * @exports Directory
     * @classdesc Represents a Directory.
     * @constructor
     * @param {Directory.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Directory = function (properties) {
        this.endpoints = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Directory endpoints.
     * @member {Array.<Endpoint.$Properties>} endpoints
     * @memberof Directory
     * @instance
     */
    Directory.prototype.endpoints = $util.emptyArray;

    /**
     * Directory refusal.
     * @member {Directory.Refusal.$Properties|null|undefined} refusal
     * @memberof Directory
     * @instance
     */
    Directory.prototype.refusal = null;

    /**
     * Encodes the specified Directory message. Does not implicitly {@link Directory.verify|verify} messages.
     * @function encode
     * @memberof Directory
     * @static
     * @param {Directory.$Properties} message Directory message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Directory.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.endpoints != null && message.endpoints.length)
            for (let i = 0; i < message.endpoints.length; ++i)
                $root.Endpoint.encode(message.endpoints[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.refusal != null && $Object.hasOwnProperty.call(message, "refusal"))
            $root.Directory.Refusal.encode(message.refusal, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Directory message, length delimited. Does not implicitly {@link Directory.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Directory
     * @static
     * @param {Directory.$Properties} message Directory message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Directory.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Directory message from the specified reader or buffer.
     * @function decode
     * @memberof Directory
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Directory & Directory.$Shape} Directory
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Directory.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Directory();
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
                    if (!(message.endpoints && message.endpoints.length))
                        message.endpoints = [];
                    message.endpoints.push($root.Endpoint.decode(reader, reader.size(), $undefined, _depth + 1));
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    message.refusal = $root.Directory.Refusal.decode(reader, reader.size(), $undefined, _depth + 1, message.refusal);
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
     * Decodes a Directory message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Directory
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Directory & Directory.$Shape} Directory
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Directory.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    Directory.Refusal = (function() {

        /**
         * Properties of a Refusal.
         * @typedef {Object} Directory.Refusal.$Properties
         * @property {string|null} [code] Refusal code
         * @property {string|null} [message] Refusal message
         * @property {Array.<number>|null} [members] Refusal members
         * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
         */

        /**
         * Properties of a Refusal.
         * @memberof Directory
         * @interface IRefusal
         * @augments Directory.Refusal.$Properties
         * @deprecated Use Directory.Refusal.$Properties instead.
         */

        /**
         * Shape of a Refusal.
         * @typedef {Directory.Refusal.$Properties} Directory.Refusal.$Shape
         */

        /**
         * Constructs a new Refusal.
         * @memberof Directory
         * @classdesc Represents a Refusal.
         * @constructor
         * @param {Directory.Refusal.$Properties=} [properties] Properties to set
         * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
         */
        const Refusal = function (properties) {
            this.members = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };

        /**
         * Refusal code.
         * @member {string} code
         * @memberof Directory.Refusal
         * @instance
         */
        Refusal.prototype.code = "";

        /**
         * Refusal message.
         * @member {string} message
         * @memberof Directory.Refusal
         * @instance
         */
        Refusal.prototype.message = "";

        /**
         * Refusal members.
         * @member {Array.<number>} members
         * @memberof Directory.Refusal
         * @instance
         */
        Refusal.prototype.members = $util.emptyArray;

        /**
         * Encodes the specified Refusal message. Does not implicitly {@link Directory.Refusal.verify|verify} messages.
         * @function encode
         * @memberof Directory.Refusal
         * @static
         * @param {Directory.Refusal.$Properties} message Refusal message or plain object to encode
         * @param {$protobuf.Writer} [writer] Writer to encode to
         * @returns {$protobuf.Writer} Writer
         */
        Refusal.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.code != null && $Object.hasOwnProperty.call(message, "code") && message.code !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.code);
            if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.message);
            if (message.members != null && message.members.length)
                writer.uint32(/* id 3, wireType 2 =*/26).uint32s(message.members);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };

        /**
         * Encodes the specified Refusal message, length delimited. Does not implicitly {@link Directory.Refusal.verify|verify} messages.
         * @function encodeDelimited
         * @memberof Directory.Refusal
         * @static
         * @param {Directory.Refusal.$Properties} message Refusal message or plain object to encode
         * @param {$protobuf.Writer} [writer] Writer to encode to
         * @returns {$protobuf.Writer} Writer
         */
        Refusal.encodeDelimited = function(message, writer) {
            return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
        };

        /**
         * Decodes a Refusal message from the specified reader or buffer.
         * @function decode
         * @memberof Directory.Refusal
         * @static
         * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
         * @param {number} [length] Message length if known beforehand
         * @returns {Directory.Refusal & Directory.Refusal.$Shape} Refusal
         * @throws {Error} If the payload is not a reader or valid buffer
         * @throws {$protobuf.util.ProtocolError} If required fields are missing
         */
        Refusal.decode = function (reader, length, _end, _depth, _target) {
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
            message = _target || new $root.Directory.Refusal();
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
                            message.code = value;
                        else
                            delete message.code;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.message = value;
                        else
                            delete message.message;
                        continue;
                    }
                case 3: {
                        if (wireType === 2) {
                            if (!(message.members && message.members.length))
                                message.members = [];
                            reader.uint32s(message.members);
                            continue;
                        }
                        if (wireType !== 0)
                            break;
                        if (!(message.members && message.members.length))
                            message.members = [];
                        message.members.push(reader.uint32());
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
         * Decodes a Refusal message from the specified reader or buffer, length delimited.
         * @function decodeDelimited
         * @memberof Directory.Refusal
         * @static
         * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
         * @returns {Directory.Refusal & Directory.Refusal.$Shape} Refusal
         * @throws {Error} If the payload is not a reader or valid buffer
         * @throws {$protobuf.util.ProtocolError} If required fields are missing
         */
        Refusal.decodeDelimited = function(reader) {
            if (!(reader instanceof $Reader))
                reader = new $Reader(reader);
            return this.decode(reader, reader.size());
        };

        return Refusal;
    })();

    return Directory;
})();

export {
  $root as default
};
