/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["heddle-manager"] || ($protobuf.roots["heddle-manager"] = {});

export const Submission = $root.Submission = (() => {

    /**
     * Properties of a Submission.
     * @typedef {Object} Submission.$Properties
     * @property {string|null} [name] Submission name
     * @property {string|null} [user] Submission user
     * @property {string|null} [queue] Submission queue
     * @property {Object.<string,number>|null} [containerResource] Submission containerResource
     * @property {number|null} [priority] Submission priority
     * @property {string|null} [label] Submission label
     * @property {string|null} [reservationId] Submission reservationId
     * @property {boolean|null} [killIfLate] Submission killIfLate
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Submission.
     * @exports ISubmission
     * @interface ISubmission
     * @augments Submission.$Properties
     * @deprecated Use Submission.$Properties instead.
     */

    /**
     * Shape of a Submission.
     * @typedef {Submission.$Properties} Submission.$Shape
     */

    /**
     * Constructs a new Submission.
     * @exports Submission
     * @classdesc Represents a Submission.
     * @constructor
     * @param {Submission.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Submission = function (properties) {
        this.containerResource = {};
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Submission name.
     * @member {string} name
     * @memberof Submission
     * @instance
     */
    Submission.prototype.name = "";

    /**
     * Submission user.
     * @member {string} user
     * @memberof Submission
     * @instance
     */
    Submission.prototype.user = "";

    /**
     * Submission queue.
     * @member {string} queue
     * @memberof Submission
     * @instance
     */
    Submission.prototype.queue = "";

    /**
     * Submission containerResource.
     * @member {Object.<string,number>} containerResource
     * @memberof Submission
     * @instance
     */
    Submission.prototype.containerResource = $util.emptyObject;

    /**
     * Submission priority.
     * @member {number|null|undefined} priority
     * @memberof Submission
     * @instance
     */
    Submission.prototype.priority = null;

    /**
     * Submission label.
     * @member {string|null|undefined} label
     * @memberof Submission
     * @instance
     */
    Submission.prototype.label = null;

    /**
     * Submission reservationId.
     * @member {string} reservationId
     * @memberof Submission
     * @instance
     */
    Submission.prototype.reservationId = "";

    /**
     * Submission killIfLate.
     * @member {boolean|null|undefined} killIfLate
     * @memberof Submission
     * @instance
     */
    Submission.prototype.killIfLate = null;

    // OneOf field names bound to virtual getters and setters
    let $oneOfFields;

    // Virtual OneOf for proto3 optional field
    $Object.defineProperty(Submission.prototype, "_priority", {
        get: $util.oneOfGetter($oneOfFields = ["priority"]),
        set: $util.oneOfSetter($oneOfFields)
    });

    // Virtual OneOf for proto3 optional field
    $Object.defineProperty(Submission.prototype, "_label", {
        get: $util.oneOfGetter($oneOfFields = ["label"]),
        set: $util.oneOfSetter($oneOfFields)
    });

    // Virtual OneOf for proto3 optional field
    $Object.defineProperty(Submission.prototype, "_killIfLate", {
        get: $util.oneOfGetter($oneOfFields = ["killIfLate"]),
        set: $util.oneOfSetter($oneOfFields)
    });

    /**
     * Encodes the specified Submission message. Does not implicitly {@link Submission.verify|verify} messages.
     * @function encode
     * @memberof Submission
     * @static
     * @param {Submission.$Properties} message Submission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Submission.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
        if (message.user != null && $Object.hasOwnProperty.call(message, "user") && message.user !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.user);
        if (message.queue != null && $Object.hasOwnProperty.call(message, "queue") && message.queue !== "")
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.queue);
        if (message.containerResource != null && $Object.hasOwnProperty.call(message, "containerResource"))
            for (let keys = $Object.keys(message.containerResource), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 4, wireType 2 =*/34).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.containerResource[keys[i]]).ldelim();
        if (message.priority != null && $Object.hasOwnProperty.call(message, "priority"))
            writer.uint32(/* id 5, wireType 0 =*/40).sint32(message.priority);
        if (message.label != null && $Object.hasOwnProperty.call(message, "label"))
            writer.uint32(/* id 6, wireType 2 =*/50).string(message.label);
        if (message.reservationId != null && $Object.hasOwnProperty.call(message, "reservationId") && message.reservationId !== "")
            writer.uint32(/* id 7, wireType 2 =*/58).string(message.reservationId);
        if (message.killIfLate != null && $Object.hasOwnProperty.call(message, "killIfLate"))
            writer.uint32(/* id 8, wireType 0 =*/64).bool(message.killIfLate);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Submission message, length delimited. Does not implicitly {@link Submission.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Submission
     * @static
     * @param {Submission.$Properties} message Submission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Submission.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Submission message from the specified reader or buffer.
     * @function decode
     * @memberof Submission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Submission & Submission.$Shape} Submission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Submission.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Submission();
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
                        message.name = value;
                    else
                        delete message.name;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.user = value;
                    else
                        delete message.user;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.queue = value;
                    else
                        delete message.queue;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if (message.containerResource === $util.emptyObject)
                        message.containerResource = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = 0;
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 1)
                                break;
                            value = reader.double();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.containerResource, key);
                    message.containerResource[key] = value;
                    continue;
                }
            case 5: {
                    if (wireType !== 0)
                        break;
                    message.priority = reader.sint32();
                    message._priority = "priority";
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    message.label = reader.stringVerify();
                    message._label = "label";
                    continue;
                }
            case 7: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.reservationId = value;
                    else
                        delete message.reservationId;
                    continue;
                }
            case 8: {
                    if (wireType !== 0)
                        break;
                    message.killIfLate = reader.bool();
                    message._killIfLate = "killIfLate";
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
     * Decodes a Submission message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Submission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Submission & Submission.$Shape} Submission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Submission.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Submission;
})();

