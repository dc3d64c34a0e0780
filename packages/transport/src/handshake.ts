/** Both ends must be the same release, because they exchange code and internal formats. */
export const VERSION = "0.1.0";
export const VERSION_HEADER = "heddle-version";
export const HANDSHAKE_TIMEOUT_MS = 5000;
export const HANDSHAKE_MAX_BYTES = 4096;
export const DEFAULT_MAX_MESSAGE_BYTES = 2 ** 30;
