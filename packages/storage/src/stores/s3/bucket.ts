import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { S3 } from "@aws-sdk/client-s3";
import { HeddleError, hasCode } from "@heddle/base";
import type { FileStatus, ReadOptions } from "../file-system.js";
import { fileChanged, resuming } from "../resume.js";
import { partsOf, type S3Options } from "./address.js";
import { failure, isDisconnection, isOverload, newClient, statusOf } from "./client.js";
import { Patience } from "./patience.js";
import { type Upload, uploadParts } from "./upload.js";

const DELETES_IN_REQUEST = 1000;
/** Why one key of a deletion may be refused for good: a policy, or a lock. */
const LASTING_REFUSALS: readonly unknown[] = ["AccessDenied", "InvalidRequest", "InvalidArgument", "MethodNotAllowed"];
const MARK = "heddle-job-v1";

/** For a reply of 200 that lists keys that were not deleted. */
function deletionRefused(path: string, { Code, Message }: { Code?: string; Message?: string }, mayPass: boolean) {
  const advice = Code === "AccessDenied" ? " Saving needs s3:DeleteObject." : "";
  const message = `Cannot delete ${path} (${Code}: ${Message}).${advice}`;
  return Object.assign(new HeddleError(advice ? "ACCESS_DENIED" : "STORE_FAILED", message), { mayPass });
}

/** Each bucket has its own, which remembers its connections and credentials. */
const clients = new Map<string, Promise<S3>>();
const buckets = new Map<string, Promise<S3Bucket>>();

const keyOf = (path: string) => partsOf(path).key;
const prefixOf = (directory: string) => keyOf(directory) && `${keyOf(directory)}/`;

const fileStatus = (path: string, size = 0, object: { ETag?: string; LastModified?: Date } = {}): FileStatus => ({
  path,
  type: "file",
  size,
  version: object.ETag,
  modifiedAt: object.LastModified?.getTime(),
});

/** The requests that Heddle makes of one bucket. Methods take whole `s3://` paths. */
export class S3Bucket {
  static open(name: string, options: S3Options): Promise<S3Bucket> {
    const key = JSON.stringify([name, options]);
    const clientKey = JSON.stringify([name, { ...options, retryFor: undefined }]);
    const client = clients.get(clientKey) ?? newClient(options);
    const bucket = buckets.get(key) ?? client.then((ready) => new S3Bucket(name, options, ready));
    clients.set(clientKey, client);
    buckets.set(key, bucket);
    return bucket;
  }

  readonly #patience: Patience;
  /** Until it has, no answer more likely means a wrong address than an outage. */
  #hasAnswered = false;

