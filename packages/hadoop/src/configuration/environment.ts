import { userInfo } from "node:os";
import { join } from "node:path";
import { misconfigured } from "../error.js";

/** The system's account. A container may run under a number that has none. */
export function account(): { readonly username: string; readonly homedir: string } | undefined {
  try {
    return userInfo();
  } catch {
    return undefined;
  }
}

/** Whom Hadoop's own client would act as, on a cluster without Kerberos. Servers drop a domain from the name. */
export function hadoopUser(env: NodeJS.ProcessEnv = process.env): string {
  const user = (env.HADOOP_USER_NAME || account()?.username)?.replace(/[@/].*/s, "");
  if (!user) throw misconfigured("This process's user has no name. Set HADOOP_USER_NAME.");
  return user;
}

/** Where Hadoop's own commands would look for the site files, and the variable that names that folder itself, if one does. */
export function siteFolder(env: NodeJS.ProcessEnv = process.env): { path?: string; variable?: string } {
  const variable = ["HADOOP_CONF_DIR", "YARN_CONF_DIR"].find((name) => env[name]);
  if (variable) return { path: env[variable], variable };
  return env.HADOOP_HOME ? { path: join(env.HADOOP_HOME, "etc/hadoop") } : {};
}
