import { useState } from "react";

/** Something that a button asks of the manager: whether it is under way, and why it was refused. */
export function useAction() {
  const [{ busy, error }, setState] = useState({ busy: false, error: "" });
  async function run(act: () => Promise<unknown>): Promise<void> {
    setState({ busy: true, error: "" });
    const error = await act().then(
      () => "",
      (refusal: Error) => refusal.message,
    );
    setState({ busy: false, error });
  }
  return { busy, error, run, reset: () => setState({ busy: false, error: "" }) };
}
