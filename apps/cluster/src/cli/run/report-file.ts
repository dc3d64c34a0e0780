import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { HeddleError, messageOf } from "@heddle/base";

type Save = (path: string, text: string) => void;

/** The file that `--report` names. */
export class ReportFile {
  readonly #path: string;
  readonly #save: Save;

  constructor(file: string, save: Save) {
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
      const message = `Cannot write the report to ${this.#path} (${messageOf(cause)}). Give --report another path.`;
      return new HeddleError("REPORT_WRITE_FAILED", message);
    }
  }

  /** As the process exits. */
  finish(text: string): void {
    const failure = this.update(text);
    if (!failure) return;
    console.error(`heddle: ${failure.message} [${failure.code}]`);
    process.exitCode ||= 1;
  }
}
