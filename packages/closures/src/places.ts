// Where in the user's program something is.
import { remembered } from "./modules/manifests.js";
import { packageOf } from "./paths.js";
import { type Script, scriptAt } from "./reflection/inspector.js";
import { sourcePosition } from "./stacks.js";

/** Heddle's own files, whether installed, bundled or in a checkout. */
const OWN_FOLDER = new URL(".", import.meta.url).href.replace(/closures\/dist\/$/, "");
const MAX_FRAMES = 24;

const positions = new Map<string, string | undefined>();

export const isUsersFile = remembered(
  (file) =>
    /^(file:|\/|\w:\\)/.test(file) && !(file.startsWith(OWN_FOLDER) && file.includes("/dist/")) && !packageOf(file),
);

/** A place in a script as it runs, counted from 0. Source maps are read only when it is asked for more. */
export class Place {
  constructor(
    private readonly file: string,
    readonly line: number,
    readonly column: number,
    /** It is an `await` for the call, which may be on another line. */
    readonly isAwait: boolean,
  ) {}

  /** The same for places that are. */
  get key(): string {
    return `${this.file}:${this.line}:${this.column}`;
  }

  get script(): Script | undefined {
    return scriptAt(this.file);
  }

  /** FILE:LINE:COLUMN in the user's source. */
  get position(): string | undefined {
    if (!positions.has(this.key)) {
      const { script } = this;
      positions.set(this.key, script && sourcePosition(script, this.line, this.column));
    }
    return positions.get(this.key);
  }
}

/** The innermost of the user's calls that are under way. */
export function callerPlace(): Place | undefined {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  try {
    Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: MAX_FRAMES });
    Error.captureStackTrace(holder);
    const site = holder.stack?.find((each) => isUsersFile(each.getFileName() ?? ""));
    return (
      site &&
      new Place(
        site.getFileName() ?? "",
        (site.getLineNumber() ?? 1) - 1,
        (site.getColumnNumber() ?? 1) - 1,
        Object(site).isAsync(),
      )
    );
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}
