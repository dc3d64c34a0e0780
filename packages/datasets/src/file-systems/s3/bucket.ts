import type { Readable } from "node:stream";
import type { S3 } from "@aws-sdk/client-s3";
import { DatasetError } from "../../error.js";
import type { FileStatus, ReadOptions } from "../file-system.js";
import { fileChanged, resuming } from "../resume.js";
import { failure, newClient, statusOf } from "./client.js";
import { partsOf, type S3Options } from "./file-system.js";
import { type Upload, uploadParts } from "./upload.js";

const DELETES_IN_REQUEST = 1000;

/** Each has its own client, which remembers its connections and credentials. */
const buckets = new Map<string, Promise<S3Bucket>>();

const keyOf = (path: string) => partsOf(path).key;
const prefixOf = (directory: string) => keyOf(directory) && `${keyOf(directory)}/`;

/** The requests that Heddle makes of one bucket. Methods take whole `s3://` paths. */
export class S3Bucket {
  static open(name: string, options: S3Options): Promise<S3Bucket> {
    const key = JSON.stringify([name, options]);
    const bucket = buckets.get(key) ?? newClient(options).then((client) => new S3Bucket(name, options, client));
    buckets.set(key, bucket);
    return bucket;
  }

  private constructor(
    private readonly name: string,
    private readonly options: S3Options,
    private readonly client: S3,
  ) {}

  /** A directory is a prefix that some key has. */
  async status(path: string): Promise<FileStatus | undefined> {
    let refusal: unknown;
    try {
      const file = keyOf(path) === "" ? undefined : await this.file(path);
      if (file) return file;
    } catch (error) {
      // A policy for "logs/*" does not cover the key "logs". Also, only a listing's refusal comes with a reason.
      if (!(error instanceof DatasetError && error.code === "ACCESS_DENIED")) throw error;
      refusal = error;
    }
    const request = { Bucket: this.name, Prefix: prefixOf(path), MaxKeys: 1 };
    const { Contents = [] } = await this.#ask(path, this.client.listObjectsV2(request));
    if (Contents.length > 0 || keyOf(path) === "") return { path, type: "directory", size: 0 };
    if (refusal) throw refusal;
    return undefined;
  }

  async file(path: string): Promise<FileStatus | undefined> {
    const head = await this.#ask(path, this.client.headObject(this.#address(path)).catch(unless(404)));
    return head && { path, type: "file", size: head.ContentLength ?? 0, version: head.ETag };
  }

  async children(directory: string, prefix: string): Promise<FileStatus[]> {
    // Consoles and EMR mark a folder with an empty object.
    const isMark = ({ path, type }: FileStatus) => type === "file" && /(?:\/|_\$folder\$)$/.test(path);
    return (await this.#list(directory, prefix, "/")).filter((child) => !isMark(child));
  }

  /** The paths of all the objects below a directory, at any depth. */
  async descendants(directory: string): Promise<string[]> {
    return (await this.#list(directory, "", undefined)).map(({ path }) => path);
  }

  read(path: string, start: number, { end, version }: ReadOptions): AsyncIterable<Uint8Array> {
    let IfMatch = version;
    return resuming(start, end, async (position) => {
      const Range = `bytes=${position}-${end === undefined ? "" : end - 1}`;
      try {
        const { Body, ETag } = await this.client.getObject({ ...this.#address(path), Range, IfMatch });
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
    await this.#ask(path, this.client.putObject({ ...this.#address(path), Body }));
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (let first = 0; first < paths.length; first += DELETES_IN_REQUEST) {
      const Objects = paths.slice(first, first + DELETES_IN_REQUEST).map((path) => ({ Key: keyOf(path) }));
      const request = { Bucket: this.name, Delete: { Objects, Quiet: true } };
      const { Errors: [refused] = [] } = await this.#ask(
        this.#pathOf(Objects[0]?.Key),
        this.client.deleteObjects(request),
      );
      if (!refused) continue;
      const code = refused.Code === "AccessDenied" ? "ACCESS_DENIED" : "STORE_FAILED";
      const message = `Cannot delete ${this.#pathOf(refused.Key)} (${refused.Message}). Saving needs s3:DeleteObject.`;
      throw new DatasetError(code, message);
    }
  }

  /** Starts a multipart upload, and gives its id. Nothing can be seen of it until it is completed. */
  async begin(path: string): Promise<string> {
    return (await this.#ask(path, this.client.createMultipartUpload(this.#address(path)))).UploadId ?? "";
  }

  async upload(path: string, id: string, chunks: AsyncIterable<Uint8Array>): Promise<Upload> {
    const tags = await uploadParts(chunks, async (PartNumber, Body) => {
      const request = { ...this.#address(path), UploadId: id, PartNumber, Body };
      return (await this.#ask(path, this.client.uploadPart(request))).ETag ?? "";
    });
    return { path, id, tags };
  }

  async complete({ path, id, tags }: Upload): Promise<void> {
    const Parts = tags.map((ETag, index) => ({ ETag, PartNumber: index + 1 }));
    const request = { ...this.#address(path), UploadId: id, MultipartUpload: { Parts } };
    await this.#ask(path, this.client.completeMultipartUpload(request));
  }

  async abort(path: string, id: string): Promise<void> {
    await this.#ask(
      path,
      this.client.abortMultipartUpload({ ...this.#address(path), UploadId: id }).catch(unless(404)),
    );
  }

  /** The ids of one object's unfinished uploads. Not every store can list those of a whole folder. */
  async uploadsTo(path: string): Promise<string[]> {
    const request = { Bucket: this.name, Prefix: keyOf(path) };
    const { Uploads = [] } = await this.#ask(path, this.client.listMultipartUploads(request));
    return Uploads.filter(({ Key }) => Key === request.Prefix).flatMap(({ UploadId }) => UploadId ?? []);
  }

  async #list(directory: string, prefix: string, Delimiter: string | undefined): Promise<FileStatus[]> {
    const found: FileStatus[] = [];
    const request = { Bucket: this.name, Prefix: prefixOf(directory) + prefix, Delimiter };
    let ContinuationToken: string | undefined;
    do {
      const page = await this.#ask(directory, this.client.listObjectsV2({ ...request, ContinuationToken }));
      for (const { Key, Size = 0, ETag } of page.Contents ?? [])
        found.push({ path: this.#pathOf(Key), type: "file", size: Size, version: ETag });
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

  #ask<T>(path: string, request: Promise<T>): Promise<T> {
    return request.catch((cause) => Promise.reject(failure(path, this.options, cause)));
  }
}

const unless = (status: number) => (error: unknown) => (statusOf(error) === status ? undefined : Promise.reject(error));