export const CommandSubmission = $root.CommandSubmission = (() => {

    /**
     * Properties of a CommandSubmission.
     * @typedef {Object} CommandSubmission.$Properties
     * @property {Submission.$Properties|null} [submission] CommandSubmission submission
     * @property {Array.<string>|null} [command] CommandSubmission command
     * @property {Object.<string,string>|null} [env] CommandSubmission env
     * @property {string|null} [directory] CommandSubmission directory
     * @property {number|null} [maxAttempts] CommandSubmission maxAttempts
     * @property {Array.<string>|null} [tags] CommandSubmission tags
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a CommandSubmission.
     * @exports ICommandSubmission
     * @interface ICommandSubmission
     * @augments CommandSubmission.$Properties
     * @deprecated Use CommandSubmission.$Properties instead.
     */

    /**
     * Shape of a CommandSubmission.
     * @typedef {CommandSubmission.$Properties} CommandSubmission.$Shape
     */

    /**
     * Constructs a new CommandSubmission.
     * @exports CommandSubmission
     * @classdesc Represents a CommandSubmission.
     * @constructor
     * @param {CommandSubmission.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const CommandSubmission = function (properties) {
        this.command = [];
        this.env = {};
        this.tags = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * CommandSubmission submission.
     * @member {Submission.$Properties|null|undefined} submission
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.submission = null;

    /**
     * CommandSubmission command.
     * @member {Array.<string>} command
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.command = $util.emptyArray;

    /**
     * CommandSubmission env.
     * @member {Object.<string,string>} env
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.env = $util.emptyObject;

    /**
     * CommandSubmission directory.
     * @member {string} directory
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.directory = "";

    /**
     * CommandSubmission maxAttempts.
     * @member {number} maxAttempts
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.maxAttempts = 0;

    /**
     * CommandSubmission tags.
     * @member {Array.<string>} tags
     * @memberof CommandSubmission
     * @instance
     */
    CommandSubmission.prototype.tags = $util.emptyArray;

    /**
     * Encodes the specified CommandSubmission message. Does not implicitly {@link CommandSubmission.verify|verify} messages.
     * @function encode
     * @memberof CommandSubmission
     * @static
     * @param {CommandSubmission.$Properties} message CommandSubmission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    CommandSubmission.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.submission != null && $Object.hasOwnProperty.call(message, "submission"))
            $root.Submission.encode(message.submission, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.command != null && message.command.length)
            for (let i = 0; i < message.command.length; ++i)
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.command[i]);
        if (message.env != null && $Object.hasOwnProperty.call(message, "env"))
            for (let keys = $Object.keys(message.env), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.env[keys[i]]).ldelim();
        if (message.directory != null && $Object.hasOwnProperty.call(message, "directory") && message.directory !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.directory);
        if (message.maxAttempts != null && $Object.hasOwnProperty.call(message, "maxAttempts") && message.maxAttempts !== 0)
            writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.maxAttempts);
        if (message.tags != null && message.tags.length)
            for (let i = 0; i < message.tags.length; ++i)
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.tags[i]);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified CommandSubmission message, length delimited. Does not implicitly {@link CommandSubmission.verify|verify} messages.
     * @function encodeDelimited
     * @memberof CommandSubmission
     * @static
     * @param {CommandSubmission.$Properties} message CommandSubmission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    CommandSubmission.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a CommandSubmission message from the specified reader or buffer.
     * @function decode
     * @memberof CommandSubmission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {CommandSubmission & CommandSubmission.$Shape} CommandSubmission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    CommandSubmission.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.CommandSubmission();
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
                    message.submission = $root.Submission.decode(reader, reader.size(), $undefined, _depth + 1, message.submission);
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if (!(message.command && message.command.length))
                        message.command = [];
                    message.command.push(reader.stringVerify());
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if (message.env === $util.emptyObject)
                        message.env = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = "";
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 2)
                                break;
                            value = reader.stringVerify();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.env, key);
                    message.env[key] = value;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.directory = value;
                    else
                        delete message.directory;
                    continue;
                }
            case 5: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.maxAttempts = value;
                    else
                        delete message.maxAttempts;
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    if (!(message.tags && message.tags.length))
                        message.tags = [];
                    message.tags.push(reader.stringVerify());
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
     * Decodes a CommandSubmission message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof CommandSubmission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {CommandSubmission & CommandSubmission.$Shape} CommandSubmission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    CommandSubmission.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return CommandSubmission;
})();

export const ArchivePart = $root.ArchivePart = (() => {

    /**
     * Properties of an ArchivePart.
     * @typedef {Object} ArchivePart.$Properties
     * @property {Uint8Array|null} [bytes] ArchivePart bytes
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an ArchivePart.
     * @exports IArchivePart
     * @interface IArchivePart
     * @augments ArchivePart.$Properties
     * @deprecated Use ArchivePart.$Properties instead.
     */

    /**
     * Shape of an ArchivePart.
     * @typedef {ArchivePart.$Properties} ArchivePart.$Shape
     */

    /**
     * Constructs a new ArchivePart.
     * @exports ArchivePart
     * @classdesc Represents an ArchivePart.
     * @constructor
     * @param {ArchivePart.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const ArchivePart = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * ArchivePart bytes.
     * @member {Uint8Array} bytes
     * @memberof ArchivePart
     * @instance
     */
    ArchivePart.prototype.bytes = $util.newBuffer([]);

    /**
     * Encodes the specified ArchivePart message. Does not implicitly {@link ArchivePart.verify|verify} messages.
     * @function encode
     * @memberof ArchivePart
     * @static
     * @param {ArchivePart.$Properties} message ArchivePart message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ArchivePart.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
            writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.bytes);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified ArchivePart message, length delimited. Does not implicitly {@link ArchivePart.verify|verify} messages.
     * @function encodeDelimited
     * @memberof ArchivePart
     * @static
     * @param {ArchivePart.$Properties} message ArchivePart message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ArchivePart.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an ArchivePart message from the specified reader or buffer.
     * @function decode
     * @memberof ArchivePart
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {ArchivePart & ArchivePart.$Shape} ArchivePart
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ArchivePart.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.ArchivePart();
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
                    if ((value = reader.bytes()).length)
                        message.bytes = value;
                    else
                        delete message.bytes;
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
     * Decodes an ArchivePart message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof ArchivePart
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {ArchivePart & ArchivePart.$Shape} ArchivePart
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ArchivePart.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return ArchivePart;
})();

export const ApplicationReference = $root.ApplicationReference = (() => {

    /**
     * Properties of an ApplicationReference.
     * @typedef {Object} ApplicationReference.$Properties
     * @property {string|null} [applicationId] ApplicationReference applicationId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an ApplicationReference.
     * @exports IApplicationReference
     * @interface IApplicationReference
     * @augments ApplicationReference.$Properties
     * @deprecated Use ApplicationReference.$Properties instead.
     */

    /**
     * Shape of an ApplicationReference.
     * @typedef {ApplicationReference.$Properties} ApplicationReference.$Shape
     */

    /**
     * Constructs a new ApplicationReference.
     * @exports ApplicationReference
     * @classdesc Represents an ApplicationReference.
     * @constructor
     * @param {ApplicationReference.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const ApplicationReference = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * ApplicationReference applicationId.
     * @member {string} applicationId
     * @memberof ApplicationReference
     * @instance
     */
    ApplicationReference.prototype.applicationId = "";

    /**
     * Encodes the specified ApplicationReference message. Does not implicitly {@link ApplicationReference.verify|verify} messages.
     * @function encode
     * @memberof ApplicationReference
     * @static
     * @param {ApplicationReference.$Properties} message ApplicationReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ApplicationReference.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.applicationId != null && $Object.hasOwnProperty.call(message, "applicationId") && message.applicationId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.applicationId);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified ApplicationReference message, length delimited. Does not implicitly {@link ApplicationReference.verify|verify} messages.
     * @function encodeDelimited
     * @memberof ApplicationReference
     * @static
     * @param {ApplicationReference.$Properties} message ApplicationReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ApplicationReference.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an ApplicationReference message from the specified reader or buffer.
     * @function decode
     * @memberof ApplicationReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {ApplicationReference & ApplicationReference.$Shape} ApplicationReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ApplicationReference.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.ApplicationReference();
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
                        message.applicationId = value;
                    else
                        delete message.applicationId;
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
     * Decodes an ApplicationReference message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof ApplicationReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {ApplicationReference & ApplicationReference.$Shape} ApplicationReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ApplicationReference.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return ApplicationReference;
})();

export const SlotRequest = $root.SlotRequest = (() => {

    /**
     * Properties of a SlotRequest.
     * @typedef {Object} SlotRequest.$Properties
     * @property {string|null} [name] SlotRequest name
     * @property {string|null} [user] SlotRequest user
     * @property {string|null} [queue] SlotRequest queue
     * @property {Object.<string,number>|null} [containerResource] SlotRequest containerResource
     * @property {number|null} [executors] SlotRequest executors
     * @property {number|null} [durationMs] SlotRequest durationMs
     * @property {number|null} [deadline] SlotRequest deadline
     * @property {number|null} [driverContainers] SlotRequest driverContainers
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a SlotRequest.
     * @exports ISlotRequest
     * @interface ISlotRequest
     * @augments SlotRequest.$Properties
     * @deprecated Use SlotRequest.$Properties instead.
     */

    /**
     * Shape of a SlotRequest.
     * @typedef {SlotRequest.$Properties} SlotRequest.$Shape
     */

    /**
     * Constructs a new SlotRequest.
     * @exports SlotRequest
     * @classdesc Represents a SlotRequest.
     * @constructor
     * @param {SlotRequest.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const SlotRequest = function (properties) {
        this.containerResource = {};
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * SlotRequest name.
     * @member {string} name
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.name = "";

    /**
     * SlotRequest user.
     * @member {string} user
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.user = "";

    /**
     * SlotRequest queue.
     * @member {string} queue
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.queue = "";

    /**
     * SlotRequest containerResource.
     * @member {Object.<string,number>} containerResource
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.containerResource = $util.emptyObject;

    /**
     * SlotRequest executors.
     * @member {number} executors
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.executors = 0;

    /**
     * SlotRequest durationMs.
     * @member {number} durationMs
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.durationMs = 0;

    /**
     * SlotRequest deadline.
     * @member {number} deadline
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.deadline = 0;

    /**
     * SlotRequest driverContainers.
     * @member {number} driverContainers
     * @memberof SlotRequest
     * @instance
     */
    SlotRequest.prototype.driverContainers = 0;

    /**
     * Encodes the specified SlotRequest message. Does not implicitly {@link SlotRequest.verify|verify} messages.
     * @function encode
     * @memberof SlotRequest
     * @static
     * @param {SlotRequest.$Properties} message SlotRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    SlotRequest.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
        if (message.user != null && $Object.hasOwnProperty.call(message, "user") && message.user !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.user);
        if (message.queue != null && $Object.hasOwnProperty.call(message, "queue") && message.queue !== "")
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.queue);
        if (message.containerResource != null && $Object.hasOwnProperty.call(message, "containerResource"))
            for (let keys = $Object.keys(message.containerResource), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 4, wireType 2 =*/34).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.containerResource[keys[i]]).ldelim();
        if (message.executors != null && $Object.hasOwnProperty.call(message, "executors") && message.executors !== 0)
            writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.executors);
        if (message.durationMs != null && $Object.hasOwnProperty.call(message, "durationMs") && !$Object.is(message.durationMs, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.durationMs);
        if (message.deadline != null && $Object.hasOwnProperty.call(message, "deadline") && !$Object.is(message.deadline, 0))
            writer.uint32(/* id 7, wireType 1 =*/57).double(message.deadline);
        if (message.driverContainers != null && $Object.hasOwnProperty.call(message, "driverContainers") && message.driverContainers !== 0)
            writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.driverContainers);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified SlotRequest message, length delimited. Does not implicitly {@link SlotRequest.verify|verify} messages.
     * @function encodeDelimited
     * @memberof SlotRequest
     * @static
     * @param {SlotRequest.$Properties} message SlotRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    SlotRequest.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a SlotRequest message from the specified reader or buffer.
     * @function decode
     * @memberof SlotRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {SlotRequest & SlotRequest.$Shape} SlotRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    SlotRequest.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.SlotRequest();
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
                        message.name = value;
                    else
                        delete message.name;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.user = value;
                    else
                        delete message.user;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.queue = value;
                    else
                        delete message.queue;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if (message.containerResource === $util.emptyObject)
                        message.containerResource = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = 0;
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 1)
                                break;
                            value = reader.double();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.containerResource, key);
                    message.containerResource[key] = value;
                    continue;
                }
            case 5: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.executors = value;
                    else
                        delete message.executors;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.durationMs = value;
                    else
                        delete message.durationMs;
                    continue;
                }
            case 7: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.deadline = value;
                    else
                        delete message.deadline;
                    continue;
                }
            case 8: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.driverContainers = value;
                    else
                        delete message.driverContainers;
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
     * Decodes a SlotRequest message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof SlotRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {SlotRequest & SlotRequest.$Shape} SlotRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    SlotRequest.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return SlotRequest;
})();

