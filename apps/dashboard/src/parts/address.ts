import { useCallback } from "react";
import { useSearchParams } from "wouter";

/** A setting that lives in the address, so that any state of a view can be linked to. Changing it turns to page 1. */
export function useSetting(name: string, fallback = ""): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  const change = useCallback(
    (value: string) => {
      const next = new URLSearchParams(location.search);
      next.delete("page");
      if (value === fallback) next.delete(name);
      else next.set(name, value);
      setParameters(next, { replace: true });
    },
    [name, fallback, setParameters],
  );
  return [parameters.get(name) ?? fallback, change];
}

/** A setting that is one of `choices`, by default the first. */
export function useChoice<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]) {
  const [value, change] = useSetting(name, choices[0]);
  return [choices.find((choice) => choice === value) ?? choices[0], change] as const;
}

export const applicationPath = (id: string): string => `/app/${encodeURIComponent(id)}`;