  private constructor(
    private readonly name: string,
    private readonly options: S3Options,
    private readonly client: S3,
  ) {
    this.#patience = new Patience(
      options.retryFor ?? 130_000,
      (error) => Object(error).mayPass ?? (isOverload(error) || (this.#hasAnswered && isDisconnection(error))),
    );
  }

  /** A directory is a prefix that some key has. */
  async status(path: string): Promise<FileStatus | undefined> {
    let refusal: unknown;
    try {
      const file = keyOf(path) === "" ? undefined : await this.file(path);
      if (file) return file;
    } catch (error) {
      // A policy for "logs/*" does not cover the key "logs". Also, only a listing's refusal comes with a reason.
      if (!hasCode(error, "ACCESS_DENIED")) throw error;
      refusal = error;
    }
    const request = { Bucket: this.name, Prefix: prefixOf(path), MaxKeys: 1 };
    const { Contents = [] } = await this.#ask(path, () => this.client.listObjectsV2(request));
    if (Contents.length > 0 || keyOf(path) === "") return { path, type: "directory", size: 0 };
    if (refusal) throw refusal;
    return undefined;
  }

  async file(path: string): Promise<FileStatus | undefined> {
    const head = await this.#head(path);
    return head && fileStatus(path, head.ContentLength, head);
  }

  async children(directory: string, prefix: string, after?: string): Promise<FileStatus[]> {
    // Consoles and EMR mark a folder with an empty object.
    const isMark = ({ path, type }: FileStatus) => type === "file" && /(?:\/|_\$folder\$)$/.test(path);
    return (await this.#list(directory, prefix, "/", after)).filter((child) => !isMark(child));
  }

  /** All the objects below a directory, at any depth. */
  descendants(directory: string): Promise<FileStatus[]> {
    return this.#list(directory, "");
  }

  read(path: string, start: number, { end, version }: ReadOptions = {}): AsyncIterable<Uint8Array> {
    let IfMatch = version;
    return resuming(start, end, async (position) => {
      const Range = `bytes=${position}-${end === undefined ? "" : end - 1}`;
      try {
        const { Body, ETag } = await this.#send(() =>
          this.client.getObject({ ...this.#address(path), Range, IfMatch }),
        );
        IfMatch ??= ETag;
        return Body as Readable;
      } catch (cause) {
        const status = statusOf(cause);
        if (status === 416) return [];
        throw IfMatch && (status === 404 || status === 412)
          ? fileChanged(path, cause)
          : failure(path, this.options, cause);
      }
    });
  }

  async put(path: string, Body: Uint8Array = new Uint8Array()): Promise<void> {
    await this.#ask(path, () => this.client.putObject({ ...this.#address(path), Body }));
  }

  /** Asks that an object be written only if its key is free. A store may ignore that. A 409 is tried again. */
  async putIfAbsent(path: string, Body: Uint8Array = new Uint8Array()): Promise<"written" | "taken" | "unsupported"> {
    try {
      await this.#send(() => this.client.putObject({ ...this.#address(path), Body, IfNoneMatch: "*" }));
      return "written";
    } catch (cause) {
      if (statusOf(cause) === 412) return "taken";
      if (statusOf(cause) === 501) return "unsupported";
      throw failure(path, this.options, cause);
    }
  }

  /** Writes an object unless its key is taken, as far as the store can tell, and says whether it did. */
  async claim(path: string, Body: Uint8Array): Promise<boolean> {
    const outcome = await this.putIfAbsent(path, Body);
    if (outcome === "written") return true;
    // It may be taken by an earlier try, whose reply was lost.
    if (outcome === "taken") return (await buffer(this.read(path, 0))).equals(Body);
    if (await this.file(path)) return false;
    await this.put(path, Body);
    return true;
  }

  /** Of an object of at most 5 GB, inside the store. */
  async copy(from: string, to: string): Promise<void> {
    const CopySource = `${this.name}/${keyOf(from)}`.split("/").map(encodeURIComponent).join("/");
    // A copy of an object onto itself is refused unless it changes something.
    const MetadataDirective = from === to ? "REPLACE" : undefined;
    const reply = await this.#ask(from, () =>
      this.client.copyObject({ ...this.#address(to), CopySource, MetadataDirective }),
    );
    if (!reply.CopyObjectResult?.ETag) throw new HeddleError("STORE_FAILED", `${from}: the store did not copy it.`);
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (let first = 0; first < paths.length; first += DELETES_IN_REQUEST) {
      let Objects = paths.slice(first, first + DELETES_IN_REQUEST).map((path) => ({ Key: keyOf(path) }));
      await this.#ask(this.#pathOf(Objects[0]?.Key), async () => {
        const { Errors = [] } = await this.client.deleteObjects({
          Bucket: this.name,
          Delete: { Objects, Quiet: true },
        });
        const refusals = Errors.filter(({ Code }) => Code !== "NoSuchKey");
        const lasting = refusals.find(({ Code }) => LASTING_REFUSALS.includes(Code));
        const refusal = lasting ?? refusals[0];
        if (!refusal) return;
        const left = new Set(refusals.map(({ Key }) => Key));
        const named = Objects.filter(({ Key }) => left.has(Key));
        // A key that comes back spelt otherwise must not be taken for deleted.
        if (named.length === refusals.length) Objects = named;
        throw deletionRefused(this.#pathOf(refusal.Key), refusal, !lasting);
      });
    }
  }

  /** Starts a multipart upload, and gives its id. Nothing can be seen of it until it is completed. */
  async begin(path: string, mark: string | undefined): Promise<string> {
    const request = { ...this.#address(path), Metadata: mark === undefined ? undefined : { [MARK]: mark } };
    return (await this.#ask(path, () => this.client.createMultipartUpload(request))).UploadId ?? "";
  }

  async upload(path: string, id: string, chunks: AsyncIterable<Uint8Array>): Promise<Upload> {
    const tags = await uploadParts(chunks, async (PartNumber, Body) => {
      const request = { ...this.#address(path), UploadId: id, PartNumber, Body };
      return (await this.#ask(path, () => this.client.uploadPart(request))).ETag ?? "";
    });
    return { path, id, tags };
  }

  async complete(upload: Upload): Promise<void> {
    const { path, id, tags } = upload;
    const Parts = tags.map((ETag, index) => ({ ETag, PartNumber: index + 1 }));
    const request = { ...this.#address(path), UploadId: id, MultipartUpload: { Parts } };
    try {
      await this.#ask(path, () => this.client.completeMultipartUpload(request));
    } catch (error) {
      // If the reply to an earlier try was lost, the store no longer knows the upload, but has the object.
      if (!(await this.#isComplete(upload).catch(() => false))) throw error;
    }
  }

  /** Refuses an upload that has been aborted. */
  async requireAlive(upload: Upload): Promise<void> {
    if ((await this.uploadsTo(upload.path)).includes(upload.id) || (await this.#isComplete(upload))) return;
    const message = `The upload of ${upload.path} was aborted before the commit. Check the bucket's lifecycle rules.`;
    throw new HeddleError("WRITE_FAILED", message);
  }

  async abort(path: string, id: string): Promise<void> {
    await this.#ask(path, () =>
      this.client.abortMultipartUpload({ ...this.#address(path), UploadId: id }).catch(unless(404)),
    );
  }

  /** The ids of one object's unfinished uploads. Not every store can list those of a whole folder. */
  async uploadsTo(path: string): Promise<string[]> {
    const request = { Bucket: this.name, Prefix: keyOf(path) };
    const { Uploads = [] } = await this.#ask(path, () => this.client.listMultipartUploads(request));
    return Uploads.filter(({ Key }) => Key === request.Prefix).flatMap(({ UploadId }) => UploadId ?? []);
  }

  async #list(directory: string, prefix: string, Delimiter?: string, after?: string): Promise<FileStatus[]> {
    const found: FileStatus[] = [];
    const StartAfter = after ? prefixOf(directory) + after : undefined;
    const request = { Bucket: this.name, Prefix: prefixOf(directory) + prefix, Delimiter, StartAfter };
    let ContinuationToken: string | undefined;
    do {
      const page = await this.#ask(directory, () => this.client.listObjectsV2({ ...request, ContinuationToken }));
      for (const object of page.Contents ?? []) found.push(fileStatus(this.#pathOf(object.Key), object.Size, object));
      for (const { Prefix = "" } of page.CommonPrefixes ?? [])
        found.push({ path: this.#pathOf(Prefix.slice(0, -1)), type: "directory", size: 0 });
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
    return found;
  }

  #address(path: string) {
    return { Bucket: this.name, Key: keyOf(path) };
  }

  #pathOf(key: string | undefined): string {
    return `s3://${this.name}/${key}`;
  }

  #head(path: string) {
    return this.#ask(path, () => this.client.headObject(this.#address(path)).catch(unless(404)));
  }

  async #isComplete({ path, mark }: Upload): Promise<boolean> {
    const head = await this.#head(path);
    return head !== undefined && head.Metadata?.[MARK] === mark;
  }

  async #send<T>(request: () => Promise<T>): Promise<T> {
    const reply = await this.#patience.try(request);
    this.#hasAnswered = true;
    return reply;
  }

  #ask<T>(path: string, request: () => Promise<T>): Promise<T> {
    return this.#send(request).catch((cause) =>
      Promise.reject(cause instanceof HeddleError ? cause : failure(path, this.options, cause)),
    );
  }
}

const unless = (status: number) => (error: unknown) => (statusOf(error) === status ? undefined : Promise.reject(error));