export const SlotReference = $root.SlotReference = (() => {

    /**
     * Properties of a SlotReference.
     * @typedef {Object} SlotReference.$Properties
     * @property {string|null} [reservationId] SlotReference reservationId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a SlotReference.
     * @exports ISlotReference
     * @interface ISlotReference
     * @augments SlotReference.$Properties
     * @deprecated Use SlotReference.$Properties instead.
     */

    /**
     * Shape of a SlotReference.
     * @typedef {SlotReference.$Properties} SlotReference.$Shape
     */

    /**
     * Constructs a new SlotReference.
     * @exports SlotReference
     * @classdesc Represents a SlotReference.
     * @constructor
     * @param {SlotReference.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const SlotReference = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * SlotReference reservationId.
     * @member {string} reservationId
     * @memberof SlotReference
     * @instance
     */
    SlotReference.prototype.reservationId = "";

    /**
     * Encodes the specified SlotReference message. Does not implicitly {@link SlotReference.verify|verify} messages.
     * @function encode
     * @memberof SlotReference
     * @static
     * @param {SlotReference.$Properties} message SlotReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    SlotReference.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reservationId != null && $Object.hasOwnProperty.call(message, "reservationId") && message.reservationId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.reservationId);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified SlotReference message, length delimited. Does not implicitly {@link SlotReference.verify|verify} messages.
     * @function encodeDelimited
     * @memberof SlotReference
     * @static
     * @param {SlotReference.$Properties} message SlotReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    SlotReference.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a SlotReference message from the specified reader or buffer.
     * @function decode
     * @memberof SlotReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {SlotReference & SlotReference.$Shape} SlotReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    SlotReference.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.SlotReference();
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
                        message.reservationId = value;
                    else
                        delete message.reservationId;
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
     * Decodes a SlotReference message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof SlotReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {SlotReference & SlotReference.$Shape} SlotReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    SlotReference.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return SlotReference;
})();

export const Slot = $root.Slot = (() => {

    /**
     * Properties of a Slot.
     * @typedef {Object} Slot.$Properties
     * @property {string|null} [reservationId] Slot reservationId
     * @property {string|null} [queue] Slot queue
     * @property {number|null} [executors] Slot executors
     * @property {number|null} [start] Slot start
     * @property {number|null} [end] Slot end
     * @property {number|null} [deadline] Slot deadline
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Slot.
     * @exports ISlot
     * @interface ISlot
     * @augments Slot.$Properties
     * @deprecated Use Slot.$Properties instead.
     */

    /**
     * Shape of a Slot.
     * @typedef {Slot.$Properties} Slot.$Shape
     */

    /**
     * Constructs a new Slot.
     * @exports Slot
     * @classdesc Represents a Slot.
     * @constructor
     * @param {Slot.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Slot = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Slot reservationId.
     * @member {string} reservationId
     * @memberof Slot
     * @instance
     */
    Slot.prototype.reservationId = "";

    /**
     * Slot queue.
     * @member {string} queue
     * @memberof Slot
     * @instance
     */
    Slot.prototype.queue = "";

    /**
     * Slot executors.
     * @member {number} executors
     * @memberof Slot
     * @instance
     */
    Slot.prototype.executors = 0;

    /**
     * Slot start.
     * @member {number} start
     * @memberof Slot
     * @instance
     */
    Slot.prototype.start = 0;

    /**
     * Slot end.
     * @member {number} end
     * @memberof Slot
     * @instance
     */
    Slot.prototype.end = 0;

    /**
     * Slot deadline.
     * @member {number} deadline
     * @memberof Slot
     * @instance
     */
    Slot.prototype.deadline = 0;

    /**
     * Encodes the specified Slot message. Does not implicitly {@link Slot.verify|verify} messages.
     * @function encode
     * @memberof Slot
     * @static
     * @param {Slot.$Properties} message Slot message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Slot.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reservationId != null && $Object.hasOwnProperty.call(message, "reservationId") && message.reservationId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.reservationId);
        if (message.queue != null && $Object.hasOwnProperty.call(message, "queue") && message.queue !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.queue);
        if (message.executors != null && $Object.hasOwnProperty.call(message, "executors") && message.executors !== 0)
            writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.executors);
        if (message.start != null && $Object.hasOwnProperty.call(message, "start") && !$Object.is(message.start, 0))
            writer.uint32(/* id 4, wireType 1 =*/33).double(message.start);
        if (message.end != null && $Object.hasOwnProperty.call(message, "end") && !$Object.is(message.end, 0))
            writer.uint32(/* id 5, wireType 1 =*/41).double(message.end);
        if (message.deadline != null && $Object.hasOwnProperty.call(message, "deadline") && !$Object.is(message.deadline, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.deadline);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Slot message, length delimited. Does not implicitly {@link Slot.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Slot
     * @static
     * @param {Slot.$Properties} message Slot message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Slot.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Slot message from the specified reader or buffer.
     * @function decode
     * @memberof Slot
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Slot & Slot.$Shape} Slot
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Slot.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Slot();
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
                        message.reservationId = value;
                    else
                        delete message.reservationId;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.queue = value;
                    else
                        delete message.queue;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.executors = value;
                    else
                        delete message.executors;
                    continue;
                }
            case 4: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.start = value;
                    else
                        delete message.start;
                    continue;
                }
            case 5: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.end = value;
                    else
                        delete message.end;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.deadline = value;
                    else
                        delete message.deadline;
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
     * Decodes a Slot message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Slot
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Slot & Slot.$Shape} Slot
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Slot.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Slot;
})();

export const Admission = $root.Admission = (() => {

    /**
     * Properties of an Admission.
     * @typedef {Object} Admission.$Properties
     * @property {string|null} [applicationId] Admission applicationId
     * @property {string|null} [token] Admission token
     * @property {number|null} [leaseMs] Admission leaseMs
     * @property {number|null} [obtainable] Admission obtainable
     * @property {string|null} [scope] Admission scope
     * @property {string|null} [managerHost] Admission managerHost
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Admission.
     * @exports IAdmission
     * @interface IAdmission
     * @augments Admission.$Properties
     * @deprecated Use Admission.$Properties instead.
     */

    /**
     * Shape of an Admission.
     * @typedef {Admission.$Properties} Admission.$Shape
     */

    /**
     * Constructs a new Admission.
     * @exports Admission
     * @classdesc Represents an Admission.
     * @constructor
     * @param {Admission.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Admission = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Admission applicationId.
     * @member {string} applicationId
     * @memberof Admission
     * @instance
     */
    Admission.prototype.applicationId = "";

    /**
     * Admission token.
     * @member {string} token
     * @memberof Admission
     * @instance
     */
    Admission.prototype.token = "";

    /**
     * Admission leaseMs.
     * @member {number} leaseMs
     * @memberof Admission
     * @instance
     */
    Admission.prototype.leaseMs = 0;

    /**
     * Admission obtainable.
     * @member {number} obtainable
     * @memberof Admission
     * @instance
     */
    Admission.prototype.obtainable = 0;

    /**
     * Admission scope.
     * @member {string} scope
     * @memberof Admission
     * @instance
     */
    Admission.prototype.scope = "";

    /**
     * Admission managerHost.
     * @member {string} managerHost
     * @memberof Admission
     * @instance
     */
    Admission.prototype.managerHost = "";

    /**
     * Encodes the specified Admission message. Does not implicitly {@link Admission.verify|verify} messages.
     * @function encode
     * @memberof Admission
     * @static
     * @param {Admission.$Properties} message Admission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Admission.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.applicationId != null && $Object.hasOwnProperty.call(message, "applicationId") && message.applicationId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.applicationId);
        if (message.token != null && $Object.hasOwnProperty.call(message, "token") && message.token !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.token);
        if (message.leaseMs != null && $Object.hasOwnProperty.call(message, "leaseMs") && message.leaseMs !== 0)
            writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.leaseMs);
        if (message.obtainable != null && $Object.hasOwnProperty.call(message, "obtainable") && message.obtainable !== 0)
            writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.obtainable);
        if (message.scope != null && $Object.hasOwnProperty.call(message, "scope") && message.scope !== "")
            writer.uint32(/* id 5, wireType 2 =*/42).string(message.scope);
        if (message.managerHost != null && $Object.hasOwnProperty.call(message, "managerHost") && message.managerHost !== "")
            writer.uint32(/* id 6, wireType 2 =*/50).string(message.managerHost);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Admission message, length delimited. Does not implicitly {@link Admission.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Admission
     * @static
     * @param {Admission.$Properties} message Admission message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Admission.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Admission message from the specified reader or buffer.
     * @function decode
     * @memberof Admission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Admission & Admission.$Shape} Admission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Admission.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Admission();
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
                        message.applicationId = value;
                    else
                        delete message.applicationId;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.token = value;
                    else
                        delete message.token;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.leaseMs = value;
                    else
                        delete message.leaseMs;
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.obtainable = value;
                    else
                        delete message.obtainable;
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.scope = value;
                    else
                        delete message.scope;
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.managerHost = value;
                    else
                        delete message.managerHost;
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
     * Decodes an Admission message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Admission
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Admission & Admission.$Shape} Admission
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Admission.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Admission;
})();

