import { quote } from "@heddle/base";
import { misconfigured } from "../error.js";
import { readSite } from "./site.js";
import { javaTrim } from "./source.js";

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** A site's settings, read as Hadoop's clients read them. A value that cannot be used is an error that names it. */
export class Configuration {
  /** Reads the site files of `HADOOP_CONF_DIR`, `YARN_CONF_DIR` or `HADOOP_HOME`. With none, nothing is set. */
  static load(env: NodeJS.ProcessEnv = process.env): Configuration {
    const { properties, files } = readSite(env);
    return new Configuration(properties, files);
  }

  constructor(
    readonly properties: Readonly<Record<string, string>>,
    /** The paths of those that were found. */
    readonly files: readonly string[] = [],
  ) {}

  /** Trimmed. A blank value is unset. */
  get(name: string): string | undefined {
    return (Object.hasOwn(this.properties, name) && javaTrim(this.properties[name] ?? "")) || undefined;
  }

  list(name: string): string[] {
    return (this.get(name) ?? "").split(/[,\n]/).map(javaTrim).filter(Boolean);
  }

  /** As in Hadoop, anything but true or false gives the default. */
  flag(name: string, otherwise: boolean): boolean {
    const value = this.get(name)?.toLowerCase();
    return value === "true" || (value !== "false" && otherwise);
  }

  number(name: string, otherwise: number): number {
    return this.#read(name, "a number", Number) ?? otherwise;
  }

  /** In bytes. The suffixes `k`, `m`, `g` and so on are binary. */
  size(name: string, otherwise: number): number {
    const parse = (text: string) => {
      const [, digits, suffix = ""] = /^(\d+)([kmgtpe]?)$/i.exec(text) ?? [];
      return Number(digits) * 1024 ** (suffix ? "kmgtpe".indexOf(suffix.toLowerCase()) + 1 : 0);
    };
    return this.#read(name, "a size, such as 128m", parse) ?? otherwise;
  }

  /** In milliseconds. To Hadoop, 0 is no limit, but nothing here waits for ever. */
  timeLimit(name: string, otherwise: number): number {
    return Math.max(0, this.number(name, 0)) || otherwise;
  }

  /** Reads `host:port`, or a host alone. */
  address(name: string, usualPort: number): Address | undefined {
    const text = this.get(name);
    if (text === undefined) return undefined;
    const [, bracketed, plain, port = usualPort] =
      /^(?:\w+:\/\/)?(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d+))?\/?$/i.exec(text) ?? [];
    const host = bracketed ?? plain;
    if (!host || Number(port) > 65_535) throw this.#unusable(name, "host:port");
    return { host, port: Number(port) };
  }

  #read(name: string, form: string, parse: (text: string) => number): number | undefined {
    const text = this.get(name);
    if (text === undefined) return undefined;
    const value = parse(text);
    if (!Number.isFinite(value)) throw this.#unusable(name, form);
    return value;
  }

  #unusable(name: string, form: string) {
    return misconfigured(`Hadoop's setting ${name} must be ${form}, not ${quote(this.get(name) ?? "")}.`);
  }
}
