import type { Launch } from "@heddle/hadoop/yarn";
import { nodeFlags } from "../../executor-command.js";
import type { ExecutorRequest } from "../../launcher.js";
import { MAIN } from "./code.js";

/** Node and the C library read these as they start. */
const READ_AT_START = ["LC_ALL", "TZ", "GLIBC_TUNABLES"];
/** YARN writes variables into a script unescaped, and gives meanings to braces. */
const PLAIN = /^[\w.,:=+@/-]*$/;

export interface Blueprint {
  readonly files: Readonly<Record<"node" | "code.tgz", Launch["files"][string]>>;
  readonly user: string;
  readonly checksAddressSpace: boolean;
}

/** The whole environment goes as secrets, which `yarn-executor.entry.ts` takes up. No user's text reaches a shell. */
export function launchOf(blueprint: Blueprint, { env, resource }: ExecutorRequest, host: string): Launch {
  // malloc reserves 64 MiB of addresses for each arena. The node's own value for the variable would beat one in `env`.
  const node = blueprint.checksAddressSpace
    ? "MALLOC_ARENA_MAX=2 exec ./node --disable-wasm-trap-handler"
    : "exec ./node";
  // YARN could unpack it, but then sets each file's mode, which without its native library takes a process for each.
  const unpack = "mkdir code && tar -xzf code.tgz -C code";
  return {
    files: blueprint.files,
    command: `${unpack} && ${node} ${nodeFlags(resource).join(" ")} code/${MAIN} 1><LOG_DIR>/stdout 2><LOG_DIR>/stderr`,
    env: Object.fromEntries(
      Object.entries(env).filter(([name, value]) => READ_AT_START.includes(name) && PLAIN.test(value)),
    ),
    secrets: { ...env, HEDDLE_EXECUTOR_HOST: host, HADOOP_USER_NAME: blueprint.user },
  };
}