export const Reconnection = $root.Reconnection = (() => {

    /**
     * Properties of a Reconnection.
     * @typedef {Object} Reconnection.$Properties
     * @property {string|null} [scope] Reconnection scope
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Reconnection.
     * @exports IReconnection
     * @interface IReconnection
     * @augments Reconnection.$Properties
     * @deprecated Use Reconnection.$Properties instead.
     */

    /**
     * Shape of a Reconnection.
     * @typedef {Reconnection.$Properties} Reconnection.$Shape
     */

    /**
     * Constructs a new Reconnection.
     * @exports Reconnection
     * @classdesc Represents a Reconnection.
     * @constructor
     * @param {Reconnection.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Reconnection = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Reconnection scope.
     * @member {string} scope
     * @memberof Reconnection
     * @instance
     */
    Reconnection.prototype.scope = "";

    /**
     * Encodes the specified Reconnection message. Does not implicitly {@link Reconnection.verify|verify} messages.
     * @function encode
     * @memberof Reconnection
     * @static
     * @param {Reconnection.$Properties} message Reconnection message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Reconnection.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.scope != null && $Object.hasOwnProperty.call(message, "scope") && message.scope !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.scope);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Reconnection message, length delimited. Does not implicitly {@link Reconnection.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Reconnection
     * @static
     * @param {Reconnection.$Properties} message Reconnection message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Reconnection.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Reconnection message from the specified reader or buffer.
     * @function decode
     * @memberof Reconnection
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Reconnection & Reconnection.$Shape} Reconnection
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Reconnection.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Reconnection();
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
                        message.scope = value;
                    else
                        delete message.scope;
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
     * Decodes a Reconnection message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Reconnection
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Reconnection & Reconnection.$Shape} Reconnection
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Reconnection.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Reconnection;
})();

export const Holdings = $root.Holdings = (() => {

    /**
     * Properties of a Holdings.
     * @typedef {Object} Holdings.$Properties
     * @property {Array.<string>|null} [requestIds] Holdings requestIds
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Holdings.
     * @exports IHoldings
     * @interface IHoldings
     * @augments Holdings.$Properties
     * @deprecated Use Holdings.$Properties instead.
     */

    /**
     * Shape of a Holdings.
     * @typedef {Holdings.$Properties} Holdings.$Shape
     */

    /**
     * Constructs a new Holdings.
     * @exports Holdings
     * @classdesc Represents a Holdings.
     * @constructor
     * @param {Holdings.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Holdings = function (properties) {
        this.requestIds = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Holdings requestIds.
     * @member {Array.<string>} requestIds
     * @memberof Holdings
     * @instance
     */
    Holdings.prototype.requestIds = $util.emptyArray;

    /**
     * Encodes the specified Holdings message. Does not implicitly {@link Holdings.verify|verify} messages.
     * @function encode
     * @memberof Holdings
     * @static
     * @param {Holdings.$Properties} message Holdings message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Holdings.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.requestIds != null && message.requestIds.length)
            for (let i = 0; i < message.requestIds.length; ++i)
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.requestIds[i]);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Holdings message, length delimited. Does not implicitly {@link Holdings.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Holdings
     * @static
     * @param {Holdings.$Properties} message Holdings message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Holdings.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Holdings message from the specified reader or buffer.
     * @function decode
     * @memberof Holdings
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Holdings & Holdings.$Shape} Holdings
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Holdings.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Holdings();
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
                    if (!(message.requestIds && message.requestIds.length))
                        message.requestIds = [];
                    message.requestIds.push(reader.stringVerify());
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
     * Decodes a Holdings message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Holdings
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Holdings & Holdings.$Shape} Holdings
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Holdings.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Holdings;
})();

export const ExecutorRequest = $root.ExecutorRequest = (() => {

    /**
     * Properties of an ExecutorRequest.
     * @typedef {Object} ExecutorRequest.$Properties
     * @property {string|null} [requestId] ExecutorRequest requestId
     * @property {Object.<string,number>|null} [resource] ExecutorRequest resource
     * @property {Array.<string>|null} [preferredHosts] ExecutorRequest preferredHosts
     * @property {Object.<string,string>|null} [env] ExecutorRequest env
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an ExecutorRequest.
     * @exports IExecutorRequest
     * @interface IExecutorRequest
     * @augments ExecutorRequest.$Properties
     * @deprecated Use ExecutorRequest.$Properties instead.
     */

    /**
     * Shape of an ExecutorRequest.
     * @typedef {ExecutorRequest.$Properties} ExecutorRequest.$Shape
     */

    /**
     * Constructs a new ExecutorRequest.
     * @exports ExecutorRequest
     * @classdesc Represents an ExecutorRequest.
     * @constructor
     * @param {ExecutorRequest.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const ExecutorRequest = function (properties) {
        this.resource = {};
        this.preferredHosts = [];
        this.env = {};
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * ExecutorRequest requestId.
     * @member {string} requestId
     * @memberof ExecutorRequest
     * @instance
     */
    ExecutorRequest.prototype.requestId = "";

    /**
     * ExecutorRequest resource.
     * @member {Object.<string,number>} resource
     * @memberof ExecutorRequest
     * @instance
     */
    ExecutorRequest.prototype.resource = $util.emptyObject;

    /**
     * ExecutorRequest preferredHosts.
     * @member {Array.<string>} preferredHosts
     * @memberof ExecutorRequest
     * @instance
     */
    ExecutorRequest.prototype.preferredHosts = $util.emptyArray;

    /**
     * ExecutorRequest env.
     * @member {Object.<string,string>} env
     * @memberof ExecutorRequest
     * @instance
     */
    ExecutorRequest.prototype.env = $util.emptyObject;

    /**
     * Encodes the specified ExecutorRequest message. Does not implicitly {@link ExecutorRequest.verify|verify} messages.
     * @function encode
     * @memberof ExecutorRequest
     * @static
     * @param {ExecutorRequest.$Properties} message ExecutorRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ExecutorRequest.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.requestId != null && $Object.hasOwnProperty.call(message, "requestId") && message.requestId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.requestId);
        if (message.resource != null && $Object.hasOwnProperty.call(message, "resource"))
            for (let keys = $Object.keys(message.resource), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 2, wireType 2 =*/18).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.resource[keys[i]]).ldelim();
        if (message.preferredHosts != null && message.preferredHosts.length)
            for (let i = 0; i < message.preferredHosts.length; ++i)
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.preferredHosts[i]);
        if (message.env != null && $Object.hasOwnProperty.call(message, "env"))
            for (let keys = $Object.keys(message.env), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 4, wireType 2 =*/34).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.env[keys[i]]).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified ExecutorRequest message, length delimited. Does not implicitly {@link ExecutorRequest.verify|verify} messages.
     * @function encodeDelimited
     * @memberof ExecutorRequest
     * @static
     * @param {ExecutorRequest.$Properties} message ExecutorRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ExecutorRequest.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an ExecutorRequest message from the specified reader or buffer.
     * @function decode
     * @memberof ExecutorRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {ExecutorRequest & ExecutorRequest.$Shape} ExecutorRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ExecutorRequest.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.ExecutorRequest();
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
                        message.requestId = value;
                    else
                        delete message.requestId;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if (message.resource === $util.emptyObject)
                        message.resource = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = 0;
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 1)
                                break;
                            value = reader.double();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.resource, key);
                    message.resource[key] = value;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if (!(message.preferredHosts && message.preferredHosts.length))
                        message.preferredHosts = [];
                    message.preferredHosts.push(reader.stringVerify());
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if (message.env === $util.emptyObject)
                        message.env = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = "";
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 2)
                                break;
                            value = reader.stringVerify();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.env, key);
                    message.env[key] = value;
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
     * Decodes an ExecutorRequest message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof ExecutorRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {ExecutorRequest & ExecutorRequest.$Shape} ExecutorRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ExecutorRequest.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return ExecutorRequest;
})();

export const GangRequest = $root.GangRequest = (() => {

    /**
     * Properties of a GangRequest.
     * @typedef {Object} GangRequest.$Properties
     * @property {Array.<ExecutorRequest.$Properties>|null} [members] GangRequest members
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a GangRequest.
     * @exports IGangRequest
     * @interface IGangRequest
     * @augments GangRequest.$Properties
     * @deprecated Use GangRequest.$Properties instead.
     */

    /**
     * Shape of a GangRequest.
     * @typedef {GangRequest.$Properties} GangRequest.$Shape
     */

    /**
     * Constructs a new GangRequest.
     * @exports GangRequest
     * @classdesc Represents a GangRequest.
     * @constructor
     * @param {GangRequest.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const GangRequest = function (properties) {
        this.members = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * GangRequest members.
     * @member {Array.<ExecutorRequest.$Properties>} members
     * @memberof GangRequest
     * @instance
     */
    GangRequest.prototype.members = $util.emptyArray;

    /**
     * Encodes the specified GangRequest message. Does not implicitly {@link GangRequest.verify|verify} messages.
     * @function encode
     * @memberof GangRequest
     * @static
     * @param {GangRequest.$Properties} message GangRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    GangRequest.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.members != null && message.members.length)
            for (let i = 0; i < message.members.length; ++i)
                $root.ExecutorRequest.encode(message.members[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified GangRequest message, length delimited. Does not implicitly {@link GangRequest.verify|verify} messages.
     * @function encodeDelimited
     * @memberof GangRequest
     * @static
     * @param {GangRequest.$Properties} message GangRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    GangRequest.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a GangRequest message from the specified reader or buffer.
     * @function decode
     * @memberof GangRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {GangRequest & GangRequest.$Shape} GangRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    GangRequest.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.GangRequest();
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
                    if (!(message.members && message.members.length))
                        message.members = [];
                    message.members.push($root.ExecutorRequest.decode(reader, reader.size(), $undefined, _depth + 1));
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
     * Decodes a GangRequest message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof GangRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {GangRequest & GangRequest.$Shape} GangRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    GangRequest.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return GangRequest;
})();

export const RequestReference = $root.RequestReference = (() => {

    /**
     * Properties of a RequestReference.
     * @typedef {Object} RequestReference.$Properties
     * @property {string|null} [requestId] RequestReference requestId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a RequestReference.
     * @exports IRequestReference
     * @interface IRequestReference
     * @augments RequestReference.$Properties
     * @deprecated Use RequestReference.$Properties instead.
     */

    /**
     * Shape of a RequestReference.
     * @typedef {RequestReference.$Properties} RequestReference.$Shape
     */

    /**
     * Constructs a new RequestReference.
     * @exports RequestReference
     * @classdesc Represents a RequestReference.
     * @constructor
     * @param {RequestReference.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const RequestReference = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * RequestReference requestId.
     * @member {string} requestId
     * @memberof RequestReference
     * @instance
     */
    RequestReference.prototype.requestId = "";

    /**
     * Encodes the specified RequestReference message. Does not implicitly {@link RequestReference.verify|verify} messages.
     * @function encode
     * @memberof RequestReference
     * @static
     * @param {RequestReference.$Properties} message RequestReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    RequestReference.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.requestId != null && $Object.hasOwnProperty.call(message, "requestId") && message.requestId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.requestId);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified RequestReference message, length delimited. Does not implicitly {@link RequestReference.verify|verify} messages.
     * @function encodeDelimited
     * @memberof RequestReference
     * @static
     * @param {RequestReference.$Properties} message RequestReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    RequestReference.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a RequestReference message from the specified reader or buffer.
     * @function decode
     * @memberof RequestReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {RequestReference & RequestReference.$Shape} RequestReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    RequestReference.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.RequestReference();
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
                        message.requestId = value;
                    else
                        delete message.requestId;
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
     * Decodes a RequestReference message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof RequestReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {RequestReference & RequestReference.$Shape} RequestReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    RequestReference.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return RequestReference;
})();

export const Finish = $root.Finish = (() => {

    /**
     * Properties of a Finish.
     * @typedef {Object} Finish.$Properties
     * @property {boolean|null} [succeeded] Finish succeeded
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Finish.
     * @exports IFinish
     * @interface IFinish
     * @augments Finish.$Properties
     * @deprecated Use Finish.$Properties instead.
     */

    /**
     * Shape of a Finish.
     * @typedef {Finish.$Properties} Finish.$Shape
     */

    /**
     * Constructs a new Finish.
     * @exports Finish
     * @classdesc Represents a Finish.
     * @constructor
     * @param {Finish.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Finish = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Finish succeeded.
     * @member {boolean} succeeded
     * @memberof Finish
     * @instance
     */
    Finish.prototype.succeeded = false;

    /**
     * Encodes the specified Finish message. Does not implicitly {@link Finish.verify|verify} messages.
     * @function encode
     * @memberof Finish
     * @static
     * @param {Finish.$Properties} message Finish message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Finish.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.succeeded != null && $Object.hasOwnProperty.call(message, "succeeded") && message.succeeded !== false)
            writer.uint32(/* id 1, wireType 0 =*/8).bool(message.succeeded);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Finish message, length delimited. Does not implicitly {@link Finish.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Finish
     * @static
     * @param {Finish.$Properties} message Finish message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Finish.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Finish message from the specified reader or buffer.
     * @function decode
     * @memberof Finish
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Finish & Finish.$Shape} Finish
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Finish.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Finish();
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
                    if (value = reader.bool())
                        message.succeeded = value;
                    else
                        delete message.succeeded;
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
     * Decodes a Finish message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Finish
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Finish & Finish.$Shape} Finish
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Finish.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Finish;
})();

