export const COMMIT_JANITOR_ENTRY = new URL("./commit-janitor.entry.js", import.meta.url);
