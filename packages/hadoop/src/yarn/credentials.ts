// Hadoop's file of credentials, in its first form, with secrets and no tokens. It is the one part of a container's launch
// that a NodeManager keeps out of the container's script, and so out of its logs.
import { HeddleError } from "@heddle/base";

/** The signature, the form, and the count of tokens. */
const HEAD = Buffer.from("HDTS\0\0");
/** Hadoop writes a number above 127 as its bytes, after one that is this less their count. */
const LONG_MARK = 0x90;

function count(number: number): Buffer {
  if (number <= 127) return Buffer.of(number);
  const length = Math.ceil(number.toString(16).length / 2);
  const bytes = Buffer.alloc(1 + length, LONG_MARK - length);
  bytes.writeUIntBE(number, 1, length);
  return bytes;
}

export function encodeSecrets(secrets: Readonly<Record<string, string>>): Buffer {
  const texts = Object.entries(secrets).flatMap((entry) => entry.map((text) => Buffer.from(text)));
  return Buffer.concat([HEAD, count(texts.length / 2), ...texts.flatMap((text) => [count(text.length), text])]);
}

/** Reads the file that a container finds at `HADOOP_TOKEN_FILE_LOCATION`, past any tokens that its node has added. */
export function decodeSecrets(file: Buffer): Record<string, string> {
  if (!file.subarray(0, 5).equals(HEAD.subarray(0, 5)))
    throw new HeddleError(
      "HADOOP_UNSUPPORTED",
      "The NodeManager wrote this container's credentials in an unknown form.",
    );
  let at = 5;
  const take = (length: number) => {
    at += length;
    return file.subarray(at - length, at);
  };
  const number = () => {
    const first = take(1).readUInt8();
    return first <= 127 ? first : take(LONG_MARK - first).readUIntBE(0, LONG_MARK - first);
  };
  const text = () => take(number()).toString();
  // A token is its alias, identifier, password, kind and service.
  for (let texts = 5 * number(); texts > 0; texts--) text();
  return Object.fromEntries(Array.from({ length: number() }, () => [text(), text()]));
}