export const Loss = $root.Loss = (() => {

    /**
     * Properties of a Loss.
     * @typedef {Object} Loss.$Properties
     * @property {string|null} [requestId] Loss requestId
     * @property {string|null} [reason] Loss reason
     * @property {string|null} [message] Loss message
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Loss.
     * @exports ILoss
     * @interface ILoss
     * @augments Loss.$Properties
     * @deprecated Use Loss.$Properties instead.
     */

    /**
     * Shape of a Loss.
     * @typedef {Loss.$Properties} Loss.$Shape
     */

    /**
     * Constructs a new Loss.
     * @exports Loss
     * @classdesc Represents a Loss.
     * @constructor
     * @param {Loss.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Loss = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Loss requestId.
     * @member {string} requestId
     * @memberof Loss
     * @instance
     */
    Loss.prototype.requestId = "";

    /**
     * Loss reason.
     * @member {string} reason
     * @memberof Loss
     * @instance
     */
    Loss.prototype.reason = "";

    /**
     * Loss message.
     * @member {string} message
     * @memberof Loss
     * @instance
     */
    Loss.prototype.message = "";

    /**
     * Encodes the specified Loss message. Does not implicitly {@link Loss.verify|verify} messages.
     * @function encode
     * @memberof Loss
     * @static
     * @param {Loss.$Properties} message Loss message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Loss.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.requestId != null && $Object.hasOwnProperty.call(message, "requestId") && message.requestId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.requestId);
        if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.reason);
        if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.message);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Loss message, length delimited. Does not implicitly {@link Loss.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Loss
     * @static
     * @param {Loss.$Properties} message Loss message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Loss.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Loss message from the specified reader or buffer.
     * @function decode
     * @memberof Loss
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Loss & Loss.$Shape} Loss
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Loss.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Loss();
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
                        message.requestId = value;
                    else
                        delete message.requestId;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.reason = value;
                    else
                        delete message.reason;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.message = value;
                    else
                        delete message.message;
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
     * Decodes a Loss message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Loss
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Loss & Loss.$Shape} Loss
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Loss.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Loss;
})();

export const Drain = $root.Drain = (() => {

    /**
     * Properties of a Drain.
     * @typedef {Object} Drain.$Properties
     * @property {string|null} [requestId] Drain requestId
     * @property {number|null} [deadline] Drain deadline
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Drain.
     * @exports IDrain
     * @interface IDrain
     * @augments Drain.$Properties
     * @deprecated Use Drain.$Properties instead.
     */

    /**
     * Shape of a Drain.
     * @typedef {Drain.$Properties} Drain.$Shape
     */

    /**
     * Constructs a new Drain.
     * @exports Drain
     * @classdesc Represents a Drain.
     * @constructor
     * @param {Drain.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Drain = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Drain requestId.
     * @member {string} requestId
     * @memberof Drain
     * @instance
     */
    Drain.prototype.requestId = "";

    /**
     * Drain deadline.
     * @member {number} deadline
     * @memberof Drain
     * @instance
     */
    Drain.prototype.deadline = 0;

    /**
     * Encodes the specified Drain message. Does not implicitly {@link Drain.verify|verify} messages.
     * @function encode
     * @memberof Drain
     * @static
     * @param {Drain.$Properties} message Drain message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Drain.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.requestId != null && $Object.hasOwnProperty.call(message, "requestId") && message.requestId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.requestId);
        if (message.deadline != null && $Object.hasOwnProperty.call(message, "deadline") && !$Object.is(message.deadline, 0))
            writer.uint32(/* id 2, wireType 1 =*/17).double(message.deadline);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Drain message, length delimited. Does not implicitly {@link Drain.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Drain
     * @static
     * @param {Drain.$Properties} message Drain message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Drain.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Drain message from the specified reader or buffer.
     * @function decode
     * @memberof Drain
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Drain & Drain.$Shape} Drain
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Drain.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Drain();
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
                        message.requestId = value;
                    else
                        delete message.requestId;
                    continue;
                }
            case 2: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.deadline = value;
                    else
                        delete message.deadline;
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
     * Decodes a Drain message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Drain
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Drain & Drain.$Shape} Drain
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Drain.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Drain;
})();

export const Wait = $root.Wait = (() => {

    /**
     * Properties of a Wait.
     * @typedef {Object} Wait.$Properties
     * @property {string|null} [reason] Wait reason
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Wait.
     * @exports IWait
     * @interface IWait
     * @augments Wait.$Properties
     * @deprecated Use Wait.$Properties instead.
     */

    /**
     * Shape of a Wait.
     * @typedef {Wait.$Properties} Wait.$Shape
     */

    /**
     * Constructs a new Wait.
     * @exports Wait
     * @classdesc Represents a Wait.
     * @constructor
     * @param {Wait.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Wait = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Wait reason.
     * @member {string} reason
     * @memberof Wait
     * @instance
     */
    Wait.prototype.reason = "";

    /**
     * Encodes the specified Wait message. Does not implicitly {@link Wait.verify|verify} messages.
     * @function encode
     * @memberof Wait
     * @static
     * @param {Wait.$Properties} message Wait message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Wait.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.reason);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Wait message, length delimited. Does not implicitly {@link Wait.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Wait
     * @static
     * @param {Wait.$Properties} message Wait message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Wait.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Wait message from the specified reader or buffer.
     * @function decode
     * @memberof Wait
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Wait & Wait.$Shape} Wait
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Wait.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Wait();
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
                        message.reason = value;
                    else
                        delete message.reason;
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
     * Decodes a Wait message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Wait
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Wait & Wait.$Shape} Wait
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Wait.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Wait;
})();

export const Termination = $root.Termination = (() => {

    /**
     * Properties of a Termination.
     * @typedef {Object} Termination.$Properties
     * @property {string|null} [code] Termination code
     * @property {string|null} [message] Termination message
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Termination.
     * @exports ITermination
     * @interface ITermination
     * @augments Termination.$Properties
     * @deprecated Use Termination.$Properties instead.
     */

    /**
     * Shape of a Termination.
     * @typedef {Termination.$Properties} Termination.$Shape
     */

    /**
     * Constructs a new Termination.
     * @exports Termination
     * @classdesc Represents a Termination.
     * @constructor
     * @param {Termination.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Termination = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Termination code.
     * @member {string} code
     * @memberof Termination
     * @instance
     */
    Termination.prototype.code = "";

    /**
     * Termination message.
     * @member {string} message
     * @memberof Termination
     * @instance
     */
    Termination.prototype.message = "";

    /**
     * Encodes the specified Termination message. Does not implicitly {@link Termination.verify|verify} messages.
     * @function encode
     * @memberof Termination
     * @static
     * @param {Termination.$Properties} message Termination message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Termination.encode = function (message, writer, _depth) {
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
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Termination message, length delimited. Does not implicitly {@link Termination.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Termination
     * @static
     * @param {Termination.$Properties} message Termination message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Termination.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Termination message from the specified reader or buffer.
     * @function decode
     * @memberof Termination
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Termination & Termination.$Shape} Termination
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Termination.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Termination();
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
     * Decodes a Termination message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Termination
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Termination & Termination.$Shape} Termination
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Termination.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Termination;
})();

export const Registration = $root.Registration = (() => {

    /**
     * Properties of a Registration.
     * @typedef {Object} Registration.$Properties
     * @property {string|null} [host] Registration host
     * @property {Object.<string,number>|null} [capacity] Registration capacity
     * @property {number|null} [pid] Registration pid
     * @property {string|null} [label] Registration label
     * @property {boolean|null} [isChild] Registration isChild
     * @property {Membership.$Properties|null} [former] Registration former
     * @property {Array.<Container.$Properties>|null} [containers] Registration containers
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Registration.
     * @exports IRegistration
     * @interface IRegistration
     * @augments Registration.$Properties
     * @deprecated Use Registration.$Properties instead.
     */

    /**
     * Shape of a Registration.
     * @typedef {Registration.$Properties} Registration.$Shape
     */

    /**
     * Constructs a new Registration.
     * @exports Registration
     * @classdesc Represents a Registration.
     * @constructor
     * @param {Registration.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Registration = function (properties) {
        this.capacity = {};
        this.containers = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Registration host.
     * @member {string} host
     * @memberof Registration
     * @instance
     */
    Registration.prototype.host = "";

    /**
     * Registration capacity.
     * @member {Object.<string,number>} capacity
     * @memberof Registration
     * @instance
     */
    Registration.prototype.capacity = $util.emptyObject;

    /**
     * Registration pid.
     * @member {number} pid
     * @memberof Registration
     * @instance
     */
    Registration.prototype.pid = 0;

    /**
     * Registration label.
     * @member {string} label
     * @memberof Registration
     * @instance
     */
    Registration.prototype.label = "";

    /**
     * Registration isChild.
     * @member {boolean} isChild
     * @memberof Registration
     * @instance
     */
    Registration.prototype.isChild = false;

    /**
     * Registration former.
     * @member {Membership.$Properties|null|undefined} former
     * @memberof Registration
     * @instance
     */
    Registration.prototype.former = null;

    /**
     * Registration containers.
     * @member {Array.<Container.$Properties>} containers
     * @memberof Registration
     * @instance
     */
    Registration.prototype.containers = $util.emptyArray;

    /**
     * Encodes the specified Registration message. Does not implicitly {@link Registration.verify|verify} messages.
     * @function encode
     * @memberof Registration
     * @static
     * @param {Registration.$Properties} message Registration message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Registration.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.host);
        if (message.capacity != null && $Object.hasOwnProperty.call(message, "capacity"))
            for (let keys = $Object.keys(message.capacity), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 2, wireType 2 =*/18).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.capacity[keys[i]]).ldelim();
        if (message.pid != null && $Object.hasOwnProperty.call(message, "pid") && message.pid !== 0)
            writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.pid);
        if (message.label != null && $Object.hasOwnProperty.call(message, "label") && message.label !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.label);
        if (message.isChild != null && $Object.hasOwnProperty.call(message, "isChild") && message.isChild !== false)
            writer.uint32(/* id 5, wireType 0 =*/40).bool(message.isChild);
        if (message.former != null && $Object.hasOwnProperty.call(message, "former"))
            $root.Membership.encode(message.former, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
        if (message.containers != null && message.containers.length)
            for (let i = 0; i < message.containers.length; ++i)
                $root.Container.encode(message.containers[i], writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Registration message, length delimited. Does not implicitly {@link Registration.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Registration
     * @static
     * @param {Registration.$Properties} message Registration message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Registration.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Registration message from the specified reader or buffer.
     * @function decode
     * @memberof Registration
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Registration & Registration.$Shape} Registration
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Registration.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Registration();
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
                    if (wireType !== 2)
                        break;
                    if (message.capacity === $util.emptyObject)
                        message.capacity = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = 0;
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 1)
                                break;
                            value = reader.double();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.capacity, key);
                    message.capacity[key] = value;
                    continue;
                }
            case 3: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.pid = value;
                    else
                        delete message.pid;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.label = value;
                    else
                        delete message.label;
                    continue;
                }
            case 5: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.bool())
                        message.isChild = value;
                    else
                        delete message.isChild;
                    continue;
                }
            case 6: {
                    if (wireType !== 2)
                        break;
                    message.former = $root.Membership.decode(reader, reader.size(), $undefined, _depth + 1, message.former);
                    continue;
                }
            case 7: {
                    if (wireType !== 2)
                        break;
                    if (!(message.containers && message.containers.length))
                        message.containers = [];
                    message.containers.push($root.Container.decode(reader, reader.size(), $undefined, _depth + 1));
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
     * Decodes a Registration message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Registration
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Registration & Registration.$Shape} Registration
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Registration.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Registration;
})();

