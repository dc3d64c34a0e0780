import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { HeddleError, messageOf } from "@heddle/base";

type Save = (path: string, text: string) => void;

/** The file that `--report` or `--profile-file` names. */
export class ReportFile {
  readonly #path: string;
  readonly #save: Save;

  constructor(
    file: string,
    save: Save,
    private readonly names = { what: "report", flag: "--report" },
  ) {
    this.#path = resolve(file);
    this.#save = save;
  }

  /** Before the work, so that a bad path is found early, and a killed job cannot leave yesterday's success. */
  begin(text: string): void {
    const failure = this.update(text);
    if (failure) throw failure;
  }

  update(text: string): HeddleError | undefined {
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      this.#save(this.#path, text);
      return undefined;
    } catch (cause) {
      const { what, flag } = this.names;
      const message = `Cannot write the ${what} to ${this.#path} (${messageOf(cause)}). Give ${flag} another path.`;
      return new HeddleError("REPORT_WRITE_FAILED", message);
    }
  }

  /** As the process exits. Returns whether it could. */
  finish(text: string): boolean {
    const failure = this.update(text);
    if (!failure) return true;
    console.error(`heddle: ${failure.message} [${failure.code}]`);
    process.exitCode ||= 1;
    return false;
  }
}
