import { readdirSync } from "node:fs";
import { join } from "node:path";
import protobuf from "protobufjs";
import "protobufjs/ext/descriptor.js";
import { expect, test } from "vitest";
import { definitionsIn, differences } from "./hadoop/differences.js";
import { startJava } from "./hadoop/java.js";

const PROTO = join(import.meta.dirname, "../packages/hadoop/proto");
const CLASSES = [
  ...["RpcHeader", "IpcConnectionContext", "ProtobufRpcEngine2"].map((name) => `ipc.protobuf.${name}`),
  ...["ClientNamenodeProtocol", "ClientDatanodeProtocol", "DataTransfer"].map((name) => `hdfs.protocol.proto.${name}`),
  "yarn.proto.YarnService",
].map((name) => `org.apache.hadoop.${name}Protos`);

const java = startJava("Descriptors", CLASSES);
const hadoop = protobuf.Root.fromDescriptor(Buffer.from(await java.nextLine().finally(java.stop), "base64"));

test.each(readdirSync(PROTO))("%s agrees with the descriptors in Hadoop's jars", (file) => {
  const ours = new protobuf.Root().loadSync(join(PROTO, file), { keepCase: true });
  expect(definitionsIn(ours)).not.toEqual([]);
  expect(differences(ours, hadoop)).toEqual([]);
});

test.each([
  ["message Nonesuch {}", "Nonesuch is not Hadoop's"],
  ["message Priority { optional int32 rank = 1; }", "Priority.rank is not Hadoop's"],
  ["message Priority { optional int32 priority = 2; }", 'the number "2", and Hadoop\'s has "1"'],
  ["message Priority { optional sint32 priority = 1; }", 'the type "sint32", and Hadoop\'s has "int32"'],
  ["message Priority { optional uint32 priority = 1; }", 'the type "uint32"'],
  ["message Priority { repeated int32 priority = 1; }", 'the label "repeated"'],
  ["message Priority { optional int32 priority = 1 [default = 1]; }", 'the default "1"'],
  ["message RpcResponseHeader { optional sint32 retryCount = 8; }", 'the default "", and Hadoop\'s has "-1"'],
  ["message Priority {} message Container { optional Priority resource = 4; }", 'Hadoop\'s has "Resource"'],
  ["enum LocalResourceType { FILE = 1; }", "LocalResourceType.FILE is 1, and Hadoop's is 2"],
  [
    "enum LocalResourceType { FILE = 2; } message LocalResource { optional LocalResourceType type = 4; }",
    'the default "FILE", and Hadoop\'s has "ARCHIVE"',
  ],
  ["message DeleteRequest { required string src = 1; }", "DeleteRequest is sent without recursive"],
  [
    "message FsPermission {} message SetPermissionRequest { required string src = 1; required FsPermission permission = 2; }",
    "FsPermission is sent without perm",
  ],
])("the check finds the fault in %s", (text, fault) => {
  const { root } = protobuf.parse(`syntax = "proto2"; ${text}`, { keepCase: true });
  expect(differences(root, hadoop)).toEqual([expect.stringContaining(fault)]);
});