export const Membership = $root.Membership = (() => {

    /**
     * Properties of a Membership.
     * @typedef {Object} Membership.$Properties
     * @property {string|null} [nodeId] Membership nodeId
     * @property {number|null} [leaseMs] Membership leaseMs
     * @property {number|null} [clusterId] Membership clusterId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Membership.
     * @exports IMembership
     * @interface IMembership
     * @augments Membership.$Properties
     * @deprecated Use Membership.$Properties instead.
     */

    /**
     * Shape of a Membership.
     * @typedef {Membership.$Properties} Membership.$Shape
     */

    /**
     * Constructs a new Membership.
     * @exports Membership
     * @classdesc Represents a Membership.
     * @constructor
     * @param {Membership.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Membership = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Membership nodeId.
     * @member {string} nodeId
     * @memberof Membership
     * @instance
     */
    Membership.prototype.nodeId = "";

    /**
     * Membership leaseMs.
     * @member {number} leaseMs
     * @memberof Membership
     * @instance
     */
    Membership.prototype.leaseMs = 0;

    /**
     * Membership clusterId.
     * @member {number} clusterId
     * @memberof Membership
     * @instance
     */
    Membership.prototype.clusterId = 0;

    /**
     * Encodes the specified Membership message. Does not implicitly {@link Membership.verify|verify} messages.
     * @function encode
     * @memberof Membership
     * @static
     * @param {Membership.$Properties} message Membership message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Membership.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.nodeId != null && $Object.hasOwnProperty.call(message, "nodeId") && message.nodeId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.nodeId);
        if (message.leaseMs != null && $Object.hasOwnProperty.call(message, "leaseMs") && message.leaseMs !== 0)
            writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.leaseMs);
        if (message.clusterId != null && $Object.hasOwnProperty.call(message, "clusterId") && !$Object.is(message.clusterId, 0))
            writer.uint32(/* id 3, wireType 1 =*/25).double(message.clusterId);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Membership message, length delimited. Does not implicitly {@link Membership.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Membership
     * @static
     * @param {Membership.$Properties} message Membership message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Membership.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Membership message from the specified reader or buffer.
     * @function decode
     * @memberof Membership
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Membership & Membership.$Shape} Membership
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Membership.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Membership();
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
                        message.nodeId = value;
                    else
                        delete message.nodeId;
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.leaseMs = value;
                    else
                        delete message.leaseMs;
                    continue;
                }
            case 3: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.clusterId = value;
                    else
                        delete message.clusterId;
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
     * Decodes a Membership message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Membership
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Membership & Membership.$Shape} Membership
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Membership.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Membership;
})();

export const Signal = $root.Signal = (() => {

    /**
     * Properties of a Signal.
     * @typedef {Object} Signal.$Properties
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Signal.
     * @exports ISignal
     * @interface ISignal
     * @augments Signal.$Properties
     * @deprecated Use Signal.$Properties instead.
     */

    /**
     * Shape of a Signal.
     * @typedef {Signal.$Properties} Signal.$Shape
     */

    /**
     * Constructs a new Signal.
     * @exports Signal
     * @classdesc Represents a Signal.
     * @constructor
     * @param {Signal.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Signal = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Encodes the specified Signal message. Does not implicitly {@link Signal.verify|verify} messages.
     * @function encode
     * @memberof Signal
     * @static
     * @param {Signal.$Properties} message Signal message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Signal.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Signal message, length delimited. Does not implicitly {@link Signal.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Signal
     * @static
     * @param {Signal.$Properties} message Signal message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Signal.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Signal message from the specified reader or buffer.
     * @function decode
     * @memberof Signal
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Signal & Signal.$Shape} Signal
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Signal.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Signal();
        while (reader.pos < end) {
            let start = reader.pos;
            let tag = reader.tag();
            if (tag === _end) {
                _end = $undefined;
                break;
            }
            reader.skipType(tag & 7, _depth, tag);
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
     * Decodes a Signal message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Signal
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Signal & Signal.$Shape} Signal
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Signal.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Signal;
})();

export const Container = $root.Container = (() => {

    /**
     * Properties of a Container.
     * @typedef {Object} Container.$Properties
     * @property {string|null} [id] Container id
     * @property {string|null} [applicationId] Container applicationId
     * @property {string|null} [requestId] Container requestId
     * @property {string|null} [role] Container role
     * @property {Object.<string,number>|null} [resource] Container resource
     * @property {number|null} [startedAt] Container startedAt
     * @property {string|null} [gang] Container gang
     * @property {number|null} [pid] Container pid
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Container.
     * @exports IContainer
     * @interface IContainer
     * @augments Container.$Properties
     * @deprecated Use Container.$Properties instead.
     */

    /**
     * Shape of a Container.
     * @typedef {Container.$Properties} Container.$Shape
     */

    /**
     * Constructs a new Container.
     * @exports Container
     * @classdesc Represents a Container.
     * @constructor
     * @param {Container.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Container = function (properties) {
        this.resource = {};
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Container id.
     * @member {string} id
     * @memberof Container
     * @instance
     */
    Container.prototype.id = "";

    /**
     * Container applicationId.
     * @member {string} applicationId
     * @memberof Container
     * @instance
     */
    Container.prototype.applicationId = "";

    /**
     * Container requestId.
     * @member {string} requestId
     * @memberof Container
     * @instance
     */
    Container.prototype.requestId = "";

    /**
     * Container role.
     * @member {string} role
     * @memberof Container
     * @instance
     */
    Container.prototype.role = "";

    /**
     * Container resource.
     * @member {Object.<string,number>} resource
     * @memberof Container
     * @instance
     */
    Container.prototype.resource = $util.emptyObject;

    /**
     * Container startedAt.
     * @member {number} startedAt
     * @memberof Container
     * @instance
     */
    Container.prototype.startedAt = 0;

    /**
     * Container gang.
     * @member {string} gang
     * @memberof Container
     * @instance
     */
    Container.prototype.gang = "";

    /**
     * Container pid.
     * @member {number} pid
     * @memberof Container
     * @instance
     */
    Container.prototype.pid = 0;

    /**
     * Encodes the specified Container message. Does not implicitly {@link Container.verify|verify} messages.
     * @function encode
     * @memberof Container
     * @static
     * @param {Container.$Properties} message Container message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Container.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
        if (message.applicationId != null && $Object.hasOwnProperty.call(message, "applicationId") && message.applicationId !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.applicationId);
        if (message.requestId != null && $Object.hasOwnProperty.call(message, "requestId") && message.requestId !== "")
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.requestId);
        if (message.role != null && $Object.hasOwnProperty.call(message, "role") && message.role !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.role);
        if (message.resource != null && $Object.hasOwnProperty.call(message, "resource"))
            for (let keys = $Object.keys(message.resource), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 5, wireType 2 =*/42).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.resource[keys[i]]).ldelim();
        if (message.startedAt != null && $Object.hasOwnProperty.call(message, "startedAt") && !$Object.is(message.startedAt, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.startedAt);
        if (message.gang != null && $Object.hasOwnProperty.call(message, "gang") && message.gang !== "")
            writer.uint32(/* id 7, wireType 2 =*/58).string(message.gang);
        if (message.pid != null && $Object.hasOwnProperty.call(message, "pid") && message.pid !== 0)
            writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.pid);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Container message, length delimited. Does not implicitly {@link Container.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Container
     * @static
     * @param {Container.$Properties} message Container message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Container.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Container message from the specified reader or buffer.
     * @function decode
     * @memberof Container
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Container & Container.$Shape} Container
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Container.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Container();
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
                        message.applicationId = value;
                    else
                        delete message.applicationId;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.requestId = value;
                    else
                        delete message.requestId;
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.role = value;
                    else
                        delete message.role;
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    if (message.resource === $util.emptyObject)
                        message.resource = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = 0;
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 1)
                                break;
                            value = reader.double();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.resource, key);
                    message.resource[key] = value;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.startedAt = value;
                    else
                        delete message.startedAt;
                    continue;
                }
            case 7: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.gang = value;
                    else
                        delete message.gang;
                    continue;
                }
            case 8: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.pid = value;
                    else
                        delete message.pid;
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
     * Decodes a Container message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Container
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Container & Container.$Shape} Container
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Container.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Container;
})();

export const Launch = $root.Launch = (() => {

    /**
     * Properties of a Launch.
     * @typedef {Object} Launch.$Properties
     * @property {Container.$Properties|null} [container] Launch container
     * @property {Object.<string,string>|null} [env] Launch env
     * @property {Array.<string>|null} [command] Launch command
     * @property {string|null} [directory] Launch directory
     * @property {Uint8Array|null} [archive] Launch archive
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Launch.
     * @exports ILaunch
     * @interface ILaunch
     * @augments Launch.$Properties
     * @deprecated Use Launch.$Properties instead.
     */

    /**
     * Shape of a Launch.
     * @typedef {Launch.$Properties} Launch.$Shape
     */

    /**
     * Constructs a new Launch.
     * @exports Launch
     * @classdesc Represents a Launch.
     * @constructor
     * @param {Launch.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Launch = function (properties) {
        this.env = {};
        this.command = [];
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Launch container.
     * @member {Container.$Properties|null|undefined} container
     * @memberof Launch
     * @instance
     */
    Launch.prototype.container = null;

    /**
     * Launch env.
     * @member {Object.<string,string>} env
     * @memberof Launch
     * @instance
     */
    Launch.prototype.env = $util.emptyObject;

    /**
     * Launch command.
     * @member {Array.<string>} command
     * @memberof Launch
     * @instance
     */
    Launch.prototype.command = $util.emptyArray;

    /**
     * Launch directory.
     * @member {string} directory
     * @memberof Launch
     * @instance
     */
    Launch.prototype.directory = "";

    /**
     * Launch archive.
     * @member {Uint8Array} archive
     * @memberof Launch
     * @instance
     */
    Launch.prototype.archive = $util.newBuffer([]);

    /**
     * Encodes the specified Launch message. Does not implicitly {@link Launch.verify|verify} messages.
     * @function encode
     * @memberof Launch
     * @static
     * @param {Launch.$Properties} message Launch message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Launch.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.container != null && $Object.hasOwnProperty.call(message, "container"))
            $root.Container.encode(message.container, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
        if (message.env != null && $Object.hasOwnProperty.call(message, "env"))
            for (let keys = $Object.keys(message.env), i = 0; i < keys.length; ++i)
                writer.uint32(/* id 2, wireType 2 =*/18).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.env[keys[i]]).ldelim();
        if (message.command != null && message.command.length)
            for (let i = 0; i < message.command.length; ++i)
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.command[i]);
        if (message.directory != null && $Object.hasOwnProperty.call(message, "directory") && message.directory !== "")
            writer.uint32(/* id 4, wireType 2 =*/34).string(message.directory);
        if (message.archive != null && $Object.hasOwnProperty.call(message, "archive") && message.archive.length)
            writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.archive);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Launch message, length delimited. Does not implicitly {@link Launch.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Launch
     * @static
     * @param {Launch.$Properties} message Launch message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Launch.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Launch message from the specified reader or buffer.
     * @function decode
     * @memberof Launch
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Launch & Launch.$Shape} Launch
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Launch.decode = function (reader, length, _end, _depth, _target) {
        if (!(reader instanceof $Reader))
            reader = $Reader.create(reader);
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $Reader.recursionLimit)
            throw $Error("max depth exceeded");
        let end, message, key, value;
        if (length === $undefined)
            end = reader.len;
        else {
            end = reader.pos + length;
            if (end > reader.len)
                throw $RangeError("index out of range");
            length = reader.len;
            reader.len = end;
        }
        message = _target || new $root.Launch();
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
                    message.container = $root.Container.decode(reader, reader.size(), $undefined, _depth + 1, message.container);
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if (message.env === $util.emptyObject)
                        message.env = {};
                    let end2 = reader.size() + reader.pos;
                    if (end2 > reader.len)
                        throw $RangeError("index out of range");
                    reader.len = end2;
                    key = "";
                    value = "";
                    while (reader.pos < end2) {
                        let tag2 = reader.tag();
                        wireType = tag2 & 7;
                        switch (tag2 >>>= 3) {
                        case 1:
                            if (wireType !== 2)
                                break;
                            key = reader.stringVerify();
                            continue;
                        case 2:
                            if (wireType !== 2)
                                break;
                            value = reader.stringVerify();
                            continue;
                        }
                        reader.skipType(wireType, _depth, tag2);
                    }
                    if (reader.pos !== end2)
                        throw $RangeError("index out of range");
                    reader.len = end;
                    if (key === "__proto__")
                        $util.makeProp(message.env, key);
                    message.env[key] = value;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if (!(message.command && message.command.length))
                        message.command = [];
                    message.command.push(reader.stringVerify());
                    continue;
                }
            case 4: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.directory = value;
                    else
                        delete message.directory;
                    continue;
                }
            case 5: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.bytes()).length)
                        message.archive = value;
                    else
                        delete message.archive;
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
     * Decodes a Launch message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Launch
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Launch & Launch.$Shape} Launch
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Launch.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Launch;
})();

export const ContainerReference = $root.ContainerReference = (() => {

    /**
     * Properties of a ContainerReference.
     * @typedef {Object} ContainerReference.$Properties
     * @property {string|null} [containerId] ContainerReference containerId
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a ContainerReference.
     * @exports IContainerReference
     * @interface IContainerReference
     * @augments ContainerReference.$Properties
     * @deprecated Use ContainerReference.$Properties instead.
     */

    /**
     * Shape of a ContainerReference.
     * @typedef {ContainerReference.$Properties} ContainerReference.$Shape
     */

    /**
     * Constructs a new ContainerReference.
     * @exports ContainerReference
     * @classdesc Represents a ContainerReference.
     * @constructor
     * @param {ContainerReference.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const ContainerReference = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * ContainerReference containerId.
     * @member {string} containerId
     * @memberof ContainerReference
     * @instance
     */
    ContainerReference.prototype.containerId = "";

    /**
     * Encodes the specified ContainerReference message. Does not implicitly {@link ContainerReference.verify|verify} messages.
     * @function encode
     * @memberof ContainerReference
     * @static
     * @param {ContainerReference.$Properties} message ContainerReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ContainerReference.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.containerId != null && $Object.hasOwnProperty.call(message, "containerId") && message.containerId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.containerId);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified ContainerReference message, length delimited. Does not implicitly {@link ContainerReference.verify|verify} messages.
     * @function encodeDelimited
     * @memberof ContainerReference
     * @static
     * @param {ContainerReference.$Properties} message ContainerReference message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    ContainerReference.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a ContainerReference message from the specified reader or buffer.
     * @function decode
     * @memberof ContainerReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {ContainerReference & ContainerReference.$Shape} ContainerReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ContainerReference.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.ContainerReference();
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
                        message.containerId = value;
                    else
                        delete message.containerId;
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
     * Decodes a ContainerReference message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof ContainerReference
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {ContainerReference & ContainerReference.$Shape} ContainerReference
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    ContainerReference.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return ContainerReference;
})();

export const Start = $root.Start = (() => {

    /**
     * Properties of a Start.
     * @typedef {Object} Start.$Properties
     * @property {string|null} [containerId] Start containerId
     * @property {number|null} [pid] Start pid
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Start.
     * @exports IStart
     * @interface IStart
     * @augments Start.$Properties
     * @deprecated Use Start.$Properties instead.
     */

    /**
     * Shape of a Start.
     * @typedef {Start.$Properties} Start.$Shape
     */

    /**
     * Constructs a new Start.
     * @exports Start
     * @classdesc Represents a Start.
     * @constructor
     * @param {Start.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Start = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Start containerId.
     * @member {string} containerId
     * @memberof Start
     * @instance
     */
    Start.prototype.containerId = "";

    /**
     * Start pid.
     * @member {number} pid
     * @memberof Start
     * @instance
     */
    Start.prototype.pid = 0;

    /**
     * Encodes the specified Start message. Does not implicitly {@link Start.verify|verify} messages.
     * @function encode
     * @memberof Start
     * @static
     * @param {Start.$Properties} message Start message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Start.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.containerId != null && $Object.hasOwnProperty.call(message, "containerId") && message.containerId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.containerId);
        if (message.pid != null && $Object.hasOwnProperty.call(message, "pid") && message.pid !== 0)
            writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.pid);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Start message, length delimited. Does not implicitly {@link Start.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Start
     * @static
     * @param {Start.$Properties} message Start message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Start.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Start message from the specified reader or buffer.
     * @function decode
     * @memberof Start
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Start & Start.$Shape} Start
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Start.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Start();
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
                        message.containerId = value;
                    else
                        delete message.containerId;
                    continue;
                }
            case 2: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.uint32())
                        message.pid = value;
                    else
                        delete message.pid;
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
     * Decodes a Start message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Start
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Start & Start.$Shape} Start
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Start.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Start;
})();

export const Exit = $root.Exit = (() => {

    /**
     * Properties of an Exit.
     * @typedef {Object} Exit.$Properties
     * @property {string|null} [containerId] Exit containerId
     * @property {string|null} [reason] Exit reason
     * @property {string|null} [message] Exit message
     * @property {number|null} [code] Exit code
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of an Exit.
     * @exports IExit
     * @interface IExit
     * @augments Exit.$Properties
     * @deprecated Use Exit.$Properties instead.
     */

    /**
     * Shape of an Exit.
     * @typedef {Exit.$Properties} Exit.$Shape
     */

    /**
     * Constructs a new Exit.
     * @exports Exit
     * @classdesc Represents an Exit.
     * @constructor
     * @param {Exit.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Exit = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Exit containerId.
     * @member {string} containerId
     * @memberof Exit
     * @instance
     */
    Exit.prototype.containerId = "";

    /**
     * Exit reason.
     * @member {string} reason
     * @memberof Exit
     * @instance
     */
    Exit.prototype.reason = "";

    /**
     * Exit message.
     * @member {string} message
     * @memberof Exit
     * @instance
     */
    Exit.prototype.message = "";

    /**
     * Exit code.
     * @member {number|null|undefined} code
     * @memberof Exit
     * @instance
     */
    Exit.prototype.code = null;

    // OneOf field names bound to virtual getters and setters
    let $oneOfFields;

    // Virtual OneOf for proto3 optional field
    $Object.defineProperty(Exit.prototype, "_code", {
        get: $util.oneOfGetter($oneOfFields = ["code"]),
        set: $util.oneOfSetter($oneOfFields)
    });

    /**
     * Encodes the specified Exit message. Does not implicitly {@link Exit.verify|verify} messages.
     * @function encode
     * @memberof Exit
     * @static
     * @param {Exit.$Properties} message Exit message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Exit.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.containerId != null && $Object.hasOwnProperty.call(message, "containerId") && message.containerId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.containerId);
        if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
            writer.uint32(/* id 2, wireType 2 =*/18).string(message.reason);
        if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
            writer.uint32(/* id 3, wireType 2 =*/26).string(message.message);
        if (message.code != null && $Object.hasOwnProperty.call(message, "code"))
            writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.code);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Exit message, length delimited. Does not implicitly {@link Exit.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Exit
     * @static
     * @param {Exit.$Properties} message Exit message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Exit.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes an Exit message from the specified reader or buffer.
     * @function decode
     * @memberof Exit
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Exit & Exit.$Shape} Exit
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Exit.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Exit();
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
                        message.containerId = value;
                    else
                        delete message.containerId;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.reason = value;
                    else
                        delete message.reason;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.stringVerify()).length)
                        message.message = value;
                    else
                        delete message.message;
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    message.code = reader.uint32();
                    message._code = "code";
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
     * Decodes an Exit message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Exit
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Exit & Exit.$Shape} Exit
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Exit.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Exit;
})();

export const LogRequest = $root.LogRequest = (() => {

    /**
     * Properties of a LogRequest.
     * @typedef {Object} LogRequest.$Properties
     * @property {string|null} [containerId] LogRequest containerId
     * @property {number|null} [stdoutFrom] LogRequest stdoutFrom
     * @property {number|null} [stderrFrom] LogRequest stderrFrom
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a LogRequest.
     * @exports ILogRequest
     * @interface ILogRequest
     * @augments LogRequest.$Properties
     * @deprecated Use LogRequest.$Properties instead.
     */

    /**
     * Shape of a LogRequest.
     * @typedef {LogRequest.$Properties} LogRequest.$Shape
     */

    /**
     * Constructs a new LogRequest.
     * @exports LogRequest
     * @classdesc Represents a LogRequest.
     * @constructor
     * @param {LogRequest.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const LogRequest = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * LogRequest containerId.
     * @member {string} containerId
     * @memberof LogRequest
     * @instance
     */
    LogRequest.prototype.containerId = "";

    /**
     * LogRequest stdoutFrom.
     * @member {number} stdoutFrom
     * @memberof LogRequest
     * @instance
     */
    LogRequest.prototype.stdoutFrom = 0;

    /**
     * LogRequest stderrFrom.
     * @member {number} stderrFrom
     * @memberof LogRequest
     * @instance
     */
    LogRequest.prototype.stderrFrom = 0;

    /**
     * Encodes the specified LogRequest message. Does not implicitly {@link LogRequest.verify|verify} messages.
     * @function encode
     * @memberof LogRequest
     * @static
     * @param {LogRequest.$Properties} message LogRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    LogRequest.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.containerId != null && $Object.hasOwnProperty.call(message, "containerId") && message.containerId !== "")
            writer.uint32(/* id 1, wireType 2 =*/10).string(message.containerId);
        if (message.stdoutFrom != null && $Object.hasOwnProperty.call(message, "stdoutFrom") && !$Object.is(message.stdoutFrom, 0))
            writer.uint32(/* id 2, wireType 1 =*/17).double(message.stdoutFrom);
        if (message.stderrFrom != null && $Object.hasOwnProperty.call(message, "stderrFrom") && !$Object.is(message.stderrFrom, 0))
            writer.uint32(/* id 3, wireType 1 =*/25).double(message.stderrFrom);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified LogRequest message, length delimited. Does not implicitly {@link LogRequest.verify|verify} messages.
     * @function encodeDelimited
     * @memberof LogRequest
     * @static
     * @param {LogRequest.$Properties} message LogRequest message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    LogRequest.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a LogRequest message from the specified reader or buffer.
     * @function decode
     * @memberof LogRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {LogRequest & LogRequest.$Shape} LogRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    LogRequest.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.LogRequest();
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
                        message.containerId = value;
                    else
                        delete message.containerId;
                    continue;
                }
            case 2: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.stdoutFrom = value;
                    else
                        delete message.stdoutFrom;
                    continue;
                }
            case 3: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.stderrFrom = value;
                    else
                        delete message.stderrFrom;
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
     * Decodes a LogRequest message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof LogRequest
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {LogRequest & LogRequest.$Shape} LogRequest
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    LogRequest.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return LogRequest;
})();

export const Logs = $root.Logs = (() => {

    /**
     * Properties of a Logs.
     * @typedef {Object} Logs.$Properties
     * @property {boolean|null} [found] Logs found
     * @property {Uint8Array|null} [stdout] Logs stdout
     * @property {Uint8Array|null} [stderr] Logs stderr
     * @property {boolean|null} [truncated] Logs truncated
     * @property {number|null} [stdoutEnd] Logs stdoutEnd
     * @property {number|null} [stderrEnd] Logs stderrEnd
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */

    /**
     * Properties of a Logs.
     * @exports ILogs
     * @interface ILogs
     * @augments Logs.$Properties
     * @deprecated Use Logs.$Properties instead.
     */

    /**
     * Shape of a Logs.
     * @typedef {Logs.$Properties} Logs.$Shape
     */

    /**
     * Constructs a new Logs.
     * @exports Logs
     * @classdesc Represents a Logs.
     * @constructor
     * @param {Logs.$Properties=} [properties] Properties to set
     * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
     */
    const Logs = function (properties) {
        if (properties)
            for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                if (properties[keys[i]] != null && keys[i] !== "__proto__")
                    this[keys[i]] = properties[keys[i]];
    };

    /**
     * Logs found.
     * @member {boolean} found
     * @memberof Logs
     * @instance
     */
    Logs.prototype.found = false;

    /**
     * Logs stdout.
     * @member {Uint8Array} stdout
     * @memberof Logs
     * @instance
     */
    Logs.prototype.stdout = $util.newBuffer([]);

    /**
     * Logs stderr.
     * @member {Uint8Array} stderr
     * @memberof Logs
     * @instance
     */
    Logs.prototype.stderr = $util.newBuffer([]);

    /**
     * Logs truncated.
     * @member {boolean} truncated
     * @memberof Logs
     * @instance
     */
    Logs.prototype.truncated = false;

    /**
     * Logs stdoutEnd.
     * @member {number} stdoutEnd
     * @memberof Logs
     * @instance
     */
    Logs.prototype.stdoutEnd = 0;

    /**
     * Logs stderrEnd.
     * @member {number} stderrEnd
     * @memberof Logs
     * @instance
     */
    Logs.prototype.stderrEnd = 0;

    /**
     * Encodes the specified Logs message. Does not implicitly {@link Logs.verify|verify} messages.
     * @function encode
     * @memberof Logs
     * @static
     * @param {Logs.$Properties} message Logs message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Logs.encode = function (message, writer, _depth) {
        if (!writer)
            writer = $Writer.create();
        if (_depth === $undefined)
            _depth = 0;
        if (_depth > $util.recursionLimit)
            throw $Error("max depth exceeded");
        if (message.found != null && $Object.hasOwnProperty.call(message, "found") && message.found !== false)
            writer.uint32(/* id 1, wireType 0 =*/8).bool(message.found);
        if (message.stdout != null && $Object.hasOwnProperty.call(message, "stdout") && message.stdout.length)
            writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.stdout);
        if (message.stderr != null && $Object.hasOwnProperty.call(message, "stderr") && message.stderr.length)
            writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.stderr);
        if (message.truncated != null && $Object.hasOwnProperty.call(message, "truncated") && message.truncated !== false)
            writer.uint32(/* id 4, wireType 0 =*/32).bool(message.truncated);
        if (message.stdoutEnd != null && $Object.hasOwnProperty.call(message, "stdoutEnd") && !$Object.is(message.stdoutEnd, 0))
            writer.uint32(/* id 5, wireType 1 =*/41).double(message.stdoutEnd);
        if (message.stderrEnd != null && $Object.hasOwnProperty.call(message, "stderrEnd") && !$Object.is(message.stderrEnd, 0))
            writer.uint32(/* id 6, wireType 1 =*/49).double(message.stderrEnd);
        if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
            for (let i = 0; i < message.$unknowns.length; ++i)
                writer.raw(message.$unknowns[i]);
        return writer;
    };

    /**
     * Encodes the specified Logs message, length delimited. Does not implicitly {@link Logs.verify|verify} messages.
     * @function encodeDelimited
     * @memberof Logs
     * @static
     * @param {Logs.$Properties} message Logs message or plain object to encode
     * @param {$protobuf.Writer} [writer] Writer to encode to
     * @returns {$protobuf.Writer} Writer
     */
    Logs.encodeDelimited = function(message, writer) {
        return this.encode(message, (writer || $Writer.create()).fork()).ldelim();
    };

    /**
     * Decodes a Logs message from the specified reader or buffer.
     * @function decode
     * @memberof Logs
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @param {number} [length] Message length if known beforehand
     * @returns {Logs & Logs.$Shape} Logs
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Logs.decode = function (reader, length, _end, _depth, _target) {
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
        message = _target || new $root.Logs();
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
                    if (value = reader.bool())
                        message.found = value;
                    else
                        delete message.found;
                    continue;
                }
            case 2: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.bytes()).length)
                        message.stdout = value;
                    else
                        delete message.stdout;
                    continue;
                }
            case 3: {
                    if (wireType !== 2)
                        break;
                    if ((value = reader.bytes()).length)
                        message.stderr = value;
                    else
                        delete message.stderr;
                    continue;
                }
            case 4: {
                    if (wireType !== 0)
                        break;
                    if (value = reader.bool())
                        message.truncated = value;
                    else
                        delete message.truncated;
                    continue;
                }
            case 5: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.stdoutEnd = value;
                    else
                        delete message.stdoutEnd;
                    continue;
                }
            case 6: {
                    if (wireType !== 1)
                        break;
                    if (!$Object.is(value = reader.double(), 0))
                        message.stderrEnd = value;
                    else
                        delete message.stderrEnd;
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
     * Decodes a Logs message from the specified reader or buffer, length delimited.
     * @function decodeDelimited
     * @memberof Logs
     * @static
     * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
     * @returns {Logs & Logs.$Shape} Logs
     * @throws {Error} If the payload is not a reader or valid buffer
     * @throws {$protobuf.util.ProtocolError} If required fields are missing
     */
    Logs.decodeDelimited = function(reader) {
        if (!(reader instanceof $Reader))
            reader = new $Reader(reader);
        return this.decode(reader, reader.size());
    };

    return Logs;
})();

export {
  $root as default
};
